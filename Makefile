PYTHON ?= python3
BIN := .venv/bin
# The tests start Python many times, and each start would compile the project again.
unexport PYTHONDONTWRITEBYTECODE
export DENO_NO_UPDATE_CHECK := 1

.PHONY: run test quick lint format docs pictures bench pins

# For example: make run ARGS="--port 9000"
run: .venv/.run
	$(BIN)/python manage.py up $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n 3 --dist loadfile $(ARGS)

# The rules, and the apps whose tests need no server or browser.
QUICK := accounts combat economy missions operators posts rulebook world
quick: .venv/.dev
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not long" $(addprefix tests/,$(QUICK)) $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check --lint --quiet templates
	$(BIN)/deno fmt --check --quiet
	$(BIN)/deno lint --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

format: .venv/.dev
	$(BIN)/ruff format --quiet .
	$(BIN)/djlint --reformat --quiet templates || true  # It exits with 1 when it changes a file.
	$(BIN)/deno fmt --quiet

docs: .venv/.dev
	$(BIN)/python manage.py write_docs

pictures: .venv/.dev
	$(BIN)/python docs/take_pictures.py

bench: .venv/.dev .venv/d20/.ready
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.dice .venv/d20/bin/python

.venv/d20/.ready: | $(BIN)/python
	$(BIN)/python -m venv .venv/d20
	.venv/d20/bin/pip install --quiet d20==1.1.2
	@touch $@

# Rewrites the pins from the ranges in pyproject.toml.
COMPILE := $(BIN)/pip-compile --quiet --strip-extras --allow-unsafe --no-header --no-annotate \
	--no-emit-index-url --no-emit-find-links --no-emit-trusted-host
pins: $(BIN)/python
	$(BIN)/pip install --quiet pip-tools
	$(COMPILE) -o requirements.txt pyproject.toml
	$(COMPILE) --extra dev -c requirements.txt -o requirements-dev.txt pyproject.toml

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Chrome Table needs Python 3.11 or later. Name one: make run PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv/.dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/pip install --quiet -r requirements-dev.txt
	@touch $@ .venv/.run
