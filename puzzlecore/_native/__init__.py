"""The compiled kernels, and the choice between their baseline and AVX2 builds."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

try:
    from puzzlecore._native.cpu import has_avx2
except ModuleNotFoundError:
    # Python started in a checkout finds these sources first; the kernels are then in the installed copy.
    __path__ += [os.path.join(entry, "puzzlecore", "_native") for entry in sys.path]
    try:
        from puzzlecore._native.cpu import has_avx2
    except ModuleNotFoundError:
        raise ImportError("puzzlecore's kernels are not built: run `pip install .` in the checkout") from None


def variants() -> tuple[str, ...]:
    """The builds that this processor can run, best first. PUZZLECORE_CPU=baseline leaves only that one."""
    if os.environ.get("PUZZLECORE_CPU") != "baseline" and has_avx2():
        return ("avx2", "baseline")
    return ("baseline",)


def load(kernel: str, variant: str | None = None) -> ModuleType:
    """The best build of a kernel that exists as both NAME.pyx and NAME_avx2.pyx."""
    name = f"{__name__}.{kernel}"
    if (variant or variants()[0]) == "avx2":
        try:
            __import__(f"{name}_avx2")
            return sys.modules[f"{name}_avx2"]
        except ModuleNotFoundError:  # a universal macOS build has the baseline alone
            pass
    __import__(name)
    return sys.modules[name]
