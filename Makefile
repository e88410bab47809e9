PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint soak bench pins

demo: $(VENV)/demo.stamp
	$(BIN)/muster demo $(ARGS)

test: $(VENV)/dev.stamp
	$(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: $(VENV)/dev.stamp
	$(BIN)/python -m tests.process.soak $(ARGS)

bench: $(VENV)/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Pins every platform's packages, by name and version only.
pins:
	uv pip compile --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		--quiet pyproject.toml -o constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

EXTRAS_demo := demo
EXTRAS_dev := demo,dev

$(VENV)/%.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[$(EXTRAS_$*)]"
	touch $@
