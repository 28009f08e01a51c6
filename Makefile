PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: run admin lint check test test-postgresql bench train

run: .venv/.site
	$(if $(LAN),OHHELL_LAN=$(LAN)) exec $(BIN)/python manage.py serve

admin: .venv/.site
	$(BIN)/python manage.py migrate --verbosity 0
	$(BIN)/python manage.py createsuperuser

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

check: lint
	$(PYTEST) -m 'not slow' --ignore tests/browser --ignore tests/hosting --ignore tests/postgresql

test: lint
	command -v chromium >/dev/null || $(BIN)/playwright install --with-deps chromium
	$(PYTEST) --ignore tests/postgresql

# Of the browser tests, those in which several devices meet in the database.
test-postgresql: .venv/.dev
	$(BIN)/python -m support.postgres $(PYTEST) \
		$(filter-out tests/browser/ tests/engine/,$(dir $(wildcard tests/*/__init__.py))) \
		$(addprefix tests/browser/test_,friends.py game_night.py keeper_chaos.py live.py)

bench: .venv/.dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks $(ONLY)

train: .venv/.site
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
