# Needs Python 3.11 or newer. All else is installed into .tools and .venv.
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
PROTOC := $(UV) tool run --quiet --python $(BIN)/python --from grpcio-tools==1.68.1 python -m grpc_tools.protoc \
	-Iarena_sdk/wire=proto/arena/v1 arena_sdk/wire/arena.proto

.PHONY: run test trials training lint bench platforms stubs setup

run: $(UV)
	@$(UV) sync --quiet --frozen --no-dev --inexact --python .tools/bin/python
	$(BIN)/arena run examples/ladder.yaml

test: lint
	@$(BIN)/python -m compileall -q arena sdk
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

trials: setup
	$(BIN)/pytest -n 2 -m slow
	FIELDS=200 $(BIN)/pytest --timeout 0 tests/ladder/test_broken_bots.py

training: setup
	$(UV) run --quiet --no-sync --no-compile-bytecode --with sb3-contrib --with onnxscript --with onnxruntime \
		python -m pytest --timeout 1800 -m training

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	MYPYPATH=example_bots/champion $(BIN)/mypy example_bots/champion/*.py
	$(BIN)/lint-imports
	@fresh=$$(mktemp -d) && trap 'rm -r $$fresh' EXIT && $(PROTOC) --python_out=$$fresh --pyi_out=$$fresh && \
		for stub in $$fresh/arena_sdk/wire/*; do cmp $$stub sdk/arena_sdk/wire/$${stub##*/} || \
		{ echo "The stubs are out of date: run make stubs."; exit 1; }; done

bench: setup
	$(BIN)/python -m benchmarks $(ONLY)

platforms: setup
	$(BIN)/python -m platforms $(ONLY)

stubs: setup
	$(PROTOC) --python_out=sdk --pyi_out=sdk

setup: $(UV)
	@$(UV) sync --quiet --locked --python .tools/bin/python

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check "uv>=0.8"
