"""A packing game, and what can be asked of it."""

from __future__ import annotations

import os

from puzzlecore.core.caching import remembering
from puzzlecore.core.errors import PuzzleError, PuzzleWarning, SearchTimeout, checking_keywords, quoted
from puzzlecore.core.limits import solution_limit, whole_number
from puzzlecore.core.running import Run
from puzzlecore.packing.limits import DEFAULT_MEMORY_MB, MAX_SAMPLE
from puzzlecore.packing.model import catalogue
from puzzlecore.packing.model.catalogue import CUSTOM
from puzzlecore.packing.model.layout import Layout
from puzzlecore.packing.search.listing import Painting
from puzzlecore.packing.search.search import Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    import datetime
    from collections.abc import Iterable, Iterator, Mapping
    from concurrent.futures import Executor
    from typing import Any, TypeAlias, TypedDict, Unpack

    from puzzlecore.core.files import FilePath
    from puzzlecore.core.puzzle import Answer, Solution
    from puzzlecore.core.text import Source
    from puzzlecore.packing.boards import Boards
    from puzzlecore.packing.model.pieces import Piece
    from puzzlecore.packing.puzzle import PackingPuzzle

    Start: TypeAlias = Answer | PackingPuzzle | None

    class SearchOptions(TypedDict, total=False):
        without: str
        gaps: bool
        distinct: bool
        limit: int | None
        threads: int | None
        timeout: float | None
        memory: int | None
        executor: Executor | None
        checkpoint: FilePath | None


def load_game(
    game: FilePath | Mapping[str, Any] | Game,
    *,
    size: int | tuple[int, ...] | str | None = None,
    date: datetime.date | str | None = None,
) -> Game:
    """A game by its bundled name, from a file, or from a dict.

    `size` puts the pieces on another box: (width, height) or (width, height, depth). A calendar takes a `date`, and
    shows today without one. A BurrTools file's problems are chosen by number or name, as in "cube.xmpuzzle#2".
    """
    file = None
    if isinstance(game, Game):
        if size is None and date is None:
            return game
        kind, data = game.kind, game._data
    elif isinstance(game, (str, os.PathLike)):
        kind = (catalogue.bundled_name(game) if isinstance(game, str) else None) or CUSTOM
        file = os.fspath(game) if kind == CUSTOM else None
        data = _bundled_data(kind) if file is None else _read_file(file)
    else:
        from puzzlecore.core.text import Source

        kind, data = CUSTOM, catalogue.checked(game, Source(""))
    sides = None if size is None else catalogue.sides_of(size)
    day = None
    if catalogue.is_calendar(data):
        found = catalogue.date_of(date)
        day = (found.month, found.day)
    elif date is not None:
        raise PuzzleError("only a calendar takes a date")
    return Game(kind, data, sides, day, file) if kind == CUSTOM else _bundled_game(kind, sides, day)


def _read_file(path: str) -> dict[str, Any]:
    if named := catalogue.burrtools_file(path):
        from puzzlecore.packing.burrtools.document import unpacked

        source, choice = unpacked(named[0]), named[1]
    else:
        source, choice = catalogue.game_source(path), None
    if named or source.text.lstrip().startswith("<"):
        from puzzlecore.packing.burrtools.reading import read_game

        return read_game(source, choice)
    return catalogue.read_game(source)


def settled(
    game: Game | None, settings: Mapping[str, Any], options: Mapping[str, Any], source: Source
) -> tuple[Game, str, bool]:
    """The game, `without` and `gaps`. What the caller asks for comes before what the text says."""
    given = {**settings, **{key: value for key, value in options.items() if value not in (None, "", False)}}
    if "game" in given:
        stated = Game(CUSTOM, catalogue.checked(given["game"], source), None, None, source.name)
        game = game if game is not None and game.kind == CUSTOM and game._data == stated._data else stated
    if game is None:
        raise source.error("this does not say which game it is for; give the game's file in place of the kind")
    gaps = _YES_OR_NO.get(str(given.get("gaps", False)).lower())
    if gaps is None:
        raise source.error(f"gaps is yes or no, not {quoted(given['gaps'])}")
    try:
        game = load_game(game, size=given.get("size"), date=given.get("date"))
        return game, game._letters(given.get("without")), gaps
    except PuzzleError as error:
        raise source.error(error.message) from None


