PREFIX ?= $(HOME)/.local
JOBS ?= $(shell nproc)

ENV := $(CURDIR)/.deps/env
export PATH := $(ENV)/bin:$(PATH)
BUILD := cmake --build build --parallel $(JOBS)
CTEST := ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error
NPM_INSTALL := npm install --no-audit --no-fund --loglevel=error
WEB_TOOLS := web/lint/node_modules/.bin
SOURCES = $(shell find src tests bench tools -name '*.cpp' -o -name '*.hpp')

.PHONY: all demo test test-mcp test-web test-model test-trino test-packages test-asan test-tsan fuzz bench install archive conda skill docs examples format lint clean

all: build/build.ninja
	@$(BUILD)

demo: all
	build/bin/sleuth examples/sales.csv examples/customers.csv "top 5 customers by revenue in Q3" --chart --sql

test: all
	@$(BUILD) --target tests
	@$(CTEST) --label-regex quick

# Drives the server with the official MCP SDK's client.
test-mcp: all
	$(NPM_INSTALL) --prefix tests/mcp/sdk
	SLEUTH="$(CURDIR)/build/bin/sleuth" node --test tests/mcp/sdk/client.test.mjs

# Drives the notebook in the Chromium on the PATH, or the one that CHROMIUM names.
test-web: all
	$(NPM_INSTALL) --prefix tests/web
	SLEUTH="$(CURDIR)/build/bin/sleuth" node --test --test-concurrency=1 --test-timeout=300000 tests/web/*.test.mjs

# Runs a real Ollama on loopback, with a tiny model (269 MB) that is downloaded once.
TINY_MODEL := $(addprefix .deps/models/SmolLM2-135M-Instruct/,config.json tokenizer.json tokenizer_config.json model.safetensors)
test-model: all $(TINY_MODEL)
	@$(BUILD) --target ollama_tests
	@$(CTEST) --label-regex model --parallel 1

$(TINY_MODEL):
	curl --fail --location --silent --show-error --retry 3 --create-dirs --output $@.part \
	  https://huggingface.co/HuggingFaceTB/$(@:.deps/models/%/$(@F)=%)/resolve/main/$(@F)
	@mv $@.part $@

# Installs from the build, the archive and the conda package, and uses each with the checkout hidden.
test-packages: archive conda
	@$(BUILD) --target packages_tests
	@$(CTEST) --label-regex packages

# The tests of `make test`, or those that ONLY matches, under ASan and UBSan or under TSan.
ONLY ?= .
test-asan test-tsan: test-%: .deps/env.made
	@cmake --preset $* --log-level=WARNING
	@cmake --build build/$* --parallel $(JOBS) --target tests
	@rm -f build/$*/sanitizer.log
	@$(CTEST:build=build/$*) --label-regex quick --tests-regex '$(ONLY)'; passed=$$?; \
	  ! grep '' build/$*/sanitizer.log && exit $$passed

# Runs a real Trino on loopback, a coordinator and a worker. It has an environment of its own (750 MB).
test-trino: all .deps/trino.made
	@$(BUILD) --target trino_tests
	@tests/trino/cluster.sh .deps/trino build/tools/trino_tests

.deps/trino.made: tests/trino/environment.yml
	@scripts/environment.sh "$(CURDIR)/.deps/trino" $<
	@touch $@

# Runs each fuzzer, or just FUZZ=NAME, under ASan and UBSan. An input that fails is saved in build/fuzz.
FUZZ ?= all
FUZZ_SECONDS ?= 600
fuzz: .deps/env.made
	@cmake --preset fuzz --log-level=WARNING -DFUZZ_SECONDS=$(FUZZ_SECONDS)
	@cmake --build build/fuzz --parallel $(JOBS) --target fuzz_$(FUZZ)

# Times sleuth against its peers. BENCH narrows it, as in BENCH="--sizes small,large --shapes orders".
bench: all .deps/peers.made
	@$(BUILD) --target sleuth-speed
	build/tools/sleuth-speed .deps/peers build/bench $(BENCH)

.deps/peers.made: bench/speed/peers.yml
	@scripts/environment.sh "$(CURDIR)/.deps/peers" $<
	@touch $@

install: all
	@cmake --install build --prefix "$(PREFIX)" >/dev/null
	@echo "Installed $(PREFIX)/bin/sleuth"
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo 'To put it on your PATH: export PATH="$(PREFIX)/bin:$$PATH"' ;; esac

archive conda: all
	@$(BUILD) --target $@

skill: build/build.ninja
	@$(BUILD) --target skill
	@echo "Wrote build/sleuth.skill"

docs: build/build.ninja
	@$(BUILD) --target sleuth-reference
	build/tools/sleuth-reference > docs/reference.md

examples: build/build.ninja
	@$(BUILD) --target sleuth-examples
	build/tools/sleuth-examples examples

format: .deps/env.made
	@clang-format -i $(SOURCES)
	@$(NPM_INSTALL) --prefix web/lint
	@$(WEB_TOOLS)/biome check --write

# clang-tidy reads the precompiled headers, so they are built first.
lint: .deps/env.made
	@$(NPM_INSTALL) --prefix web
	@$(NPM_INSTALL) --prefix web/lint
	@$(WEB_TOOLS)/biome ci --error-on-warnings
	@$(WEB_TOOLS)/tsc --project web
	@clang-format --dry-run --Werror $(SOURCES)
	@cmake --preset debug --log-level=WARNING
	@cmake --build build/debug --parallel $(JOBS) --target test_support
	@printf '%s\n' $(filter %.cpp,$(SOURCES)) | xargs -P $(JOBS) -n 4 clang-tidy -p build/debug --quiet

clean:
	rm -rf build

.deps/env.made: environment.yml
	@scripts/environment.sh "$(ENV)" environment.yml
	@touch $@

build/build.ninja: .deps/env.made
	@cmake --preset release --log-level=WARNING
	@touch $@
