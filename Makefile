# Everything here needs only Python 3.11 or later: uv is fetched into .tools when it is missing.
PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --locked --all-extras

.PHONY: demo test test-slow lint docs corpus

demo: $(UV)
	$(UV) run --locked --no-dev tieout demo

test: $(UV)
	$(RUN) pytest -n auto --dist worksteal -m "not slow"

test-slow: $(UV)
	$(RUN) pytest -m slow

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

docs: $(UV)
	$(RUN) python -m scripts.reference

corpus: $(UV)
	$(RUN) python -m scripts.corpus

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
