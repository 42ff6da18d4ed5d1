# Each target sets up what it needs in .venv, given only Python 3.11 or later and Rust.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
export PYO3_PYTHON := $(abspath $(BIN)/python)

.PHONY: run test lint format bench build

run: build
	$(BIN)/astroludo simulate carcassonne --players 3 --games 100000 --seed 1

test: build
	cargo test --locked --quiet --package astroludo-engine
	$(BIN)/pytest --quiet --numprocesses auto

lint: build
	cargo fmt --all --check
	cargo clippy --locked --quiet --workspace --all-targets -- --deny warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest astroludo._native

format: $(VENV)/ready
	cargo fmt --all
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

bench: build
	$(BIN)/python benches/run.py

build: $(VENV)/ready
	VIRTUAL_ENV=$(abspath $(VENV)) $(BIN)/maturin develop --release --locked --quiet

$(VENV)/ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --quiet --group dev
	touch $@