_SEARCH_OPTIONS = ("without", "gaps", "distinct", "limit", "threads", "timeout", "memory", "executor", "checkpoint")
_taking_search_options = checking_keywords(*_SEARCH_OPTIONS)
_YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_bundled_data = remembering(len(catalogue.BUNDLED))(catalogue.read_bundled)


@remembering(32)
def _bundled_game(name: str, sides: tuple[int, ...] | None, day: tuple[int, int] | None) -> Game:
    return Game(name, _bundled_data(name), sides, day)


class Game:
    """A board and its pieces. Get one from `load_game`.

    The searches take a `start`, the text of a partly filled board, and these options:

        without     letters of pieces to leave out
        gaps        place every piece, and let cells stay empty
        distinct    one solution of each class under the board's symmetries
        limit       stop after this many
        threads     all cores by default; the results and their order do not depend on it
        timeout     seconds, after which SearchTimeout is raised
        memory      megabytes for remembered states
        executor    any concurrent.futures.Executor, to run the search's parts on
        checkpoint  a file that records finished parts, from which a killed run resumes
    """

    def __init__(
        self,
        kind: str,
        data: dict[str, Any],
        sides: tuple[int, ...] | None,
        day: tuple[int, int] | None,
        file: str | None = None,
        blockers: tuple[int, ...] = (),
    ) -> None:
        self.kind = kind
        self._data, self._day, self._file = data, day, file
        fitted = data if sides is None else catalogue.resized(data, sides)
        self._sides = None if fitted is data else sides
        fitted = fitted if day is None else catalogue.dated(fitted, *day)
        self._layout = Layout({**fitted, "blocked_spots": list(blockers)} if blockers else fitted, file)

    @property
    def name(self) -> str:
        return str(self._data.get("name") or "Packing puzzle")

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self._layout.pieces

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of a board's grid. A solid's layers stand side by side."""
        return self._layout.height, self._layout.width

    def __repr__(self) -> str:
        return f"<Game {quoted(self.name)}, {self.shape[1]}x{self.shape[0]}, {len(self.pieces)} pieces>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.kind, self._layout.key) == (other.kind, other._layout.key)

    def __hash__(self) -> int:
        return hash(self._layout.key)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        if self.kind == CUSTOM or self._layout.blockers:
            return Game, (self.kind, self._data, self._sides, self._day, None, tuple(sorted(self._layout.blockers)))
        return _bundled_game, (self.kind, self._sides, self._day)

    @checking_keywords()
    def puzzle(self, start: Start = None, *, without: str = "", gaps: bool = False) -> PackingPuzzle:
        """A start as a Puzzle, for hints, grades, checking and pictures."""
        from puzzlecore.core.puzzle import Solution
        from puzzlecore.packing.puzzle import PackingPuzzle, puzzle_from, puzzle_with
        from puzzlecore.packing.text.drawings import drawing_of_grid

        without, gaps = self._letters(without), bool(gaps)
        if isinstance(start, PackingPuzzle):
            if start.game is self and not without and not gaps:
                return start
            left_out = ",".join(self._layout.left_out(without) | start.game._layout.left_out(start.without))
            game = self._with_blockers(start.game._layout.blockers) if start.shape == self.shape else self
            return game.puzzle(start.start, without=left_out, gaps=gaps or start.gaps)
        if isinstance(start, Solution) and isinstance(start.puzzle, PackingPuzzle) and start.puzzle.shape == self.shape:
            game = self._with_blockers(start.puzzle.game._layout.blockers)
            return game.puzzle(start.grid, without=without, gaps=gaps)
        if start is None or (isinstance(start, str) and not start.strip()):
            return puzzle_with(self, (), without, gaps)
        if isinstance(start, str):
            return self._typed_puzzle(start, without, gaps)
        try:
            grid = [list(row) for row in (start.grid if isinstance(start, Solution) else start)]
        except TypeError:
            raise PuzzleError(f"a start is text, rows of letters or a puzzle, not {quoted(start)}") from None
        return puzzle_from(self, drawing_of_grid(self._layout, grid), without, gaps)

    @_taking_search_options
    def count(self, start: Start = None, **options: Unpack[SearchOptions]) -> int:
        """The exact number of solutions, or `limit` once that many are found."""
        _, search, limit, run = self._prepare(start, **options)
        return search.count(limit, run)

    @_taking_search_options
    def solve(self, start: Start = None, **options: Unpack[SearchOptions]) -> Solution | None:
        """A solution, or None where there is none."""
        if options.get("distinct") or options.get("limit") == 0:
            return next(self.solutions(start, **options), None)
        game, search, _, run = self._prepare(start, **options)
        return next(iter(game._boards(search, search.first(run))), None)

    @_taking_search_options
    def solutions(self, start: Start = None, **options: Unpack[SearchOptions]) -> Iterator[Solution]:
        """Each solution once, as it is asked for. The time limit runs from this call."""
        game, search, limit, run = self._prepare(start, **options)

        def each() -> Iterator[Solution]:
            for records in search.batches(limit, run, bytes):
                yield from game._boards(search, records)

        return each()

    @_taking_search_options
    def all_solutions(self, start: Start = None, **options: Unpack[SearchOptions]) -> Boards[Solution]:
        """Every solution, packed in an array."""
        from puzzlecore.packing.boards import collect

        game, search, limit, run = self._prepare(start, **options)
        return collect(search.batches(limit, run, bytes), lambda records: game._boards(search, records))

    @checking_keywords()
    def sample(
        self,
        n: int = 1,
        start: Start = None,
        *,
        seed: int | None = None,
        without: str = "",
        gaps: bool = False,
        distinct: bool = False,
        threads: int | None = None,
        timeout: float | None = None,
        memory: int | None = None,
    ) -> list[Solution]:
        """`n` independent draws, in each of which all solutions are equally likely. Empty where there is none.

        It may always take the default memory, so that a smaller `memory` cannot change what a seed gives.
        """
        from puzzlecore.core.randomness import Random
        from puzzlecore.packing.search.sampling import sample

        n, random = whole_number(n, "the size of a sample", 0, MAX_SAMPLE), Random(seed)
        game, search, _, run = self._prepare(
            start, without=without, gaps=gaps, threads=threads, timeout=timeout, memory=memory
        )
        search.problem.memory_bytes = max(search.problem.memory_bytes, DEFAULT_MEMORY_MB << 20)
        return list(game._boards(search, sample(search, n, bool(distinct), random, run)))

    @_taking_search_options
    def write_solutions(self, path: FilePath, start: Start = None, **options: Unpack[SearchOptions]) -> int:
        """Write every solution as a line, in constant memory however many there are. Returns their number."""
        from puzzlecore.core.files import replacing

        game, search, limit, run = self._prepare(start, **options)
        written = 0
        try:
            with replacing(path, in_bulk=True) as file:
                for lines in game._lines(search, limit, run):
                    written += file.write(lines) // (self._layout.line_length + 1)
        except SearchTimeout as timeout:
            timeout.found = written
            raise
        return written

    @checking_keywords()
    def fullest(
        self,
        start: Start = None,
        *,
        without: str = "",
        threads: int | None = None,
        timeout: float | None = None,
        memory: int | None = None,
    ) -> Solution:
        """A packing that covers as many cells as possible, where any piece may stay unused and any cell empty.

        `SearchTimeout.found` is the best so far.
        """
        return self.puzzle(start, without=without).fullest(threads=threads, timeout=timeout, memory=memory)

    @checking_keywords()
    def load_boards(self, path: FilePath, limit: int | None = None) -> Boards[Any]:
        """A file of solutions or of starts, one board a line; no more than the first `limit`."""
        from puzzlecore.packing.board_files import read_boards

        return read_boards(self, os.fspath(path), solution_limit(limit))

    @checking_keywords()
    def unique_starts(
        self,
        pieces: int | None = None,
        *,
        distinct: bool = False,
        minimal: bool = False,
        solutions: Boards[Any] | FilePath | None = None,
        without: str = "",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> Boards[PackingPuzzle]:
        """The ways to place this many pieces that occur in exactly one solution.

        With `minimal`, only those from which no piece can be dropped; then `pieces` may be left out, for every size.
        With `solutions`, a Boards or a file, the starts are unique within those: if it holds only some of the game's
        solutions, a start may have others.
        """
        from puzzlecore.packing.starts import StartFinder

        return StartFinder(self, solutions, without, Run(timeout, threads)).unique(pieces, distinct, minimal)

    @checking_keywords()
    def one_piece_starts(
        self,
        *,
        solutions: Boards[Any] | FilePath | None = None,
        without: str = "",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> list[tuple[PackingPuzzle, int]]:
        """Every way to place one piece, with its number of solutions."""
        from puzzlecore.packing.starts import StartFinder

        return StartFinder(self, solutions, without, Run(timeout, threads)).tallies()

    def _with_blockers(self, spots: Iterable[int]) -> Game:
        """A start's blockers make a game of their own, as a calendar's date does."""
        blockers = self._layout.blockers.union(spots)
        if blockers == self._layout.blockers:
            return self
        return Game(self.kind, self._data, self._sides, self._day, self._file, tuple(sorted(blockers)))

    def _without_blockers(self) -> Game:
        return Game(self.kind, self._data, self._sides, self._day, self._file) if self._layout.blockers else self

    def _typed_puzzle(self, text: str, without: str, gaps: bool) -> PackingPuzzle:
        from puzzlecore.core.text import Source
        from puzzlecore.packing.puzzle import puzzle_from, puzzle_with
        from puzzlecore.packing.text.drawings import drawings
        from puzzlecore.packing.text.settings import take_settings

        settings, source = take_settings(Source(text))
        game, without, gaps = settled(self, settings, {"without": without, "gaps": gaps}, source)
        if game != self:
            raise PuzzleError("this start is for another game, size or date")
        boards = list(drawings(self._layout, source))
        if boards[1:] or not (boards or settings):
            raise PuzzleError(f"a start is one board, but the text holds {len(boards)}")
        return puzzle_from(self, boards[0], without, gaps) if boards else puzzle_with(self, (), without, gaps)

    def _prepare(
        self,
        start: Start,
        *,
        without: str = "",
        gaps: bool = False,
        limit: int | None = None,
        threads: int | None = None,
        timeout: float | None = None,
        **options: Any,
    ) -> tuple[Game, Search, int | None, Run]:
        game, run = self, Run(timeout, threads)
        if start is None:
            placed: tuple[int, ...] = ()
            without = self._letters(without)
        else:
            puzzle = self.puzzle(start, without=without, gaps=gaps)
            game, placed, without, gaps = puzzle.game, puzzle._placed, puzzle.without, puzzle.gaps
        search = Search(game._layout, placed, without, gaps, **options)
        if not search.task.is_feasible and (mismatch := game._area_mismatch(without, gaps)):
            import warnings

            warnings.warn(str(mismatch), PuzzleWarning, stacklevel=4)
        return game, search, solution_limit(limit), run

    def _letters(self, without: object) -> str:
        """`without` in its one form: the names in the order of the pieces, as Layout.left_out takes them."""
        known, separator = self._layout.piece_index, "," * (self._layout.name_length > 1)
        try:
            text = without if isinstance(without, str) else ",".join(without or "")  # type: ignore[arg-type]
        except TypeError:
            raise PuzzleError(f"without takes the letters of pieces, not {quoted(without)}") from None
        letters = self._layout.left_out(separator.join(text.replace(",", " ").split()))
        if unknown := letters - known.keys():
            raise PuzzleError(f"there is no piece {min(unknown)!r} to leave out; the pieces are {' '.join(known)}")
        return separator.join(letter for letter in known if letter in letters)

    def _area_mismatch(self, without: str, gaps: bool) -> PuzzleError | None:
        from puzzlecore.packing.model.area import area_mismatch

        message = area_mismatch(self._layout, without, gaps)
        return None if message is None else PuzzleError(message, self._file)

    def _boards(self, search: Search, records: bytes | bytearray) -> Boards[Solution]:
        from puzzlecore.packing.boards import SolutionBoards

        return SolutionBoards(self, records, search.width, search.placed, search.without, search.gaps)

    def _lines(self, search: Search, limit: int | None, run: Run) -> Iterator[bytes]:
        return search.batches(limit, run, Painting(search))
