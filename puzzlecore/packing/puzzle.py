"""A game with some pieces placed, as a Puzzle."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from puzzlecore.core.errors import PuzzleError, SearchTimeout
from puzzlecore.core.kind import Kind
from puzzlecore.core.puzzle import Grade, Grid, Hint, Puzzle, Solution, Violation, in_rows
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Scene
from puzzlecore.core.text import Source
from puzzlecore.packing.model.catalogue import CUSTOM
from puzzlecore.packing.model.description import Description
from puzzlecore.packing.model.layout import BLOCKED, BLOCKER
from puzzlecore.packing.search.position import Position
from puzzlecore.packing.text.drawings import Drawing, drawing_of_grid, format_board, only_drawing
from puzzlecore.packing.text.placing import grid_of, rows_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from puzzlecore.core.files import FilePath
    from puzzlecore.core.play import Play
    from puzzlecore.packing.game import Game

_EXAMPLE_SECONDS = 10  # a user's own game may be too large to solve at all


@dataclass(frozen=True)
class PackingPuzzle(Puzzle):
    """`start` is a grid like a solution's, with "-" in the cells that are still empty."""

    game: Game
    start: Grid
    without: str = ""
    gaps: bool = False

    @property
    def shape(self) -> tuple[int, int]:
        return self.game.shape

    @property
    def kind(self) -> str:
        return self.game.kind

    @cached_property
    def _placed(self) -> tuple[int, ...]:
        return self._rows_of(self.start)

    @property
    def _position(self) -> Position:
        return Position(self.game._layout, self._placed, self.without, self.gaps)

    def __getstate__(self) -> dict[str, Any]:
        # Row numbers belong to one build of the game's table; the grid is what lasts.
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def solve(self, *, timeout: float | None = None) -> Solution | None:
        solution = self.game.solve(self, timeout=timeout)
        return None if solution is None else Solution(self, solution.grid)

    def solutions(
        self,
        limit: int | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        distinct: bool = False,
        memory: int | None = None,
        executor: Executor | None = None,
        checkpoint: FilePath | None = None,
    ) -> Iterator[Solution]:
        spread: dict[str, Any] = {"memory": memory, "executor": executor, "checkpoint": checkpoint}
        found = self.game.solutions(self, limit=limit, threads=threads, timeout=timeout, distinct=distinct, **spread)
        return (Solution(self, solution.grid) for solution in found)

    def count(
        self,
        limit: int | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        distinct: bool = False,
        memory: int | None = None,
        executor: Executor | None = None,
        checkpoint: FilePath | None = None,
    ) -> int:
        spread: dict[str, Any] = {"memory": memory, "executor": executor, "checkpoint": checkpoint}
        return self.game.count(self, limit=limit, threads=threads, timeout=timeout, distinct=distinct, **spread)

    def fullest(
        self, *, threads: int | None = None, timeout: float | None = None, memory: int | None = None
    ) -> Solution:
        """As `Game.fullest`."""
        from puzzlecore.packing.search.filling import Filling
        from puzzlecore.packing.search.search import Search

        layout, run = self.game._layout, Run(timeout, threads)
        filling = Filling(Search(layout, self._placed, self.without, memory=memory))
        try:
            filling.search(run)
        except SearchTimeout as error:
            error.found = Solution(self, grid_of(layout, filling.best))
            raise
        return Solution(self, grid_of(layout, filling.best))

    def sample(
        self,
        n: int = 1,
        *,
        seed: int | None = None,
        distinct: bool = False,
        threads: int | None = None,
        timeout: float | None = None,
        memory: int | None = None,
    ) -> list[Solution]:
        """`n` solutions drawn at random, as `Game.sample` draws them."""
        drawn = self.game.sample(n, self, seed=seed, distinct=distinct, threads=threads, timeout=timeout, memory=memory)
        return [Solution(self, solution.grid) for solution in drawn]

    def _search(self, limit: int | None, run: Run) -> Iterator[Grid]:
        search = self._position.search()
        return (each.grid for batch in search.batches(limit, run, bytes) for each in self.game._boards(search, batch))

    def _rows_of(self, grid: Grid) -> tuple[int, ...]:
        return rows_of(self.game._layout, drawing_of_grid(self.game._layout, grid))

    def _violations(self, grid: Grid) -> Iterator[Violation]:
        from puzzlecore.packing.coaching.checker import violations

        return violations(self.game._layout, self.start, self.without, self.gaps, grid)

    def _hint(self, grid: Grid | None, run: Run) -> Hint | None:
        from puzzlecore.packing.coaching.hints import next_hint

        return next_hint(self._position, self._placed if grid is None else self._rows_of(grid), run)

    def _grade(self, run: Run) -> Grade:
        from puzzlecore.packing.coaching.reasoning import grade

        return grade(self._position, run)

    def _instructions(self) -> Iterator[str]:
        from puzzlecore.packing.coaching.teaching import instructions

        return instructions(self._position, self.kind)

    def _legend(self) -> dict[str, str]:
        from puzzlecore.packing.coaching.teaching import legend

        return legend(self.game._layout)

    def _example(self) -> Solution | None:
        """Never one that gives this puzzle away, as any would for an empty board."""
        from puzzlecore.packing.coaching.teaching import example_starts

        game, run = self.game._without_blockers(), Run(_EXAMPLE_SECONDS, 1)
        with suppress(SearchTimeout):
            for start in example_starts(Position(game._layout, (), self.without, self.gaps), game.name, run):
                example = puzzle_with(
                    game._with_blockers(start.layout.blockers), start.placed, start.without, self.gaps
                )
                if (answer := example.solve(timeout=run.seconds_left)) and self.check(answer.grid):
                    return answer
        return None

    def _play(self, run: Run, hints: bool) -> tuple[Play, ...]:
        from puzzlecore.packing.pictures.play import challenge
        from puzzlecore.packing.pictures.scenes import scene

        board = scene(self.game._layout, self.start, self.without)
        text = f"[{self.kind}]\n{self._text('text')}"
        # The name of progress that the first release stored comes from the game's own rules.
        tab = challenge(self._position, self.game.name, self._kind().rules, board, text, run)
        exception = " As this start has no solution, its pieces may be moved all the same." if tab.doubtful else ""
        return replace(tab, rules=self.rules + exception), self._set_up()

    def _set_up(self) -> Play:
        """The tab on which a player puts down another start of this game."""
        from puzzlecore.packing.pictures.play import set_up

        game, blockers = self.game, len(self.game._layout.blockers)
        if blockers:
            game = type(game)(game.kind, game._data, game._sides, game._day, game._file)
        blank = puzzle_with(game, (), self.without, self.gaps)
        settings = blank._text("text").removesuffix(blank._answer_text(blank.start))
        return set_up(blank._position, game.name, settings, game._data.get("blockers") or blockers)

    def _why_unsolvable(self, run: Run) -> str | None:
        from puzzlecore.packing.coaching.hints import why_unsolvable

        return why_unsolvable(self._position, run)

    def _settings(self) -> dict[str, Any]:
        game = self.game
        settings = {
            "game": game._data if game.kind == CUSTOM else None,
            "size": game._sides and "x".join(map(str, game._sides)),
            "date": game._day and "{:02}-{:02}".format(*game._day),
            "without": self.without,
            "gaps": self.gaps,
        }
        return {key: value for key, value in settings.items() if value}

    def _text(self, format: str) -> str:
        def spelt(value: object) -> str:
            return "yes" if value is True else value if isinstance(value, str) else json.dumps(value)

        settings = "".join(f"{key}: {spelt(value)}\n" for key, value in self._settings().items())
        if format == "text":
            return settings + self._answer_text(self.start)
        if settings or any(token[1:] for row in self.start for token in row):
            raise PuzzleError("a line cannot hold this puzzle's settings or tell copies apart; use text or json")
        blockers = self.game._layout.blockers
        tokens = (token for row in self.start for token in row)
        return "".join(BLOCKER if spot in blockers else token for spot, token in enumerate(tokens)) + "\n"

    def _json(self) -> dict[str, Any]:
        settings: dict[str, Any] = json.loads(json.dumps(self._settings()))  # a copy, which the caller may change
        return {**settings, "start": self._answer_text(self.start).splitlines()}

    def _scene(self, grid: Grid | None) -> Scene:
        from puzzlecore.packing.pictures.pages import answer_scene, start_scene

        return start_scene(self) if grid is None else answer_scene(self.game._layout, grid, self.without)

    def _hint_scene(self, hint: Hint, so_far: Grid | None) -> Scene:
        from puzzlecore.packing.pictures.pages import hint_scene

        return hint_scene(self, hint, so_far)

    def _is_routine(self, hint: Hint) -> bool:
        return False

    def _read_answer(self, source: Source) -> Grid:
        return in_rows(only_drawing(self.game._layout, source).tokens, self.game._layout.width)

    def _answer_text(self, grid: Grid) -> str:
        return format_board(self.game._layout, grid)

    def _fingerprint(self) -> Hashable:
        symmetries = self._position.search_from(()).symmetries
        images = (sorted(each.row_map[row] for row in self._placed) for each in symmetries)
        return self.game, self.without, self.gaps, tuple(min(images))

    def _kind(self) -> Kind:
        return Description(self.game.kind, self.game._data)


def puzzle_with(
    game: Game, placed: Iterable[int], without: str = "", gaps: bool = False, title: str = ""
) -> PackingPuzzle:
    placed = tuple(sorted(placed))
    puzzle = PackingPuzzle(game, grid_of(game._layout, placed), without, gaps, title=title)
    vars(puzzle)["_placed"] = placed
    return puzzle


def puzzle_from(game: Game, drawing: Drawing, without: str, gaps: bool) -> PackingPuzzle:
    if blockers := [spot for spot, token in enumerate(drawing.tokens) if token == BLOCKER]:
        game = game._with_blockers(blockers)
        drawing = drawing._replace(tokens=[BLOCKED if token == BLOCKER else token for token in drawing.tokens])
    layout = game._layout
    left_out = {layout.piece_index[name] for name in layout.left_out(without)}
    for spot, token in enumerate(drawing.tokens if left_out else ()):
        if layout.piece_of(token) in left_out and token != layout.blank[spot]:
            raise drawing.error(f"piece {token} is on the board, but is to be left out", spot)
    return puzzle_with(game, rows_of(game._layout, drawing), without, gaps, drawing.title)
