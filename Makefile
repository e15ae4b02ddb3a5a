PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable

.PHONY: run test lint format pins

## Serve the site on SQLite. Options go in ARGS, as in `make run ARGS="--host 0.0.0.0"`.
run: .venv/installed
	$(BIN)/fewest serve $(ARGS)

## Run the tests. Those that need Chromium, PostgreSQL or Redis skip where it is not installed.
test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc
	npx biome ci

format: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	npx biome check --write

## Move every pin to the newest version that pyproject.toml allows.
pins: .venv/installed-dev
	$(BIN)/pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fewest needs Python 3.11 or later. Name one, as in: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch $@ .venv/installed

node_modules/.installed: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
