"""What threads share. `make test-free-threaded` runs these where no GIL hides a race."""

import pkgutil
import subprocess
import sys
import sysconfig
import time

import pytest

from puzzlecore import _native
from puzzlecore._native.logic import Model, Solver
from puzzlecore.core.running import Run
from puzzlecore.core.sharing import shared_iterator


def test_each_item_goes_to_one_thread():
    waiting = shared_iterator(enumerate(range(20_000)))
    shares = Run().together(lambda _: list(waiting), 4)
    assert sorted(item for share in shares for item in share) == [(n, n) for n in range(20_000)]


def test_even_a_generator_that_pauses_can_be_shared():
    def slowly():
        for number in range(40):
            time.sleep(1e-4)
            yield number

    waiting = shared_iterator(slowly())
    assert sum(Run().together(lambda _: sum(waiting), 4)) == sum(range(40))


def test_a_solver_serves_one_thread_at_a_time_and_loses_no_solution():
    model = Model()
    model.variables(12)
    solver, run = Solver(model), Run()

    def take_turns(_):
        total = 0
        while True:
            try:
                found = solver.advance(1, run)
            except ValueError as error:
                if "already running" not in str(error):
                    raise
                continue
            if not found:
                return total
            total += found

    assert sum(run.together(take_turns, 4)) == 1 << 12


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs a free-threaded CPython")
def test_no_kernel_turns_the_gil_back_on():
    names = [module.name for module in pkgutil.iter_modules(_native.__path__)]
    usable = [name for name in names if "avx2" in _native.variants() or not name.endswith("_avx2")]
    imports = "".join(f"import puzzlecore._native.{name}; " for name in usable)
    assert "logic" in usable
    done = subprocess.run([sys.executable, "-c", f"{imports}import sys; sys.exit(sys._is_gil_enabled())"])
    assert done.returncode == 0
