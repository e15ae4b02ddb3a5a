PYTHON ?= python3
# The tests can also run in .venv-newest or .venv-lowest, as in `make test VENV=.venv-lowest`.
VENV := .venv
NEWEST_PYTHON ?= 3.15
BIN := $(VENV)/bin
UV := .venv/bin/uv --quiet
COMPILE := $(UV) pip compile pyproject.toml --no-annotate --no-header
INSTALL := .venv/bin/pip install --quiet --constraint constraints.txt --editable
# The slow tests come last, and in large chunks they would leave one process idle for minutes.
SUITE := $(BIN)/pytest --numprocesses 2 --maxschedchunk 20 --ignore tests/stack --ignore tests/release

.PHONY: run dev stack test test-postgres test-stack test-worker test-release bench lint messages format pins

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
test: $(VENV)/installed-dev
	$(SUITE) $(ARGS)

## Run the server's tests on PostgreSQL with Redis. ARGS="-m browser" runs the browser's there.
test-postgres: $(VENV)/installed-dev
	$(BIN)/python -m stack $(SUITE) --ignore tests/solvers -m "not (browser or any_storage)" $(ARGS)

## Start real web processes, workers and servers, and kill them.
test-stack: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/stack $(ARGS)

## Only see that real web processes and a worker start and do their work.
test-worker: $(VENV)/installed-dev
	$(BIN)/pytest tests/stack/test_many_processes.py -k "real_worker or finished_on_another" $(ARGS)

## Install the committed package, fuzz its API, and see that the benchmarks still run.
test-release: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup tests/release $(ARGS)

bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc
	npx biome ci
	node lint/browsers/index.js

## Put new messages into the catalogues, compile them, and list what is missing or wrong.
messages: .venv/installed-dev
	$(BIN)/python -m catalogues

format: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	npx biome check --write

## Move every pin to the newest version that pyproject.toml allows, for every platform and Python.
pins: .venv/installed-dev
	$(COMPILE) --extra dev --universal --python-version 3.11 --upgrade --output-file constraints.txt

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fewest needs Python 3.11 or later. Name one, as in: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/bin/pip
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | .venv/bin/pip
	$(INSTALL) '.[dev]'
	touch $@ .venv/installed

.venv-newest/installed-dev: .venv/installed-dev
	$(UV) venv --clear --seed --python $(NEWEST_PYTHON) $(@D)
	$(UV) pip install --python $(@D) --constraint constraints.txt --editable '.[dev]'
	touch $@

# Each dependency at its lower bound. What they depend on keeps its pin where it can.
.venv-lowest/installed-dev: .venv/installed-dev
	$(UV) venv --clear --seed --python .venv/bin/python $(@D)
	$(COMPILE) --resolution lowest-direct --no-deps --output-file $(@D)/bounds.txt
	cp constraints.txt $(@D)/pins.txt
	$(COMPILE) --extra dev --constraint $(@D)/bounds.txt --output-file $(@D)/pins.txt
	$(UV) pip install --python $(@D) --constraint $(@D)/pins.txt --editable '.[dev]'
	touch $@

node_modules/.installed: package.json
	npm install --no-audit --no-fund --no-package-lock
	touch $@
