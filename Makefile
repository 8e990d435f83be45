# A thin front for CMake. Each target first installs what it lacks, and says so.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SHADERS ?= examples/shaders
FUZZ_SECONDS ?= 1200
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sheen
JUDGES := $(CACHE)/judges
EXAMPLES := $(filter-out %.glsl,$(wildcard examples/shaders/* examples/effects/*))

INSTALL := tools/install_dependencies.sh
# Warnings are errors in CI and with its compiler, g++ 12. Another compiler's new warning must not stop a user.
STRICT := $$(test -n "$$CI" || test "$$($${CXX:-c++} -dumpversion)" = 12 && echo ON || echo OFF)
# The shell looks for Ninja, which the same recipe may just have installed. A configured folder keeps its generator.
CONFIGURE := CMAKE_GENERATOR="$$(command -v ninja >/dev/null && echo Ninja || echo 'Unix Makefiles')" \
	cmake --log-level=WARNING -DSHEEN_TOOLS="$(JUDGES)" -DSHEEN_WARNINGS_AS_ERRORS=$(STRICT)

.PHONY: sheen demo picture test test-sanitized test-threads fuzz test-full bench lint clean
.NOTPARALLEL:

sheen:
	@$(INSTALL) build
	@$(CONFIGURE) --preset release
	cmake --build build -j $(JOBS) --target sheen_cli sheen_shaderc

demo: sheen
	build/sheen compile $(EXAMPLES) -o build/demo
	@wc -c build/demo/examples/*/*.spv

picture: sheen
	@$(INSTALL) canvaskit
	build/sheen compile --shadertoy examples/shadertoy/spheres.glsl --to sksl -o build/spheres.sksl
	node tools/draw_effect.js "$(CACHE)/canvaskit/node_modules/canvaskit-wasm" 400 225 1 docs/spheres.png <build/spheres.sksl

test:
	@$(INSTALL) build test judges driver canvaskit dawn
	@$(CONFIGURE) --preset release
	cmake --build build -j $(JOBS)
	tools/run_tests.py build --jobs $(JOBS)

test-sanitized:
	@$(INSTALL) build test judges driver canvaskit dawn
	@$(CONFIGURE) --preset sanitize
	cmake --build build-sanitize -j $(JOBS)
	tools/run_tests.py build-sanitize --jobs $(JOBS)

test-threads:
	@$(INSTALL) build test
	@$(CONFIGURE) --preset threads
	cmake --build build-threads -j $(JOBS) --target safety_tests sheen_cli
	build-threads/tests/safety_tests --gtest_filter='Threads.*:*.Callbacks*'
	SHEEN=build-threads/sheen python3 tests/batch_test.py

fuzz:
	@$(INSTALL) build test
	@$(CONFIGURE) --preset sanitize
	cmake --build build-sanitize -j $(JOBS) --target fuzzers
	tools/fuzz.py build-sanitize --seconds $(FUZZ_SECONDS) --jobs $(JOBS)

test-full: test test-sanitized test-threads fuzz
	@export CC=clang CXX=clang++; $(CONFIGURE) --preset release -B build-clang
	cmake --build build-clang -j $(JOBS)
	tools/run_tests.py build-clang --jobs $(JOBS)

bench:
	@$(INSTALL) build bench judges canvaskit
	@$(CONFIGURE) --preset release
	cmake --build build -j $(JOBS) --target sheen_cli benchmarks
	bench/run.py "$(SHADERS)" $(BENCH_FLAGS)

# clang-tidy reads every source, so this needs the headers that the tests and the benchmark include, and the
# one that sheen writes for an example.
lint:
	@$(INSTALL) build test bench lint judges linters analyzer
	@$(CONFIGURE) --preset release
	cmake --build build -j $(JOBS) --target example_pipeline
	tools/lint.py --jobs $(JOBS)
	tools/generate_extension_table.py --check
	python3 tools/generate_grammar.py --check "$(JUDGES)/include/spirv"

clean:
	rm -rf build build-sanitize build-threads build-clang
