PYTHON ?= python3
VENV := .venv

.PHONY: run demo test catalogues

run: $(VENV)/installed
	$(VENV)/bin/monitor run $(ARGS)

demo: $(VENV)/installed
	$(VENV)/bin/monitor demo

test: $(VENV)/installed
	$(VENV)/bin/pytest $(ARGS)

catalogues: $(VENV)/installed
	$(VENV)/bin/python -m monitor.i18n.extraction

$(VENV)/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("monitor needs Python 3.11 or later. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --disable-pip-version-check --editable '.[test]'
	touch $@
