# Needs only Python 3.11 or later. With a C compiler, the solver is compiled too.
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $(name))))
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# One more process than there are cores, since many tests wait for a server.
PYTEST := $(BIN)/python -m pytest --numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --maxprocesses 4 --dist loadfile
# The tests start hundreds of processes, and each would compile the service.
unexport PYTHONDONTWRITEBYTECODE
WEB_TOOLS := service/web/node_modules/.package-lock.json
BUILD_INPUTS := pyproject.toml setup.py constraints.txt $(wildcard service/scorpion/solver/core/*.p[yx]*)

.PHONY: help run test test-all lint web openapi bench faults install constraints

help: ## List these commands
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1: \2/p' Makefile

run: $(VENV)/.serves ## Serve on port 8000, or as ARGS="--port 8080" says
	@exec $(BIN)/scorpion serve $(ARGS)

test: install ## Run the quick tests, or those among ARGS="tests/rules"
	$(PYTEST) -m "not slow" $(ARGS)

test-all: install ## Add the browser, faults, releases, fuzzing and installs, or run all of ARGS="tests/web"
	$(PYTEST) $(ARGS)

lint: install $(WEB_TOOLS) ## Check style, types, the direction of imports, and that `make web` has been run; it needs npm
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix service/web run --silent lint

web: $(WEB_TOOLS) ## Format service/web, and build the served scripts from it; it needs npm
	npm --prefix service/web run --silent format
	npm --prefix service/web run --silent build

openapi: $(VENV)/.serves ## Write openapi.yaml from the schemas
	$(BIN)/python -m scorpion.api.openapi.spec > $(VENV)/openapi.yaml
	mv $(VENV)/openapi.yaml openapi.yaml

bench: install ## Run the benchmarks
	$(BIN)/python -m benchmarks $(ARGS)

faults: install ## Play 300,000 actions on a cluster through 156 faults, then check that nothing is lost
	$(BIN)/python -m tests.faults $(ARGS)

install: $(VENV)/.develops ## Set up .venv with every tool

constraints: ## Pin the newest version of every dependency in constraints.txt
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --disable-pip-version-check --upgrade setuptools '.[embedded,gym,dev]'
	build/pins/bin/python -m pip list --format freeze --exclude pip --exclude scorpion-solitaire > constraints.txt
	rm -r build/pins

$(WEB_TOOLS): service/web/package-lock.json
	@command -v npm >/dev/null || { echo "npm is needed to check or build service/web: install Node.js." >&2; exit 1; }
	npm --prefix service/web ci --silent --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed: install it, or name it with PYTHON=." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

# Serving takes far fewer packages than developing, so a first `make run` installs only those.
$(VENV)/.serves: EXTRAS := embedded
$(VENV)/.develops: EXTRAS := embedded,gym,dev
$(VENV)/.serves $(VENV)/.develops: $(BUILD_INPUTS) | $(BIN)/pip
	@echo "Installing Scorpion into $(VENV); this takes a minute." >&2
	@rm -f service/scorpion/solver/*.so  # compiling may fail, and then no old solver must remain
	@$(INSTALL) setuptools Cython
	@$(INSTALL) --no-build-isolation --editable '.[$(EXTRAS)]'
	@touch $(VENV)/.serves $@
