"""One page that plays its puzzles, with no server and no network. Its script and style are in play/."""

from __future__ import annotations

import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import BinaryIO

from puzzlecore.render.document import Document
from puzzlecore.render.lettering import one_line
from puzzlecore.render.play_data import PageData, data_of

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function\*?) (\w+))", re.MULTILINE)
_ESCAPED_LESS_THAN = "\\u003c"


def write(document: Document, file: BinaryIO) -> None:
    file.write(to_html(data_of(document.entries, document.help, document.timeout), document.title).encode())


def to_html(data: PageData, title: str = "", tab: str = "") -> str:
    """The page, which opens each sheet at the tab of this name where it has one."""
    title, labels, script = one_line(title), set(data.labels), _script(data.ways)
    # With no "<" in it, nothing in the data can end its element.
    text = data.text(title, tab).replace("<", _ESCAPED_LESS_THAN)
    style = "".join(_asset(f"{name}.css") for name in ("page", "layout", "panel", "board"))
    return Template(_asset("page.html")).substitute(
        title=escape(title or one_line(labels.pop() if len(labels) == 1 else "") or "Puzzles"),
        policy=f"default-src 'none'; img-src data:; script-src '{_digest(script)}'; style-src '{_digest(style)}'",
        style=f"<style>{style}</style>",
        data=f'<script id="data" type="application/json">{text}</script>',
        script=f"<script>{script}</script>",
    )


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
