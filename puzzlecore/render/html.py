"""One page that plays its puzzles, with no server and no network. Its script and style are in play/."""

from __future__ import annotations

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import BinaryIO, NamedTuple

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.play import MAX_PLAYED_PUZZLES, Identity, Play, Rule
from puzzlecore.core.puzzle import Puzzle
from puzzlecore.core.running import Run
from puzzlecore.core.scene import Scene
from puzzlecore.render.document import Document, Entry
from puzzlecore.render.lettering import one_line
from puzzlecore.render.page import Picture
from puzzlecore.render.svg import shape_elements

_SCALE = 100  # browsers round very small font sizes, so scenes are drawn large; drawing.js shrinks them back
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function\*?) (\w+))", re.MULTILINE)
_ESCAPED_LESS_THAN = "\\u003c"


class Sheet(NamedTuple):
    """One item of the page: its heading, and its tabs in order."""

    label: str
    title: str
    difficulty: str
    plays: tuple[Play, ...]


def write(document: Document, file: BinaryIO) -> None:
    file.write(to_html(sheets_of(document.entries, document.timeout), document.title).encode())


def sheets_of(entries: Sequence[Entry], timeout: float | None = None) -> list[Sheet]:
    """Puzzles are played, with `timeout` seconds to work out each one's hints. Anything else is only shown."""
    if len(entries) > MAX_PLAYED_PUZZLES:
        raise PuzzleError(f"{len(entries):,} puzzles are too many for one page; the limit is {MAX_PLAYED_PUZZLES:,}")
    return [_sheet_of(entry, timeout) for entry in entries]


def _sheet_of(entry: Entry, timeout: float | None) -> Sheet:
    if isinstance(entry.item, Puzzle):
        plays = entry.item._play(Run(timeout))
        if entry.answer:
            plays += (Play("Answer", entry.item.rules, entry.answer.scene()),)
    else:
        plays = (Play("Picture", "", entry.item.scene()),)
    return Sheet(entry.label, entry.title, entry.difficulty, plays)


def to_html(sheets: Sequence[Sheet], title: str = "", tab: str = "") -> str:
    """The page, which opens each sheet at the tab of this name where it has one."""
    pictures: dict[Scene, int] = {}
    shared: dict[str, object] = {}
    listed = [_sheet_data(sheet, pictures, shared) for sheet in sheets]
    labels = {sheet.label for sheet in sheets}
    title = one_line(title)
    drawn = [_picture(scene) for scene in pictures]
    data = {"title": title, "tab": tab, "sheets": listed, "shared": shared, "pictures": drawn}
    script = _script({type(play).__name__.lower() for sheet in sheets for play in sheet.plays})
    style = "".join(_asset(f"{name}.css") for name in ("page", "layout", "panel", "board"))
    return Template(_asset("page.html")).substitute(
        title=escape(title or one_line(labels.pop() if len(labels) == 1 else "") or "Puzzles"),
        policy=f"default-src 'none'; img-src data:; script-src '{_digest(script)}'; style-src '{_digest(style)}'",
        style=f"<style>{style}</style>",
        # With no "<" in it, nothing in the data can end its element.
        data=f'<script id="data" type="application/json">{_json(data).replace("<", _ESCAPED_LESS_THAN)}</script>',
        script=f"<script>{script}</script>",
    )


def _sheet_data(sheet: Sheet, pictures: dict[Scene, int], shared: dict[str, object]) -> dict[str, object]:
    plays = [_tab_data(play, pictures, shared) for play in sheet.plays]
    headings = {name: one_line(getattr(sheet, name)) for name in ("label", "title", "difficulty")}
    return {**headings, **_ids(sheet.label, sheet.plays[0]), "plays": plays}


def _ids(label: str, main: Play) -> dict[str, object]:
    """Progress is kept under a name that comes from the puzzle alone, so it follows the puzzle to another page."""

    def named_for(tab: object, scene: Scene) -> str:
        return _hashed([label, _plain(tab, {}), _picture(scene)])

    if (identity := _identity_of(main)) is None:
        return {"id": named_for(main, main.scene)}
    ids: dict[str, object] = {"id": _hashed(identity.text), "adopts": identity.adopts}
    return ids | ({"formerId": named_for(former, former["scene"])} if (former := identity.formerly) else {})


def _tab_data(play: Play, pictures: dict[Scene, int], shared: dict[str, object]) -> object:
    """A tab that many puzzles have goes into `shared`, once."""
    identity = _identity_of(play)
    if identity is None or not identity.is_shared:
        return _plain(play, pictures)
    if (key := _hashed(identity.text)) not in shared:
        shared[key] = _plain(play, pictures)
    return {"name": play.name, "shared": key}


def _identity_of(play: Play) -> Identity | None:
    return getattr(play, "identity", None)


def _hashed(data: object) -> str:
    return sha256(_json(data).encode()).hexdigest()[:20]


def _plain(value: object, pictures: dict[Scene, int]) -> object:
    """`value` as JSON's types. A scene becomes its place in `pictures`, which puzzles of one game share."""
    if isinstance(value, (str, int)) or value is None:
        return value
    if isinstance(value, float):
        return round(value, 3)
    if isinstance(value, Scene):
        return pictures.setdefault(value, len(pictures))
    if is_dataclass(value):
        tag = {"type": type(value).__name__} if isinstance(value, (Play, Rule)) else {}
        names = [field.name for field in fields(value) if field.name != "identity"]
        return tag | {_camel_case(name): _plain(getattr(value, name), pictures) for name in names}
    if isinstance(value, Mapping):
        return {key: _plain(item, pictures) for key, item in value.items()}
    assert isinstance(value, Iterable)
    return [_plain(item, pictures) for item in value]


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def _picture(scene: Scene) -> dict[str, object]:
    picture = Picture.of(scene)
    markup = "".join(shape_elements(picture.shapes, _SCALE)).replace('"', "'")
    return {"box": [round(side, 3) for side in picture.box], "markup": markup}


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _script(ways: set[str]) -> str:
    """The frame, these ways of playing and the modules that they import, each in a scope of its own."""
    scopes: dict[str, str] = {}

    def include(name: str) -> None:
        source = _asset(f"{name}.js")
        for _, imported in _IMPORT.findall(source):
            if imported not in scopes:
                include(imported)
        body = _EXPORT.sub("", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        scopes[name] = (
            f'modules["{name}"] = (() => {{\n{body}return {{ {", ".join(_EXPORT.findall(source))} }};\n}})();\n'
        )

    for name in ("page", *sorted(ways)):
        include(name)
    return f'"use strict";\nconst modules = {{}};\n{"".join(scopes.values())}modules.page.start(modules);\n'


def _asset(name: str) -> str:
    return files("puzzlecore.render.play").joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
