"""Puzzles as the JSON that a play page reads: their tabs, their pictures, and the names that progress is kept under."""

from __future__ import annotations

import json
from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from puzzlecore.core.cores import available_cores
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.play import MAX_PLAYED_PUZZLES, Dots, Explorer, Guide, Identity, Play, Reveal, Rule
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Scene
from puzzlecore.render.document import Entry, Help
from puzzlecore.render.lettering import one_line
from puzzlecore.render.page import Picture
from puzzlecore.render.svg import shape_elements

_SCALE = 100  # browsers round very small font sizes, so scenes are drawn large; drawing.js shrinks them back
_FEW_SHAPES = 64  # as in a piece or a digit, which many puzzles share
_BATCH = 25  # puzzles for one task: about as long as a worker process takes to start


class Sheet(NamedTuple):
    """One item of the page: its heading, and its tabs in order."""

    label: str
    title: str
    difficulty: str
    plays: tuple[Play, ...]


@dataclass
class PageData:
    """Some sheets as JSON text. What they share is named for its content, so parts that were made apart can join."""

    hints: bool = True
    ids: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    ways: set[str] = field(default_factory=set)  # of playing
    sheets: list[str] = field(default_factory=list)
    shared: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)

    def add(self, sheet: Sheet) -> None:
        ids = _ids(sheet.label, sheet.plays[0])
        headings = {name: one_line(getattr(sheet, name)) for name in ("label", "title", "difficulty")}
        plays = [self._tab(play) for play in sheet.plays]
        self.ids.append(ids["id"])
        self.labels.add(sheet.label)
        self.ways.update(type(play).__name__.lower() for play in sheet.plays)
        self.sheets.append(_json({**headings, **ids, "plays": plays}, self._picture_name))

    def extend(self, other: PageData) -> None:
        self.ids += other.ids
        self.labels |= other.labels
        self.ways |= other.ways
        self.sheets += other.sheets
        self.shared |= other.shared
        self.pictures |= other.pictures

    def text(self, title: str, tab: str) -> str:
        def members(texts: dict[str, str]) -> str:
            return ",".join(f'"{name}":{text}' for name, text in texts.items())

        return (
            f'{{"title":{_json(title)},"tab":{_json(tab)},"sheets":[{",".join(self.sheets)}],'
            f'"shared":{{{members(self.shared)}}},"pictures":{{{members(self.pictures)}}}}}'
        )

    def _tab(self, play: Play) -> object:
        """A tab that many puzzles have goes into `shared`, once."""
        tab = play if self.hints else _members(_without_hints(play)) | {"withoutHints": True}
        identity = _identity_of(play)
        if identity is None or not identity.is_shared:
            return tab
        if (key := _hashed(_json(identity.text))) not in self.shared:
            self.shared[key] = _json(tab, self._picture_name)
        return {"name": play.name, "shared": key}

    def _picture_name(self, scene: Scene) -> str:
        name, text = (_small_picture if len(scene.shapes) <= _FEW_SHAPES else _named_picture)(scene)
        self.pictures[name] = text
        return name


