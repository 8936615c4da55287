# Checks of the platforms that .ci/run lacks, from Debian on x86-64. docs/architecture.md lists what they need.
.PHONY: test-aarch64 test-windows

HEADERS := $(wildcard pyx/common/*.h)
CHECK_VECTORS := -O1 -Wall -Werror -Wno-unused-function -Ipyx/common tests/platforms/check_vectors.cpp

ARM := build/aarch64
ARM_SOURCES := $(filter-out %_avx2.pyx,$(wildcard pyx/*/*.pyx))
ARM_KERNELS := $(ARM_SOURCES:%.pyx=$(ARM)/kernels/%.so) $(ARM)/kernels/build/cython/_cython_support.so
# Those that drive the vector code.
ARM_TESTS ?= $(addprefix tests/,sudoku/test_kernel.py exact_cover/test_kernel.py packing/test_engine.py packing/test_painting.py)

$(ARM)/python: tests/platforms/fetch_aarch64.sh pyproject.toml
	$< $(ARM) $(BIN)/python

# The C that Cython wrote for this machine serves any other.
$(ARM)/kernels/%.so: build/cython/%.c $(HEADERS) | $(ARM)/python
	mkdir -p $(@D)
	aarch64-linux-gnu-gcc -O1 -fwrapv -shared -fPIC -Ipyx/common -I$(ARM)/include -idirafter $(ARM)/root/usr/include $< -o $@

# A second make, because that C exists only once the kernels are built.
test-aarch64: kernels
	$(MAKE) --silent -j$$(nproc) $(ARM_KERNELS)
	for branches in -UPC_LIKE_MSVC -DPC_LIKE_MSVC; do \
		clang --target=aarch64-linux-gnu -DEXPECTED_WORDS=2 $$branches $(CHECK_VECTORS) -c -o $(ARM)/check.o && \
		aarch64-linux-gnu-gcc -static $(ARM)/check.o -o $(ARM)/check && qemu-aarch64 $(ARM)/check || exit; done
	$(call copy_sources,$(ARM)/tree)
	cp $(ARM_KERNELS) $(ARM)/tree/puzzlecore/_native
	cd $(ARM)/tree && PYTHONPATH=$$PWD ../python -m pytest -q -m "not unsanitized" $(ARM_TESTS)

WIN := build/windows
# Aimed at MSVC, Clang defines _MSC_VER and not __GNUC__. It has no C library there, so it reads our headers alone.
AS_MSVC := clang -fsyntax-only -ffreestanding -Wall -Werror -Wno-unused-function -Ipyx/common -I$(WIN)
MSVC_TARGETS := "x86_64-pc-windows-msvc -DEXPECTED_WORDS=2" "aarch64-pc-windows-msvc -DEXPECTED_WORDS=2" \
	"x86_64-pc-windows-msvc -march=haswell -DEXPECTED_WORDS=4"
# A long has 32 bits on Windows, and these warnings show a constant that no longer fits.
MINGW := x86_64-w64-mingw32-gcc -fsyntax-only -Werror=overflow -Werror=shift-count-overflow \
	-DMS_WIN64 -DPC_LIKE_MSVC -Ipyx/common -I$(WIN)/python/include

$(WIN)/python:
	micromamba create --quiet --yes --prefix $(abspath $@) --platform win-64 --no-deps --channel conda-forge python=3.11

test-windows: kernels | $(WIN)/python
	echo 'void *memcpy(void *, const void *, __SIZE_TYPE__);' > $(WIN)/string.h
	for target in $(MSVC_TARGETS); do for language in c c++; do \
		$(AS_MSVC) --target=$$target -x $$language tests/platforms/check_msvc.c || exit; done; done
	for build in "-DEXPECTED_WORDS=2" "-DEXPECTED_WORDS=4 -mavx2"; do \
		g++ -DPC_LIKE_MSVC $$build $(CHECK_VECTORS) -o $(WIN)/check && $(WIN)/check || exit; done
	$(call copy_sources,$(WIN)/tree)
	cp puzzlecore/_native/*.so $(WIN)/tree/puzzlecore/_native && rm $(WIN)/tree/puzzlecore/_native/sudoku*.so
	cd $(WIN)/tree && PUZZLECORE_LIKE_MSVC=1 PUZZLECORE_KERNELS=sudoku $(BIN)/python setup.py --quiet build_ext --inplace
	cd $(WIN)/tree && PYTHONPATH=$$PWD $(BIN)/python -m pytest -q tests/sudoku/test_kernel.py
	for file in $(patsubst %.pyx,build/cython/%.c,$(filter-out pyx/sudoku/%,$(wildcard pyx/*/*.pyx))) \
		$(WIN)/tree/build/cython/pyx/sudoku/*.c*; do \
		$(MINGW) $$(case $$file in *_avx2.*) echo -march=haswell;; esac) $$file || exit; done
