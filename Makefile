PYTHON ?= python3
# Playing gets an environment of its own, so that it never waits for torch.
PLAY := .venv-play
DEV := .venv

.PHONY: play test
play: $(PLAY)/ready
	@$(PLAY)/bin/beastmind play $(ARGS)

test: $(DEV)/ready
	$(DEV)/bin/ruff check
	$(DEV)/bin/ruff format --check
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports
	$(DEV)/bin/pytest --numprocesses 2 --dist loadgroup

$(PLAY)/ready: pyproject.toml requirements-dev.txt
	@echo "Setting up $(PLAY). This happens once."
	@$(PYTHON) -m venv $(PLAY)
	@$(PLAY)/bin/pip install --quiet --constraint requirements-dev.txt --editable .
	@touch $@

$(DEV)/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/pip install --quiet --requirement requirements-dev.txt --editable ".[train,cluster]"
	@touch $@
