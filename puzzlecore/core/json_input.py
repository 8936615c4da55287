"""JSON as people write it, with comments, trailing commas and quoted numbers, checked against a typed schema."""

from __future__ import annotations

import json
import re
from typing import Any, TypeVar

from puzzlecore.core.errors import closest, quoted
from puzzlecore.core.limits import MAX_JSON_BYTES, MAX_JSON_NESTING
from puzzlecore.core.text import Source

T = TypeVar("T")

_OPENING = re.compile(r"(?:\s|//[^\n]*+|/\*.*?\*/)*+(?:\{|\[\s*[{\]])", re.DOTALL)
_STRUCTURE = re.compile(r"""[][{}]|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)""")
# The JSON5 reader is pure Python, some hundred times slower than json.
_MAX_JSON5_BYTES = 1 << 20


def looks_like_json(source: Source) -> bool:
    return _OPENING.match(source.text) is not None


def read_json(source: Source) -> Any:
    """The plain data in `source`. A repeated key is an error, since one of its values would be lost."""
    if len(source.text) > MAX_JSON_BYTES:
        raise source.error(f"the JSON is too long; the limit is {MAX_JSON_BYTES >> 20} MB")
    repeated: list[str] = []

    def to_dict(pairs: Any) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) != len(pairs):
            seen: set[str] = set()
            repeated.extend(key for key, _ in pairs if key in seen or seen.add(key))  # type: ignore[func-returns-value]
        return result

    _check_nesting(source)
    try:
        data = json.loads(source.text, object_pairs_hook=to_dict)
    except json.JSONDecodeError as error:
        if len(source.text) > _MAX_JSON5_BYTES:
            raise source.error(
                f"invalid JSON: {error.msg}", source.first_line + error.lineno - 1, error.colno
            ) from None
        data = _read_json5(source, to_dict)
    except ValueError:
        raise source.error("invalid JSON: a number has too many digits") from None
    if repeated:
        raise source.error(f"the key {quoted(repeated[0])} is given twice")
    return data


def convert(data: object, schema: type[T], source: Source) -> T:
    """`data` as `schema`, a msgspec Struct. Give the Struct `forbid_unknown_fields=True` to catch misspelt keys."""
    import msgspec

    try:
        return msgspec.convert(data, schema, strict=False)
    except msgspec.ValidationError as error:
        message = str(error).replace("`$.", "`").replace(" - at ", " at ")
        if unknown := re.match(r"Object contains unknown field `(.*?)`(.*)", message, re.DOTALL):
            guess = closest(unknown[1], _keys_of(schema))
            message = f"unknown key {quoted(unknown[1])}{unknown[2]}" + (f"; did you mean {guess!r}?" if guess else "")
        raise source.error(message[0].lower() + message[1:]) from None


def _keys_of(schema: type) -> list[str]:
    import msgspec

    definitions = msgspec.json.schema(schema).get("$defs", {})
    return [key for definition in definitions.values() for key in definition.get("properties", ())]


def _check_nesting(source: Source) -> None:
    depth = 0
    for match in _STRUCTURE.finditer(source.text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth > MAX_JSON_NESTING:
            line = source.first_line + source.text.count("\n", 0, match.start())
            raise source.error(f"the JSON is nested too deeply; the limit is {MAX_JSON_NESTING} levels", line)


def _read_json5(source: Source, to_dict: Any) -> Any:
    import json5

    try:
        return json5.loads(source.text, object_pairs_hook=to_dict)
    except ValueError as error:
        if place := re.match(r"<string>:(\d+) (.*) at column (\d+)", str(error), re.DOTALL):
            line = source.first_line + int(place[1]) - 1
            raise source.error(f"invalid JSON: u{place[2][1:]}", line, int(place[3])) from None
        raise source.error(f"invalid JSON: {error}") from None
