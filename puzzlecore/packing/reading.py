"""Packing puzzles from text and JSON: the settings that say which game is meant, then the boards."""

from __future__ import annotations

import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from math import dist
from typing import Any

from puzzlecore.core.errors import PuzzleError, PuzzleWarning, SearchTimeout, closest, quoted, unknown_name
from puzzlecore.core.text import Source
from puzzlecore.packing import catalogue
from puzzlecore.packing.board_text import Drawing, drawings
from puzzlecore.packing.catalogue import CUSTOM
from puzzlecore.packing.game import Game, load_game
from puzzlecore.packing.placing import WrongShape
from puzzlecore.packing.puzzle import PackingPuzzle, only_drawing, puzzle_from, puzzle_with

_SETTINGS = ("game", "size", "date", "without", "gaps")
_SETTING = re.compile(r'[ \t]*+"?([A-Za-z]{1,20})[ \t]*+:(.*)')
_RELABELLING_SECONDS = 5
_YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def read_text(game: Game | None, source: Source, **options: Any) -> list[PackingPuzzle]:
    settings: dict[str, Any] = {}
    if ":" in source.text:
        settings, source = _take_settings(source)
    game, without, gaps = _settled(game, settings, options, source)
    boards = list(drawings(game._layout, source))
    read = _challenge_from if boards[1:] else puzzle_from
    puzzles = [read(game, drawing, without, gaps) for drawing in boards]
    return puzzles or [puzzle_with(game, (), without, gaps)] * bool(settings)


def _challenge_from(game: Game, drawing: Drawing, without: str, gaps: bool) -> PackingPuzzle:
    """One of a collection. Those are copied by eye from a booklet's colours, and a slip need not cost the whole file.

    If one piece has the shape of another that is not on the board, and is then a challenge with exactly one solution,
    it is read as that piece, the nearest in colour, with a warning.
    """
    try:
        return puzzle_from(game, drawing, without, gaps)
    except WrongShape as error:
        drawn = game.pieces[game._layout.piece_index[error.token[0]]]
        absent = [piece for piece in game.pieces if piece.letter not in drawing.tokens and piece.copies == 1]
        for piece in sorted(absent, key=lambda piece: dist(piece.rgb, drawn.rgb)):
            tokens = [piece.letter if token == error.token else token for token in drawing.tokens]
            with suppress(PuzzleError, SearchTimeout):
                puzzle = puzzle_from(game, drawing._replace(tokens=tokens), without, gaps)
                if puzzle.is_unique(timeout=_RELABELLING_SECONDS):
                    break
        else:
            raise
        warnings.warn(f"{error}; it is read as {piece}, which has that shape", PuzzleWarning, stacklevel=2)
        return puzzle


def read_json(game: Game | None, data: Mapping[str, Any], source: Source, **options: Any) -> PackingPuzzle:
    if "pieces" in data:  # a game file stands for its empty board
        data = {"game": data}
    for key in data:
        if key not in (*_SETTINGS, "start"):
            raise source.error(unknown_name("key", key, (*_SETTINGS, "start")))
    game, without, gaps = _settled(game, {key: data[key] for key in _SETTINGS if key in data}, options, source)
    rows = data.get("start")
    if not rows:
        return puzzle_with(game, (), without, gaps)
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise source.error(f"start is a list of rows, each a string, not {quoted(rows)}")
    board = Source("\n".join(rows), f"{source.name or 'the text'}, start")
    return puzzle_from(game, only_drawing(game, board), without, gaps)


def _take_settings(source: Source) -> tuple[dict[str, Any], Source]:
    """The `key: value` lines, and the text without them."""
    settings: dict[str, Any] = {}
    kept = []
    for number, line in source.lines():
        match = _SETTING.fullmatch(line)
        key = match[1].lower() if match else ""
        value: Any = match[2].strip(" \t,;") if match else ""
        if key == "game" and value.startswith("{"):
            from puzzlecore.core.json_input import read_json

            value = read_json(Source(value, source.name, number))
        elif key not in _SETTINGS[1:]:
            if key != "game" and key and (guess := closest(key, _SETTINGS[1:])):
                raise source.error(f"unknown setting {quoted(key)}; did you mean {guess!r}?", number)
            kept.append((number, line))
            continue
        if settings.setdefault(key, value) != value:
            raise source.error(f"{key} is set twice; give each puzzle a [kind] heading of its own", number)
    return settings, source.excerpt(kept)


def _settled(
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
