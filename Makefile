PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal
CHECKS := service/web/checks
NODE_BIN := $(CHECKS)/node_modules/.bin
# Biome runs beside its settings, and is told of the JavaScript that is elsewhere.
BIOME = cd service/web && ../../$(NODE_BIN)/biome $(1) . ../starkeeper/web ../../examples ../../tests
IMAGE := service/starkeeper/gen/image.binpb
PAGE := service/starkeeper/gen/web/index.html
TYPES := build/types/starkeeper.d.ts
# These list folders too, since a folder's time changes when a file in it is deleted.
PROTOS := $(shell find proto)
WEB := $(shell find service/web service/starkeeper/web/client \( -name node_modules -o -path $(CHECKS) \) -prune -o -print)
BENCHMARKS ?= serving fairness expressions odds forecasts sheets sectors growth store board start

# Without cached bytecode, each server and test process takes twice as long to start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow pictures release-check bench bench-release lint lint-python lint-js format lock lock-web setup node_modules

run: setup
	@exec $(BIN)/starkeeper serve $(ARGS)

test: setup
	$(PYTEST) -m "not slow" $(ARGS)

# Needs the programs that .ci/run installs. A test that lacks one is skipped.
test-slow: setup
	$(PYTEST) -m slow $(ARGS)

# Needs Chromium.
pictures: setup
	cd tests && ../$(BIN)/python -m manual.pictures

# At a release, ARGS=--record makes today's code the baseline.
release-check: setup
	cd tests && ../$(BIN)/python -m release.check $(ARGS)

# Needs wrk, h2load and Node, and a machine that is doing nothing else.
bench: setup node_modules
	@for script in $(BENCHMARKS); do $(BIN)/python tests/bench/$$script.py || exit; done

# RELEASE is a folder with the last release installed.
bench-release: setup
	$(BIN)/python tests/bench/release.py $(RELEASE)
	$(BIN)/python tests/bench/released_sheets.py $(RELEASE)

lint: lint-python
	@if [ -x $(NODE_BIN)/biome ] && command -v node >/dev/null; then $(MAKE) --no-print-directory lint-js; \
	else echo "The JavaScript was not checked: that needs Node, and make node_modules."; fi

lint-python: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/buf lint $(IMAGE) --path starkeeper

# service/web/biome.json lists the files that are left as they are.
lint-js: setup $(TYPES)
	$(call BIOME,ci --error-on-warnings)
	$(NODE_BIN)/tsc --project $(CHECKS)
	$(NODE_BIN)/tsc --project service/web
	$(NODE_BIN)/tsc --project service/web/plugins/owlbear
	$(NODE_BIN)/tsc --project service/web/plugins/foundry

$(TYPES): $(IMAGE) service/starkeeper/web/client/signatures.d.ts $(addprefix service/starkeeper/transport/,openapi.py typescript.py)
	@mkdir -p build/types
	$(BIN)/python -c 'from starkeeper.transport import openapi, typescript; \
		open("build/types/starkeeper.d.ts", "w", encoding="utf-8").write(typescript.declarations(openapi.described_once()))'

format: setup
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet
	@if [ -x $(NODE_BIN)/biome ] && command -v node >/dev/null; then $(call BIOME,check --write); fi

lock: $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet -o requirements.lock

# After a change to service/web/package.json.
lock-web: .venv/installed
	cd service/web && DENO_TLS_CA_STORE=mozilla,system ../../$(BIN)/deno install --quiet

setup: $(PAGE)

# Only the checks of the JavaScript need these. Deno cannot install them, since Foundry's types name git addresses.
node_modules: $(CHECKS)/node_modules

$(CHECKS)/node_modules: $(CHECKS)/package.json $(CHECKS)/package-lock.json
	cd $(CHECKS) && npm ci
	@touch $@

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Starkeeper needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# The build hook is left out here, since the rules below do its work.
.venv/installed: pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python .venv -r requirements.lock
	HATCH_BUILD_NO_HOOKS=true $(BIN)/uv pip install --quiet --python .venv --no-deps --no-build-isolation --editable .
	@touch $@

$(IMAGE): .venv/installed hatch_build.py $(PROTOS)
	$(BIN)/python hatch_build.py protos

$(PAGE): $(IMAGE) $(WEB)
	$(BIN)/python hatch_build.py web
