# Every target makes the virtual environment that it needs.
PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)
BIN := $(abspath $(VENV))/bin
# Those that drive a kernel hard. The rest spend their time in Python, which the sanitizers only slow down.
KERNEL_TESTS := $(addprefix tests/packing/test_,$(addsuffix .py,beam descent engine painting parity sampling starts sweep)) \
	$(addprefix tests/logic/test_,$(addsuffix .py,engine counting_loops propagators models shading_drafts latin_designs)) \
	$(addprefix tests/,exact_cover sudoku paths/test_solving.py paths/test_setting.py paths/test_tours.py) \
	$(addprefix tests/,zukei/test_find.py jigsaw/test_solving.py jigsaw/test_quick_reading.py core/test_randomness.py)
TWO_VARIANT_TESTS := $(addprefix tests/,packing/test_engine.py packing/test_starts.py exact_cover/test_kernel.py) \
	tests/sudoku/test_kernel.py
# It takes most of a minute under the sanitizers, which have already seen it in the other build.
SLOW_WITHOUT_VECTORS := tests/packing/test_engine.py::test_order_is_the_same_for_any_threads_and_any_limit[pentominoes-1]
PYTEST := $(BIN)/python -m pytest -n logical --maxprocesses 8 --dist loadfile
copy_sources = rm -rf $(1) && mkdir -p $(1) && \
	tar c --exclude='*.so' *.md *.toml LICENSE setup.py bench config puzzlecore pyx scripts tests | tar x -C $(1)

.PHONY: demo test lint sanitize kernels clean

demo: kernels
	@$(BIN)/iqfit -p 100000

test: kernels
	$(PYTEST)

lint: kernels $(VENV)/.linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(shell find pyx -name "*.pyx" -o -name "*.pxi" -o -name "*.pxd")
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml \
		$(patsubst puzzlecore/_native/%.pyi,puzzlecore._native.%,$(wildcard puzzlecore/_native/*.pyi))
	$(BIN)/lint-imports

# In a copy, so that the checked kernels never replace the fast ones.
sanitize: kernels
	$(call copy_sources,build/sanitize)
	cd build/sanitize && PUZZLECORE_CHECKED=1 $(BIN)/python setup.py --quiet build_ext --inplace
	cd build/sanitize && export PYTHONPATH=$$PWD ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" && \
		$(PYTEST) -q --capture=sys -m "not unsanitized" $(KERNEL_TESTS) && \
		PUZZLECORE_CPU=baseline $(PYTEST) -q --capture=sys -m "not unsanitized" $(TWO_VARIANT_TESTS) \
			--deselect "$(SLOW_WITHOUT_VECTORS)"

# The tests that use threads, on a CPython without the GIL. In a copy, with an environment and kernels of its own.
# The tests that cap memory are left out: this CPython reserves more address space than their cap as it starts.
FREE_PYTHON ?= python3.14t
FREE := build/free-threaded/sources
FREE_VENV := $(abspath build/free-threaded/venv)
THREADED_TESTS := $(addprefix tests/core/test_,$(addsuffix .py,sharing running crew ahead caching)) \
	$(addprefix tests/packing/test_,$(addsuffix .py,sweep descent engine sampling)) \
	$(addprefix tests/,trust/test_hosts.py sudoku/test_solve_many.py exact_cover/test_problem.py) \
	$(addprefix tests/,logic/test_engine.py paths/test_solving.py cluster/test_parts.py)

.PHONY: test-free-threaded
test-free-threaded:
	$(FREE_PYTHON) -c "import sys; sys.exit('this Python has a GIL' if sys._is_gil_enabled() else 0)"
	test -x $(FREE_VENV)/bin/python || $(FREE_PYTHON) -m venv $(FREE_VENV)
	$(call copy_sources,$(FREE))
	cd $(FREE) && $(FREE_VENV)/bin/python -m pip install --quiet --editable ".[test]"
	cd $(FREE) && $(FREE_VENV)/bin/python -m pytest -q -m "not unsanitized" $(THREADED_TESTS)

kernels: $(VENV)/.built

$(VENV)/.installed: pyproject.toml
	@echo "Installing puzzlecore in $(VENV) and compiling its kernels. This takes a few minutes, once."
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --upgrade pip "setuptools>=77" "Cython>=3.1"
	@$(BIN)/python -m pip install --quiet --no-build-isolation --editable ".[test]"
	@touch $@ $(VENV)/.built

$(VENV)/.built: setup.py $(shell find pyx -type f) | $(VENV)/.installed
	@test -z "$$(find $^ -newer $@)" || { echo "Compiling the kernels that changed."; \
		$(BIN)/python setup.py --quiet build_ext --inplace >/dev/null; }
	@touch $@

$(VENV)/.linters: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --group lint
	touch $@

clean:
	rm -rf build dist *.egg-info puzzlecore/_native/*.so $(VENV)/.installed $(VENV)/.built

include tests/platforms/platforms.mk
