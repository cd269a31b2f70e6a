# The everyday commands, over the presets in CMakePresets.json. See docs/development.md.

# Given to every configuration, as in `make test CMAKE_OPTIONS=-DSEAM_WARNINGS_AS_ERRORS=ON`.
CMAKE_OPTIONS =

EXAMPLE = examples/coins
ENTT = build/entt
PORT = 8000
PREFIX = /usr/local

# How long `make fuzz` runs each of the targets in fuzz/.
FUZZ_SECONDS = 600
FUZZERS = $(basename $(notdir $(wildcard fuzz/fuzz_*.c)))

configure = cmake --preset $(1) --log-level=WARNING --no-warn-unused-cli \
	-DSEAM_ENTT_DIR="$(if $(wildcard $(ENTT)/include/entt),$(CURDIR)/$(ENTT))" $(CMAKE_OPTIONS) > /dev/null

# Older sanitizers crash under the wide address randomisation of newer kernels.
sanitized = $(shell setarch -R true 2> /dev/null && echo setarch -R)
# With a display and no session bus, libdbus leaks as SDL has it look for one.
ctest = DBUS_SESSION_BUS_ADDRESS=disabled: $(sanitized) ctest --parallel 2 --output-on-failure --no-tests=error

.PHONY: all run web serve install package test test-web test-install test-long test-cross fuzz lint format docs bench entt clean
.NOTPARALLEL:

all: packages-build
	@$(call configure,release)
	cmake --build build

run: packages-build
	@$(call configure,release)
	cmake --build build --target seam
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	build/seam run $(EXAMPLE)/scene.json
else
	build/seam run $(EXAMPLE)/scene.json --headless --input $(EXAMPLE)/win.txt --frames 150 \
		--screenshot build/coins.png
	@echo "There is no display, so a recorded round was played. Its picture is $(CURDIR)/build/coins.png"
endif

web: packages-web web/node_modules/.package-lock.json all
	@$(call configure,web)
	cmake --build build/web

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci --no-audit --no-fund

serve: web
	node web/scripts/serve.js build/web/sites $(PORT)

# It builds nothing, so that sudo leaves no file of root's among the objects.
install:
	cmake --install build --prefix "$(PREFIX)"

package: packages-package web
	cpack --config build/CPackConfig.cmake

test: packages-test
	@$(call configure,test)
	cmake --build build/test
	$(ctest) --test-dir build/test
	@$(call configure,test-threads)
	cmake --build build/test-threads --target threaded_tests
	$(ctest) --test-dir build/test-threads --label-regex threads
	@$(MAKE) --no-print-directory test-install test-web

test-install: packages-test web
	$(ctest) --test-dir build --label-regex install

test-web: packages-test web
	cd web && npm test

test-long: packages-test web
	@$(call configure,test)
	cmake --build build/test
	SEAM_LONG=1 $(ctest) --test-dir build/test --tests-regex '^endurance\.' --verbose
	cd web && SEAM_LONG=1 node --test test/extremes.test.js

test-cross: packages-cross all
	for target in aarch64 windows; do \
		$(call configure,$$target) && cmake --build build/$$target && \
		$(ctest) --test-dir build/$$target || exit; \
	done
	scripts/compare-neon.sh build/seam build/aarch64/seam

fuzz: packages-fuzz
	@$(call configure,fuzz)
	cmake --build build/fuzz --target fuzzers
	for fuzzer in $(FUZZERS); do \
		mkdir -p build/fuzz/corpus/$$fuzzer && \
		$(sanitized) build/fuzz/fuzz/$$fuzzer build/fuzz/corpus/$$fuzzer fuzz/seeds \
			-max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=build/fuzz/ || exit; \
	done

lint: packages-lint web
	@$(call configure,test)
	cmake --build build/test
	scripts/lint.sh build/test build/web

format: packages-format web/node_modules/.package-lock.json
	scripts/sources.sh | xargs clang-format -i
	cd web && npm run --silent format

docs: packages-docs all
	scripts/component-reference.sh build/seam docs

bench: packages-bench entt web
	build/seam-bench all --chart build/performance.svg
	node web/bench/measure.js

entt:
	@scripts/get-entt.sh $(ENTT)

clean:
	rm -rf build

packages-%:
	@scripts/install-packages.sh $*