def data_of(entries: Sequence[Entry], help: Help, timeout: float | None, threads: int | None = None) -> PageData:
    """Puzzles are played, with `timeout` seconds to work out each one's hints. Anything else is only shown."""
    if len(entries) > MAX_PLAYED_PUZZLES:
        raise PuzzleError(f"{len(entries):,} puzzles are too many for one page; the limit is {MAX_PLAYED_PUZZLES:,}")
    if (count := min(threads or available_cores(), len(entries) // (2 * _BATCH))) < 2:
        return _batch(entries, help, timeout)
    from puzzlecore.core.processes import Lanes

    data, lanes = PageData(help.hints), Lanes(count)
    try:
        batches = (entries[first : first + _BATCH] for first in range(0, len(entries), _BATCH))
        for task in [lanes.submit(_batch, batch, help, timeout) for batch in batches]:
            data.extend(task.result())
    finally:
        lanes.shutdown(wait=False)  # so that neither an error nor Ctrl-C waits for a batch
    return data


def _batch(entries: Sequence[Entry], help: Help, timeout: float | None) -> PageData:
    data = PageData(help.hints)
    for entry in entries:
        data.add(Sheet(entry.label, entry.title, entry.difficulty, _plays(entry, help, timeout)))
    return data


def _plays(entry: Entry, help: Help, timeout: float | None) -> tuple[Play, ...]:
    if not isinstance(entry.item, Puzzle):
        return (Play("Picture", "", entry.item.scene()),)
    is_wanted = {Explorer: help.explorer or entry.answer, Reveal: help.reveal or entry.answer}
    plays = tuple(play for play in entry.item._play(Run(timeout), help.hints) if is_wanted.get(type(play), True))
    return (*plays, Play("Answer", entry.item.rules, entry.answer.scene())) if entry.answer else plays


def _without_hints(play: Play) -> Play:
    """The rules judge the finish, so no answer is needed. Only Zukei is judged by its list of figures."""
    if isinstance(play, Dots):
        return replace(play, hints={})
    if guide := getattr(play, "guide", None):
        return replace(play, guide=Guide(exhaustive=False, trouble=guide.trouble))  # type: ignore[call-arg]
    return play


def _ids(label: str, main: Play) -> dict[str, Any]:
    """Progress is kept under a name that comes from the puzzle alone, so it follows the puzzle to another page."""

    def named_for(tab: object, scene: Scene) -> str:
        numbers: dict[Scene, int] = {}
        return _hashed(_json([label, tab, _picture(scene)], lambda each: numbers.setdefault(each, len(numbers))))

    if (identity := _identity_of(main)) is None:
        return {"id": named_for(main, main.scene)}
    ids = {"id": _hashed(_json(identity.text)), "adopts": identity.adopts}
    return ids | ({"formerId": named_for(_rounded(former), former["scene"])} if (former := identity.formerly) else {})


def _identity_of(play: Play) -> Identity | None:
    return getattr(play, "identity", None)


def _hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:20]


def _json(data: object, name_of: Callable[[Scene], object] = repr) -> str:
    """The encoder walks all that JSON has a type for, which is far quicker than Python can."""

    def plain(value: Any) -> object:
        if type(value) is Scene:
            return name_of(value)
        if is_dataclass(value):
            return _members(value)
        return dict(value) if isinstance(value, Mapping) else list(value)

    return json.dumps(data, separators=(",", ":"), default=plain, check_circular=False)


def _members(value: Any) -> dict[str, object]:
    tag, keys, measures = _form(value.__class__)
    members = tag | {key: getattr(value, name) for key, name in keys}
    for key in measures:
        members[key] = _rounded(members[key])
    return members


@cache
def _form(sort: type) -> tuple[dict[str, object], list[tuple[str, str]], list[str]]:
    """A dataclass's tag, its keys with their fields' names, and the keys that hold fractions."""
    own = {_camel_case(each.name): each for each in fields(sort) if each.name != "identity"}
    measures = [key for key, each in own.items() if "Point" in str(each.type) or "float" in str(each.type)]
    tag: dict[str, object] = {"type": sort.__name__} if issubclass(sort, (Play, Rule)) else {}
    return tag, [(key, each.name) for key, each in own.items()], measures


def _rounded(value: object) -> object:
    if isinstance(value, float):
        return round(value, 3)
    if isinstance(value, (list, tuple)):
        return [each if type(each) is int else _rounded(each) for each in value]
    return {key: _rounded(each) for key, each in value.items()} if isinstance(value, dict) else value


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def _picture(scene: Scene) -> dict[str, object]:
    picture = Picture.of(scene)
    markup = "".join(shape_elements(picture.shapes, _SCALE)).replace('"', "'")
    return {"box": [round(side, 3) for side in picture.box], "markup": markup}


def _named_picture(scene: Scene) -> tuple[str, str]:
    text = _json(_picture(scene))
    return urlsafe_b64encode(sha256(text.encode()).digest()[:9]).decode(), text


_small_picture = lru_cache(maxsize=2048)(_named_picture)
