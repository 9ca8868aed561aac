PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000

# llama.cpp is compiled during the installation. It finds Metal by itself, but not CUDA.
ifneq ($(and $(shell command -v nvcc),$(shell nvidia-smi -L 2>/dev/null | grep GPU)),)
export CMAKE_ARGS ?= -DGGML_CUDA=on
endif

.PHONY: setup demo test check fix

setup: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv
	@echo "Installing. The first time, compiling llama.cpp takes about five minutes."
	$(BIN)/pip install --quiet --upgrade pip
	$(BIN)/pip install --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

demo: setup
	@exec $(BIN)/mhmonitor demo --port $(PORT)

test: setup
	$(BIN)/pytest

check: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -W ignore:Got manage.py makemigrations --check --dry-run

fix: setup
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
