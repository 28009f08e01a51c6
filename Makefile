PYTHON ?= python3
BIN := .venv/bin
ENGINE := $(shell find game/engine -name '*.py')

.PHONY: run admin test test-postgresql bench train

run: .venv/.site .venv/.compiled
	$(if $(LAN),OHHELL_LAN=$(LAN)) exec $(BIN)/python manage.py serve

admin: .venv/.site
	$(BIN)/python manage.py migrate --verbosity 0
	$(BIN)/python manage.py createsuperuser

test: .venv/.dev .venv/.compiled
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	command -v chromium >/dev/null || $(BIN)/playwright install --with-deps chromium
	$(BIN)/pytest

test-postgresql: .venv/.dev .venv/.compiled
	$(BIN)/python -m support.postgres $(BIN)/pytest tests/web tests/browser tests/hosting tests/postgresql

bench: .venv/.dev .venv/.compiled
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks $(ONLY)

train: .venv/.site .venv/.compiled
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m training

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Oh Hell needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@ .venv/.site

# numba notices a change to a function's own file, but not to the files of those that it calls.
.venv/.compiled: $(ENGINE) | $(BIN)/python
	find game benchmarks training -name '*.nb[ic]' -delete
	touch $@
