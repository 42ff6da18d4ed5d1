# Each target sets up what it needs in .venv, given only Python 3.11 or later and Rust.
PYTHON ?= python3
VENV := .venv
PEERS := .venv-bench
OLDEST := .venv-oldest
PACKER := .venv-wheel
PYTHONS ?= python3.11 python3.12 python3.13
BIN := $(VENV)/bin
# A macro declares the games, and rustfmt does not look into macros.
GAME_ROOTS := $(abspath $(wildcard rust/engine/src/games/*/mod.rs))

# The tests in which the library meets one of its dependencies.
DEPENDENT_TESTS := tests/ai tests/fuzzing tests/test_cli.py tests/test_docs.py \
	tests/frontend/test_play.py tests/frontend/test_terminal.py tests/frontend/test_server.py \
	$(addprefix tests/conformance/test_,batch.py game.py moves.py observations.py playouts.py)

# Runs a command, and shows its output only if it fails.
quietly = @output=$$($(1) 2>&1) || { printf '%s\n' "$$output" >&2; exit 1; }

.PHONY: run check test test-oldest lint lint-source format bench bench-rust strength strength-expert train build
.PHONY: clippy docs sdist wheel test-install

run: build
	@$(BIN)/astroludo simulate carcassonne --players 3 --games 100000 --seed 1

# The quick tier. It leaves out Rust's tests, and those of Python that are marked `slow`.
check: lint
	$(BIN)/pytest --quiet --numprocesses auto -m "not slow"

test: build
	cargo test --locked --quiet --package astroludo-engine
	$(BIN)/pytest --quiet --numprocesses auto

# The module that `build` leaves in python/ serves here too, since it is built for the stable ABI.
test-oldest: build $(OLDEST)/ready
	PYTHONPATH=$(abspath python) $(OLDEST)/bin/pytest --quiet --numprocesses auto $(DEPENDENT_TESTS)

# What needs no compiler comes first.
lint-source: $(VENV)/ready
	cargo fmt --all --check -- $(GAME_ROOTS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

clippy: $(VENV)/ready
	PYO3_PYTHON=$(abspath $(BIN)/python) \
		cargo clippy --locked --quiet --workspace --all-targets -- --deny warnings

lint: lint-source clippy build
	$(BIN)/python -m mypy.stubtest astroludo._native

format: $(VENV)/ready
	cargo fmt --all -- $(GAME_ROOTS)
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

# It reads the source and compiles nothing. A broken link or docstring is an error.
docs: $(VENV)/ready
	PATH="$(abspath $(BIN)):$$PATH" NO_MKDOCS_2_WARNING=1 mkdocs build

# Zig links against an old glibc, so the wheel runs on older systems than this one.
wheel: $(PACKER)/ready
	rm -f dist/*.whl
	PATH="$(abspath $(PACKER)/bin):$$PATH" \
		maturin build --release --locked --zig --compatibility manylinux2014 --out dist

sdist: $(PACKER)/ready
	rm -f dist/*.tar.gz
	$(PACKER)/bin/maturin sdist --out dist

# Each way to install, with each of PYTHONS. `ONLY=wheel` spares the two builds that pip would make.
test-install: wheel sdist
	$(PYTHON) tests/try_install.py --pythons $(PYTHONS) $(ONLY:%=--only %)

# It times the wheel that users get. `make bench ONLY="playouts copy"` runs some groups of rows.
bench: $(PEERS)/ready
	$(PEERS)/bin/pip install --quiet --force-reinstall --no-deps .
	$(PEERS)/bin/python benches/run.py $(ONLY)

bench-rust:
	cargo bench --locked --package astroludo-benches

# `make strength ONLY="starfarers constellations" GAMES=240` plays some games, and fewer of each.
strength: build
	$(BIN)/python benches/strength.py $(ONLY) $(if $(GAMES),--games $(GAMES))

strength-expert: build
	$(BIN)/python benches/expert.py $(ONLY) $(GAMES:%=--games %)

# `make train GAME=constellations GAMES=5000 SEED=2`. The same command goes on after a kill.
train: build
	$(BIN)/python training/train.py $(GAME) $(GAMES:%=--games %) $(SEED:%=--seed %)

build: $(VENV)/ready
	$(call quietly,VIRTUAL_ENV=$(abspath $(VENV)) $(BIN)/maturin develop --release --locked)

$(VENV)/ready: GROUP := dev
$(PEERS)/ready: GROUP := bench
$(PACKER)/ready: GROUP := wheel
$(VENV)/ready $(PEERS)/ready $(PACKER)/ready: pyproject.toml
	$(call quietly,$(PYTHON) -m venv $(@D))
	$(call quietly,$(@D)/bin/pip install "pip>=25.1")
	$(call quietly,$(@D)/bin/pip install --group $(GROUP))
	@touch $@

# Each dependency and extra at the lowest declared version that has a wheel for this Python.
$(OLDEST)/ready: pyproject.toml
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet "uv>=0.7"
	$(@D)/bin/uv pip install --quiet --python $(@D) --resolution lowest-direct --only-binary :all: \
		--requirements pyproject.toml --all-extras
	$(@D)/bin/uv pip install --quiet --python $(@D) --group test
	touch $@
