"""Writing a file so that a failed run leaves the old one whole."""

from __future__ import annotations

import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO, TypeAlias

    FilePath: TypeAlias = str | os.PathLike[str]


class replacing:
    """`with replacing(path) as file:` writes beside `path`, and renames over it only if the block succeeds.

    A device or a pipe cannot be replaced, so it is written directly. A link is followed and stays a link.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = os.fspath(path)
        self._temporary: str | None = None

    def __enter__(self) -> BinaryIO:
        try:
            mode = os.stat(self._path).st_mode
        except FileNotFoundError:
            mode = None
        if mode is not None and not stat.S_ISREG(mode):
            self._file = open(self._path, "wb")
            return self._file
        self._target = os.path.realpath(self._path)
        self._mode = mode
        temporary = os.path.join(os.path.dirname(self._target), f".puzzlecore-{os.urandom(6).hex()}.part")
        try:
            self._file = open(temporary, "xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._path) from None
        self._temporary = temporary
        return self._file

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: object) -> None:
        try:
            self._file.close()
            if kind is None and self._temporary is not None:
                if self._mode is not None:
                    os.chmod(self._temporary, stat.S_IMODE(self._mode))
                os.replace(self._temporary, self._target)
                self._temporary = None
        except OSError as late:
            if kind is None:
                raise OSError(late.errno, late.strerror, self._path) from None
        finally:
            if self._temporary is not None:
                os.unlink(self._temporary)
