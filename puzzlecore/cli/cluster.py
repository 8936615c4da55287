"""The --scheduler and --checkpoint flags, for every command whose job splits into parts."""

from __future__ import annotations

from contextlib import contextmanager

from puzzlecore.cli.console import say
from puzzlecore.core.errors import PuzzleError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace, _ActionsContainer
    from collections.abc import Iterator
    from concurrent.futures import Executor
    from typing import Any

CONNECT_SECONDS = 10.0


def add_cluster_flags(parser: _ActionsContainer, *, checkpoint: bool = True) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster whose scheduler is here")
    if checkpoint:
        parser.add_argument("--checkpoint", metavar="FILE", help="record finished parts here, and resume from them")


@contextmanager
def cluster_options(arguments: Namespace) -> Iterator[dict[str, Any]]:
    """The keyword arguments `executor` and `checkpoint`, each only if its flag was given."""
    checkpoint = getattr(arguments, "checkpoint", None)
    options = {} if checkpoint is None else {"checkpoint": checkpoint}
    if arguments.scheduler is None:
        yield options
    else:
        with _dask_executor(arguments.scheduler) as executor:
            yield {**options, "executor": executor}


@contextmanager
def _dask_executor(address: str) -> Iterator[Executor]:
    if not address.strip():  # given no address, Dask would start a cluster of its own
        raise PuzzleError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    import logging

    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise PuzzleError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    # Dask logs a traceback for what the errors below say in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise PuzzleError(f"{quoted(address)} is not a scheduler's address: {error}") from None
    except OSError:
        raise ConnectionError(f"no Dask scheduler answered at {address} within {CONNECT_SECONDS:g} s") from None
    try:
        if not client.nthreads():
            say(f"the scheduler at {address} has no workers yet; waiting for them")
        # A part is submitted once, so hashing it to find repeats would be wasted.
        yield client.get_executor(pure=False)
    except KilledWorker:
        raise ConnectionError("one part killed several workers in turn; they may be short of memory") from None
    except ClosedClientError:
        raise ConnectionError(f"the scheduler at {address} was lost") from None
    finally:
        client.close()
