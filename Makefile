PYTHON ?= python3
# Playing gets an environment of its own, so that it never waits for torch.
PLAY := .venv-play
DEV := .venv

SUPPORTED := 3.11 3.12 3.13 3.14
VERSION = $(shell $(PYTHON) -c "import sys; print('%d.%d' % sys.version_info[:2])" 2>/dev/null)
UNSUPPORTED = beastmind needs Python $(firstword $(SUPPORTED)) to $(lastword $(SUPPORTED)), and \
	$(PYTHON) is $(or $(VERSION),missing). Name another, as in: make play PYTHON=python3.12
# An environment that never became ready may have been made by another Python, so it is cleared.
VENV = $(if $(filter $(SUPPORTED),$(VERSION)),,$(error $(UNSUPPORTED))) \
	$(PYTHON) -m venv $(if $(wildcard $@),,--clear) $(@D)

.PHONY: play test test-oldest models
play: $(PLAY)/ready
	@$(PLAY)/bin/beastmind $(if $(ARGS),play $(ARGS),$$([ -t 0 ] && [ -t 1 ] || echo play))

test: $(DEV)/ready
	$(DEV)/bin/ruff check
	$(DEV)/bin/ruff format --check
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports
	$(DEV)/bin/pytest --numprocesses 2 --dist loadgroup -rfEs

test-oldest:
	$(PYTHON) benchmarks/lower_bounds.py --numprocesses 2 --dist loadgroup

# Each takes under an hour. `make models GAMES=arkanthia` trains only one.
GAMES ?= arcana-beast arkanthia blood-aria
models: $(addprefix model-,$(GAMES))
model-%: MODEL = beastmind/games/$(subst -,_,$*)/model
model-%: $(DEV)/ready
	rm -rf runs/shipped-$*
	$(DEV)/bin/beastmind train --config $(MODEL)/recipe.yaml --out runs/shipped-$*
	cp runs/shipped-$*/model.onnx $(MODEL)/
	$(DEV)/bin/python benchmarks/fit_levels.py $*

$(PLAY)/ready: pyproject.toml requirements-dev.txt
	@echo "Setting up $(PLAY). This happens once."
	@$(VENV)
	@$(PLAY)/bin/pip install --quiet --constraint requirements-dev.txt --editable .
	@touch $@

$(DEV)/ready: pyproject.toml requirements-dev.txt
	$(VENV)
	$(DEV)/bin/pip install --quiet --requirement requirements-dev.txt --editable ".[train,cluster]"
	@touch $@
