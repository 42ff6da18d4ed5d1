# Each target sets up what it needs in .venv, given only Python 3.11 or later and Rust.
PYTHON ?= python3
VENV := .venv
PEERS := .venv-bench
BIN := $(VENV)/bin

.PHONY: run test lint format bench bench-rust strength build

run: build
	$(BIN)/astroludo simulate carcassonne --players 3 --games 100000 --seed 1

test: build
	cargo test --locked --quiet --package astroludo-engine
	$(BIN)/pytest --quiet --numprocesses auto

lint: build
	cargo fmt --all --check
	PYO3_PYTHON=$(abspath $(BIN)/python) \
		cargo clippy --locked --quiet --workspace --all-targets -- --deny warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest astroludo._native

format: $(VENV)/ready
	cargo fmt --all
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

# It times the wheel that users get. `make bench ONLY="playouts copy"` runs some groups of rows.
bench: $(PEERS)/ready
	$(PEERS)/bin/pip install --quiet --force-reinstall --no-deps .
	$(PEERS)/bin/python benches/run.py $(ONLY)

bench-rust:
	cargo bench --locked --package astroludo-benches

strength: build
	$(BIN)/python benches/strength.py

build: $(VENV)/ready
	VIRTUAL_ENV=$(abspath $(VENV)) $(BIN)/maturin develop --release --locked --quiet

$(VENV)/ready: GROUP := dev
$(PEERS)/ready: GROUP := bench
$(VENV)/ready $(PEERS)/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet "pip>=25.1"
	$(@D)/bin/pip install --quiet --group $(GROUP)
	touch $@
