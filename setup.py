"""Builds every pyx/FOLDER/NAME.pyx as puzzlecore._native.NAME; the metadata is in pyproject.toml.

PUZZLECORE_KERNELS=a,b   build only the kernels whose names begin so
PUZZLECORE_CHECKED=1     build with bounds checks, assertions, AddressSanitizer and UBSan
PUZZLECORE_LIKE_MSVC=1   make gcc build the vector code in the way that MSVC does, to test it
"""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CHECKED = os.environ.get("PUZZLECORE_CHECKED") == "1"
LIKE_MSVC = os.environ.get("PUZZLECORE_LIKE_MSVC") == "1"
WANTED = tuple(os.environ.get("PUZZLECORE_KERNELS", "").split(","))
MSVC = sys.platform == "win32"
X86_64 = sysconfig.get_platform().endswith(("x86_64", "amd64"))
COMMON = Path("pyx", "common")
# Cython does not notice changed directives, so each mode keeps its own C files.
GENERATED = Path("build", "checked" if CHECKED else "cython")
# Memoryview support is compiled once here, not into every kernel.
SHARED = "puzzlecore._native._cython_support"
# MSVC has no operators on vectors, so for it the kernels that use Lanes (common/vectors.pxd) are C++.
WITH_LANES = ("sudoku", "sudoku_avx2")
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=undefined"] if CHECKED else []


def compiler_flags(name: str) -> list[str]:
    if MSVC:
        return ["/O2", "/arch:AVX2"] if name.endswith("_avx2") else ["/O2"]
    flags = ["-O1", "-g1", "-fno-omit-frame-pointer", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
    flags.append("-Wno-unused-function")  # Cython emits helpers that a module may not call
    flags.append("-ffp-contract=off")  # ARM's fused multiply-add rounds differently, which could steer a search
    if LIKE_MSVC:
        flags += ["-DPC_LIKE_MSVC", "-fno-strict-aliasing"]  # as with MSVC, a register may be read as its words
    if name.endswith("_avx2"):
        flags += ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
    return flags


def extension(module: str, source: Path) -> Extension:
    return Extension(
        module,
        [source.as_posix()],
        language="c++" if (MSVC or LIKE_MSVC) and source.stem in WITH_LANES else None,
        include_dirs=[COMMON.as_posix()],
        depends=[header.as_posix() for header in sorted(COMMON.glob("*.h"))],
        define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", "1")],
        extra_compile_args=compiler_flags(module),
        extra_link_args=SANITIZERS,
    )


def extensions() -> list[Extension]:
    kernels = [
        extension(f"puzzlecore._native.{source.stem}", source)
        for source in sorted(Path("pyx").glob("*/*.pyx"))
        if source.stem.startswith(WANTED) and (X86_64 or not source.stem.endswith("_avx2"))
    ]
    if WANTED == ("",):
        kernels.append(extension(SHARED, GENERATED / "_cython_support.c"))
    return cythonize(
        kernels,
        build_dir=str(GENERATED),
        nthreads=os.cpu_count() if sys.platform == "linux" and sys.version_info < (3, 14) else 0,  # needs fork
        include_path=[COMMON.as_posix()],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "autotestdict": False,
            "show_performance_hints": not CHECKED,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    )


setup(
    packages=[*find_packages(include=["puzzlecore*"]), "puzzlecore.config"],
    package_dir={"puzzlecore.config": "config"},
    ext_modules=extensions(),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
