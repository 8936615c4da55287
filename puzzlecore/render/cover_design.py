"""The layout of a cover's front, spine and back."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.scene import PAPER, Dot, Point
from puzzlecore.render.cover_art import Layer, Palette, card, ink_on, is_legible, layer, mixed, panel, samples
from puzzlecore.render.cover_sheet import FEWEST_PAGES_FOR_SPINE_TEXT, FOLD_DRIFT, INCH, SMALLEST_TYPE, Sheet, inset
from puzzlecore.render.document import Entry
from puzzlecore.render.lettering import Measure, needs_shaping, one_line, right_to_left, wrap
from puzzlecore.render.page import HALF_CAPITAL, Align, Box, Label, Picture

_SEAL = "#d92b2b"
_TALL_SCRIPT = 1.3  # how much higher a line is with the marks and tails of a shaped script


class Words(NamedTuple):
    title: str
    subtitle: str
    author: str
    blurb: str
    badge: str
    tagline: str


class _Block(NamedTuple):
    """Lines of type, set down from a top of 0."""

    labels: list[Label]
    height: float

    def at(self, top: float) -> list[Label]:
        return [label._replace(baseline=label.baseline + top) for label in self.labels]


@dataclass(frozen=True)
class Design:
    sheet: Sheet
    words: Words
    palette: Palette
    entries: list[Entry]
    measure: Measure

    @property
    def _unit(self) -> float:
        """A point on a 6x9 cover; everything grows with the book."""
        return min(self.sheet.trim_width / 432, self.sheet.trim_height / 648)

    @property
    def _strip(self) -> Box:
        """The band along the foot of the whole sheet."""
        top = self.sheet.safe(self.sheet.front).bottom - 30 * self._unit
        return Box(-1, top, self.sheet.whole.width + 2, self.sheet.whole.height - top + 1)

    @cached_property
    def _boards(self) -> list[Picture]:
        """Those that can be read on the front come first, and of those the most colourful."""
        boards = [Picture.of(entry.item.scene()) for entry in samples(self.entries)]
        boards.sort(key=lambda board: -len({getattr(shape, "fill", None) for shape in board.shapes}))
        return sorted(boards, key=lambda board: not is_legible(board, 160 * self._unit))

    def strip(self) -> Layer:
        return layer([panel(self._strip, self.palette.accent)])

    def front(self) -> list[Layer]:
        """The title over a fan of puzzles, with the author in the strip, or else the tagline."""
        area, unit = self.sheet.safe(self.sheet.front), self._unit
        heading = self._heading(area, area.height * 0.27)
        top, foot, trim = area.top + heading.height + 14 * unit, self._strip.top, self.sheet.front.bottom
        labels, in_strip = heading.at(area.top), self._author(area)
        ink = self.palette.ink if in_strip.labels else ink_on(self.palette.accent)
        tagline = self._display("tagline", self.words.tagline, area, 26 * unit, 15 * unit, ink)
        if in_strip.labels:
            foot -= tagline.height + 14 * unit
            labels += tagline.at(foot)
        else:
            in_strip = tagline
        labels += in_strip.at(min((self._strip.top + trim - in_strip.height) / 2, trim - INCH / 4 - in_strip.height))
        return [*self._fan(Box(area.left, top, area.width, foot - 12 * unit - top)), layer(labels=labels)]

    def front_over_picture(self) -> list[Layer]:
        """The words stand on plates, so that they can be read on any picture."""
        area, pad = inset(self.sheet.safe(self.sheet.front), 8 * self._unit), 14 * self._unit
        heading, author = self._heading(area, area.height * 0.2), self._author(area)
        plates = [panel(inset(area._replace(height=heading.height), -pad), self.palette.ground, pad / 2)]
        if author.labels:
            width = max(self.measure(label.text, True) * label.size for label in author.labels) + pad
            box = Box(area.left + (area.width - width) / 2, area.bottom - author.height, width, author.height)
            plates.append(panel(inset(box, -pad / 2), self.palette.accent, pad / 2))
        return [layer(plates, heading.at(area.top) + author.at(area.bottom - author.height))]

    def spine(self, plate: bool) -> list[Layer]:
        """The title and author from the top down; nothing where the spine is too thin or too short for them."""
        spine, unit, top = self.sheet.spine, self._unit, self.sheet.safe(self.sheet.front).top
        title, author = one_line(self.words.title), one_line(self.words.author)
        length, room = self._strip.top - 16 * unit - top, spine.width - 2 * FOLD_DRIFT
        largest = min(room / (_TALL_SCRIPT**2 if needs_shaping(title + author) else 1.01), 24 * unit)
        for name in (author, ""):
            size = min(largest, length / (self.measure(title, True) + self.measure(name, False) + 2 * bool(name) or 1))
            if size >= SMALLEST_TYPE and self.sheet.pages >= FEWEST_PAGES_FOR_SPINE_TEXT:
                baseline, small = size * 0.26, max(SMALLEST_TYPE, size * 0.75)
                labels = [
                    Label(title, 0, baseline, size, "left", True, self.palette.ink),
                    Label(name, length, baseline - (size - small) * 0.3, small, "right", False, self.palette.highlight),
                ]
                band = Box(-top, -spine.width / 2, self.sheet.whole.height, spine.width)
                plates = [panel(band, self.palette.ground)] * plate
                return [layer(plates, labels, (spine.left + spine.width / 2, top), 90)]
        return []

    def back(self, plate: bool) -> list[Layer]:
        """The title and blurb and then, while there is room, what is inside and a row of puzzles."""
        area, unit = self.sheet.safe(self.sheet.back), self._unit
        area = area._replace(height=self.sheet.barcode.top - 22 * unit - area.top)
        area, gap = inset(area, 8 * unit * plate), 18 * unit
        title = self._display("title", self.words.title, area, area.height * 0.16, 26 * unit, self.palette.highlight)
        top = area.top + title.height + gap
        blurb = self._blurb(area, area.bottom - top)
        labels = title.at(area.top) + blurb.at(top)
        top += blurb.height + gap * bool(blurb.labels)
        if plate:
            box = inset(area._replace(height=top - gap - area.top), -14 * unit)
            return [layer([panel(box, self.palette.ground, 7 * unit)], labels)]
        contents = self._contents(area)
        if contents.labels and top + contents.height <= area.bottom:
            labels += contents.at(top)
            top += contents.height + gap
        return [layer(labels=labels), *self._row(Box(area.left, top, area.width, area.bottom - top))]

    def barcode(self) -> Layer:
        return layer([panel(self.sheet.barcode, PAPER)])

    def _heading(self, area: Box, height: float) -> _Block:
        unit, palette = self._unit, self.palette
        title = self._display("title", self.words.title, area, height, 84 * unit, palette.ink)
        subtitle = self._display("subtitle", self.words.subtitle, area, 50 * unit, 19 * unit, palette.highlight)
        top = title.height + 6 * unit * bool(subtitle.labels)
        return _Block(title.labels + subtitle.at(top), top + subtitle.height)

    def _author(self, area: Box) -> _Block:
        unit = self._unit
        return self._display("author", self.words.author, area, 26 * unit, 18 * unit, ink_on(self.palette.accent))

    def _display(self, what: str, text: str, area: Box, height: float, size: float, fill: str) -> _Block:
        """Bold, centred lines of even length, as large as will fit with every word whole."""
        text, size = one_line(text).strip(), max(size, SMALLEST_TYPE)
        leading = 1.12 * (_TALL_SCRIPT if needs_shaping(text) else 1)
        longest = max(self.measure(word, True) for word in text.split(" "))
        if longest and area.width / longest >= size / 3:  # a longer run of letters has to be broken
            size = max(SMALLEST_TYPE, min(size, area.width / longest * 0.999))
        while len(lines := wrap(text, area.width, size, self.measure, True)) * size * leading > height:
            size = _smaller(size, what)
        width = area.width
        while lines[1:] and (width := width * 0.96) >= longest * size:
            if len(narrower := wrap(text, width, size, self.measure, True)) > len(lines):
                break
            lines = narrower
        return _stacked([(line, "centre") for line in lines], area, size, leading, True, fill)

    def _blurb(self, area: Box, height: float) -> _Block:
        size, leading = max(SMALLEST_TYPE, 12.5 * self._unit), 1.6 if needs_shaping(self.words.blurb) else 1.45
        while True:
            lines: list[tuple[str, Align]] = [
                (line, "right" if right_to_left(part) else "left")
                for part in self.words.blurb.strip().splitlines()
                for line in wrap(part, area.width, size, self.measure) or [""]
            ]
            if len(lines) * size * leading <= height:
                return _stacked(lines, area, size, leading, False, self.palette.ink)
            size = _smaller(size, "blurb")

    def _contents(self, area: Box) -> _Block:
        """How many puzzles there are of each kind or, in a book of one kind, of each level."""
        counts = Counter(entry.label for entry in self.entries)
        if len(counts) == 1:
            counts = Counter(entry.difficulty.capitalize() for entry in self.entries)
        if len(counts) < 2 or "" in counts:
            return _Block([], 0)
        items = [f"{count}\u00a0{one_line(name).replace(' ', chr(0xA0))}" for name, count in counts.items()]
        size, lines = max(SMALLEST_TYPE, 12 * self._unit), [items[0]]
        for item in items[1:]:
            longer = f"{lines[-1]}  \u2022  {item}"
            lines[-1:] = [longer] if self.measure(longer, True) * size <= area.width else [lines[-1], item]
        if any(self.measure(line, True) * size > area.width for line in lines):
            return _Block([], 0)
        return _stacked([(line, "centre") for line in lines], area, size, 1.6, True, self.palette.highlight)

    def _fan(self, area: Box) -> list[Layer]:
        """One puzzle in front of two others, on a disc, with the badge at its corner."""
        span = min(area.width, area.height * 1.08)
        x, y = area.left + area.width / 2, area.top + area.height / 2
        shadow, spread = mixed(self.palette.ground, "#000000", 0.55), min(area.width / 2 - span * 0.3, span * 0.45)
        first, *others = self._boards
        layers = [layer([Dot((x, y), span * 0.46, self.palette.accent)])]
        for board, way in zip(others, (-1, 1), strict=False):
            layers.append(card(board, span * 0.5, (x + way * spread, y - span * 0.14), way * 11, shadow))
        layers.append(card(first, span * 0.64, (x, y + span * 0.12 * bool(others)), -4, shadow))
        return layers + self._badge((x + min(area.width / 2 - span * 0.13, span * 0.42), y + span * 0.31), span * 0.13)

    def _badge(self, at: Point, radius: float) -> list[Layer]:
        """A seal with its first word large, and the rest beneath."""
        first, _, rest = one_line(self.words.badge).strip().partition(" ")
        if not first:
            return []
        size = min(radius * 0.75, radius * 1.4 / (self.measure(first, True) or 1))
        small = min(radius * 0.3, radius * 1.4 / (self.measure(rest, True) or 1))
        if min(size, small) < SMALLEST_TYPE:
            return []
        labels = [
            Label(first, 0, radius * 0.12 if rest else size * HALF_CAPITAL, size, "centre", True, PAPER),
            Label(rest, 0, radius * 0.48, small, "centre", True, PAPER),
        ]
        return [layer([Dot((0, 0), radius, _SEAL, PAPER, radius * 0.07)], labels, at, 8)]

    def _row(self, area: Box) -> list[Layer]:
        """As many puzzles, up to three, as can be read side by side. Those on the front come last."""
        shadow = mixed(self.palette.ground, "#000000", 0.55)
        for count in (3, 2, 1):
            pitch = area.width / count
            side = min(pitch * 0.92, area.height * 0.92, area.width * 0.55)
            boards = [board for board in self._boards[3:] + self._boards[:3] if is_legible(board, side)][:count]
            if len(boards) == count and side >= 70 * self._unit:
                middle = area.top + area.height / 2
                return [
                    card(board, side, (area.left + pitch * (place + 0.5), middle), (-2, 2)[place % 2], shadow)
                    for place, board in enumerate(boards)
                ]
        return []


def _stacked(lines: list[tuple[str, Align]], area: Box, size: float, leading: float, bold: bool, fill: str) -> _Block:
    across = {"left": area.left, "centre": area.left + area.width / 2, "right": area.right}
    labels = [
        Label(line, across[align], ((down + 0.5) * leading + 0.3) * size, size, align, bold, fill)
        for down, (line, align) in enumerate(lines)
    ]
    return _Block(labels, len(lines) * leading * size)


def _smaller(size: float, what: str) -> float:
    if size <= SMALLEST_TYPE:
        raise PuzzleError(f"the {what} does not fit on the cover, even in {SMALLEST_TYPE} pt type; shorten it")
    return max(SMALLEST_TYPE, size * 0.96)
