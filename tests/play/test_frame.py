"""The page round the board: its layout on phones, zooming, dark mode and the list of puzzles."""

import io

import pytest
from PIL import Image

import puzzlecore
from puzzlecore.core.registry import find_kind

SCREENS = [(390, 720), (375, 553), (360, 640), (720, 340), (553, 325), (640, 310)]

# For each puzzle and tab: what is off the screen or covered, and what a long message moves.
SURVEY = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    const parts = () => all("#board, #panel, #pad button, #bar button, #tabs button, #pager > *");
    const places = () => JSON.stringify(parts().map((each) => each.getBoundingClientRect()));
    const isInView = (each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return Math.min(left, top, innerWidth - right, innerHeight - bottom) >= 0 && each.contains(onTop);
    };
    const [list, board, faults] = [document.getElementById("sheets"), document.getElementById("board"), []];
    for (const option of list.options) {
        option.selected = true;
        list.dispatchEvent(new Event("change"));
        for (let tab = 0; tab < Math.max(1, all("#tabs button").length); tab++) {
            all("#tabs button")[tab]?.click();
            const fault = (what) => faults.push(`${option.text}, tab ${tab}: ${what}`);
            for (const each of parts()) if (!isInView(each)) fault(each.id || each.ariaLabel || each.textContent);
            const { width, height } = board.viewBox.baseVal;
            if (Math.max(width, height) * board.getScreenCTM().a < 200) fault("a small board");
            const before = places();
            document.getElementById("message").textContent = "A long hint. ".repeat(60);
            document.getElementById("steps").innerHTML = "<li>A step.</li>".repeat(20);
            if (places() !== before) fault("moved");
            if (document.documentElement.scrollHeight > innerHeight) fault("scrolls");
        }
    }
    return faults;
}"""


def easy(kind, size):
    return puzzlecore.generate(kind, size=size, difficulty="easy", seed=1)


def blank_sudoku(side):
    return puzzlecore.parse(f'{{"kind": "sudoku", "shape": {side}, "fixed_cells": []}}')


def blank_loop(side):
    return puzzlecore.parse("2" + " ." * (side - 1) + "\n" + (". " * side + "\n") * (side - 1), "slitherlink")


def scale(player):
    return player.on_screen((1, 0))[0] - player.on_screen((0, 0))[0]


def marks(player):
    records = player.page.evaluate("Object.values(localStorage).map((text) => JSON.parse(text).marks ?? [])")
    return dict(mark for record in records for mark in record)


def numbers(player):
    """The columns' and the rows' numbers, each with its place on the screen along its axis."""
    return player.page.evaluate(
        """() => [...document.querySelectorAll("#rulers g")].map((ruler, axis) => [...ruler.children].map((text) => {
            const { x, y, width, height } = text.getBoundingClientRect();
            return [Number(text.textContent), [x + width / 2, y + height / 2][axis]];
        }))"""
    )


def assert_numbers_line_up(player):
    (left, top), unit = player.on_screen((0, 0)), scale(player)
    for start, ruler in zip((left, top), numbers(player), strict=True):
        assert [place for _, place in ruler] == pytest.approx([start + (n - 0.5) * unit for n, _ in ruler], abs=2)
        assert len(ruler) > 1


def pinch(player, middle, *spreads):
    touches = [[{"x": middle[0] + side * far, "y": middle[1], "id": side + 1} for side in (-1, 1)] for far in spreads]
    events = [("touchStart", touches[0][:1]), ("touchStart", touches[0]), *[("touchMove", each) for each in touches]]
    player.touch(*events, ("touchEnd", []))


def test_all_is_in_view_on_a_phone_and_no_message_moves_it(play):
    puzzles = [find_kind(game).blank() for game in ("iqlove", "iqfit")] + [easy("sudoku", 16)]
    puzzles += [easy(kind, 5) for kind in ("slitherlink", "hidato", "zukei", "nonogram", "hashi")]
    player = play(puzzles, phone=True, title="A title that is far too long for one line of a phone", answers=True)
    usual = player.page.viewport_size
    try:
        for width, height in SCREENS:
            player.page.set_viewport_size({"width": width, "height": height})
            assert player.page.evaluate(SURVEY) == [], (width, height)
    finally:
        player.page.set_viewport_size(usual)
    player.press("Previous puzzle")
    board, closed = player.on_screen((0, 0)), player.page.locator("#reading").bounding_box()
    player.press("Rules and more")
    assert player.page.locator("#reading").bounding_box()["height"] > closed["height"]
    assert player.on_screen((0, 0)) == board


def test_a_pinch_zooms_and_draws_nothing_and_strokes_still_land(play):
    player = play(blank_loop(12), phone=True)
    whole, middle = scale(player), player.on_screen((6, 6))
    pinch(player, middle, 30, 45, 60)
    assert scale(player) == pytest.approx(2 * whole, rel=0.02)
    assert player.on_screen((6, 6)) == pytest.approx(middle, abs=2)
    assert marks(player) == {}
    player.drag(*map(player.on_screen, [(5, 6), (6, 6), (7, 6)]))
    player.tap_point((6, 4.5))
    drawn = {"5.5,5": "on", "5.5,6": "on", "4,5.5": "on"}
    assert marks(player) == drawn
    player.press("Move the board")
    player.drag(middle, (middle[0] - 30, middle[1]), (middle[0] - 60, middle[1]))
    assert player.on_screen((6, 6)) == pytest.approx((middle[0] - 60, middle[1]), abs=2)
    assert marks(player) == drawn
    assert_numbers_line_up(player)


def test_the_wheel_and_buttons_zoom_and_the_view_follows_the_cursor(play):
    player = play(easy("sudoku", 16))
    assert [[number for number, _ in ruler] for ruler in numbers(player)] == [list(range(1, 17))] * 2
    assert_numbers_line_up(player)
    whole, place = scale(player), player.on_screen((8.5, 8.5))
    player.page.mouse.move(*place)
    player.page.mouse.wheel(0, -400)
    player.page.wait_for_selector("#farther:enabled")
    assert scale(player) > 2 * whole
    player.drag(place, (place[0] + 20, place[1]), (place[0] + 70, place[1]))
    assert player.on_screen((8.5, 8.5)) == pytest.approx((place[0] + 70, place[1]), abs=3)
    assert player.count(".cursor") == 0
    player.tap((8, 8))
    player.keys(*["ArrowRight"] * 7)
    assert player.text("#spoken").startswith("Row 9, column 16.")
    assert numbers(player)[0][-1][0] == 16
    player.press("Zoom out", "Zoom out", "Zoom out")
    assert scale(player) == pytest.approx(whole)


def test_only_boards_whose_hints_name_cells_are_numbered(play):
    player = play([easy("nonogram", 5), easy("zukei", 5), find_kind("iqlove").blank()])
    assert_numbers_line_up(player)
    assert player.page.locator("#rulers text").last.bounding_box()["x"] > player.on_screen((5, 0))[0]
    player.press("Next puzzle")
    assert_numbers_line_up(player)
    player.press("Next puzzle")
    assert numbers(player) == []


def test_dark_mode_recolours_the_board_but_neither_pieces_nor_pearls(play):
    player = play([easy("sudoku", 4), easy("masyu", 5), puzzlecore.generate("iqlove", seed=1)])

    def fills(scheme, selector):
        player.page.emulate_media(color_scheme=scheme)
        return player.page.eval_on_selector_all(selector, "(all) => all.map((each) => getComputedStyle(each).fill)")

    try:
        player.page.emulate_media(color_scheme="dark")
        greys = sorted(Image.open(io.BytesIO(player.page.locator("#board").screenshot())).convert("L").tobytes())
        assert greys[len(greys) * 3 // 4] < 50
        assert set(fills("dark", "#board text")) == {"rgb(233, 233, 233)"}
        for selector in ("#board circle", ".tray path"):
            player.press("Next puzzle")
            assert fills("dark", selector) == fills("light", selector) != []
    finally:
        player.page.emulate_media(color_scheme="light")


def test_the_list_gives_keys_to_the_board_and_next_shows_no_answer(play):
    player = play([blank_sudoku(4), easy("hidato", 4), easy("hidato", 5), easy("zukei", 5)], answers=True)
    player.page.focus("#sheets")
    player.keys("ArrowDown", "2")
    assert (player.text("#place"), marks(player)) == ("1 / 4", {"0,0": "2"})
    assert player.page.evaluate("getComputedStyle(document.getElementById('stage')).outlineStyle") == "solid"
    player.page.focus("#sheets")
    assert player.text("option").endswith("started")
    player.page.select_option("#sheets", index=1)
    assert player.page.evaluate("document.activeElement.id") == "board"
    for tab in ("Explorer", "Answer"):
        player.press(tab, "Next puzzle")
        assert player.text("#tabs [aria-pressed=true]") == "Play"
