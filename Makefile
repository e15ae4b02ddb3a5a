PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable
# The slow tests come last, and in large chunks they would leave one process idle for minutes.
SUITE := $(BIN)/pytest --numprocesses 2 --maxschedchunk 20 --ignore tests/stack --ignore tests/release
# pyproject.toml holds cryptography back there.
NOT_AN_INTEL_MAC := sys_platform != "darwin" or platform_machine != "x86_64"

.PHONY: run dev stack test test-postgres test-stack test-release bench lint format pins

## Serve the site on SQLite. Options go in ARGS, as in `make run ARGS="--host 0.0.0.0"`.
run: .venv/installed
	$(BIN)/fewest serve $(ARGS)

## Serve it to this machine only, with tracebacks, following every change to the source.
dev: .venv/installed
	$(BIN)/fewest dev $(ARGS)

## Serve it on throwaway PostgreSQL and Redis servers, with a worker.
stack: .venv/installed
	$(BIN)/python -m stack $(ARGS)

## Run the tests on SQLite. Those that need Chromium or axe-core skip where it is not installed.
test: .venv/installed-dev
	$(SUITE) $(ARGS)

## Run the server's tests on PostgreSQL with Redis. ARGS="-m browser" runs the browser's there.
test-postgres: .venv/installed-dev
	$(BIN)/python -m stack $(SUITE) --ignore tests/solvers -m "not (browser or any_storage)" $(ARGS)

## Start real web processes, workers and servers, and kill them.
test-stack: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/stack $(ARGS)

## Install the committed package, fuzz its API, and see that the benchmarks still run.
test-release: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup tests/release $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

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
	$(BIN)/pip freeze --exclude-editable | sed '/^cryptography==/s/$$/; $(NOT_AN_INTEL_MAC)/' > constraints.txt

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
