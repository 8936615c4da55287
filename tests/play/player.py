"""Plays a page as a person would: by clicks, taps and keys, at places on the screen."""

import json
import re
import time

from puzzlecore.core.scene import centre_of

FLICK_SECONDS = 0.008  # between one touch event and the next


def data_of(path):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', path.read_text(), re.DOTALL)[1])


def cell_of(slot):
    return tuple(map(float, slot.split(",")))


class Player:
    def __init__(self, page, path, phone):
        self.page, self.path, self.phone, self.url = page, path, phone, path.as_uri()
        self.errors, self.requests = [], []
        self._listeners = {
            "console": lambda message: self.errors.append(message.text),
            "pageerror": lambda error: self.errors.append(str(error)),
            "request": lambda request: self.requests.append(request.url),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)
        page.set_default_timeout(20_000)
        page.goto(self.url)

    def verdicts(self, play, boards):
        """For each set of marks, whether the page calls it done, and whether it finds a fault."""
        return self.page.evaluate(
            """([play, boards]) => {
                const { verdict } = modules.rules.referee(play);
                return boards.map((marks) => verdict(new Map(Object.entries(marks))))
                    .map(({ done, faults }) => [done, faults.length > 0]);
            }""",
            [play, boards],
        )

    def leave(self):
        self.page.evaluate("localStorage.clear()")
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    @property
    def data(self):
        """The first puzzle's main tab."""
        return data_of(self.path)["sheets"][0]["plays"][0]

    def _view(self):
        """The board's scale and place on the screen."""
        return self.page.evaluate(
            """() => {
                const board = document.getElementById("board");
                board.scrollIntoView({ block: "nearest" });
                const { a, e, f } = board.getScreenCTM();
                return [a, e, f];
            }"""
        )

    def on_screen(self, point, view=None):
        scale, left, top = view or self._view()
        return left + scale * point[0], top + scale * point[1]

    def _hit(self, x, y):
        (self.page.touchscreen.tap if self.phone else self.page.mouse.click)(x, y)

    def tap_point(self, point):
        self._hit(*self.on_screen(point))

    def tap(self, *cells):
        view = self._view()
        for cell in cells:
            self._hit(*self.on_screen(centre_of(cell), view))

    def touch(self, *events):
        """Each is a type and its points. They are stamped as one quick flick, however slow this machine is."""
        session = self.page.context.new_cdp_session(self.page)
        now = time.time()
        for age, (kind, points) in enumerate(events, -len(events)):
            stamp = now + age * FLICK_SECONDS
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": stamp})
        session.detach()

    def drag(self, *places):
        """Through these places on the screen."""
        if self.phone:
            first, *later = ([{"x": x, "y": y}] for x, y in places)
            self.touch(("touchStart", first), *[("touchMove", each) for each in later], ("touchEnd", []))
            return
        self.page.mouse.move(*places[0])
        self.page.mouse.down()
        for place in places[1:]:
            self.page.mouse.move(*place)
        self.page.mouse.up()

    def button(self, name):
        """Where the button with this name is on the screen."""
        return self.page.evaluate(
            """(name) => {
                const named = (each) => (each.getAttribute("aria-label") ?? each.textContent.trim()) === name;
                const button = [...document.querySelectorAll("button")].find((each) => named(each) && each.offsetWidth);
                button.scrollIntoView({ block: "nearest" });
                const box = button.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            name,
        )

    def press(self, *names):
        for name in names:
            self._hit(*self.button(name))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def reload(self):
        self.page.reload()

    def text(self, selector):
        return self.page.evaluate("(selector) => document.querySelector(selector).textContent", selector)

    def count(self, selector):
        return self.page.evaluate("(selector) => document.querySelectorAll(selector).length", selector)

    @property
    def message(self):
        return self.text("#message")

    @property
    def complains(self):
        return self.count("#message.wrong") == 1

    @property
    def solved(self):
        return self.page.evaluate("document.getElementById('finish').offsetHeight > 0")

    @property
    def drawing(self):
        """The board as it is drawn, less what only points at things."""
        return self.page.evaluate(
            """() => {
                const board = document.getElementById("board").cloneNode(true);
                const pointers = ".cursor, .focus, .because, .ring, .ghost, .misstep";
                for (const each of board.querySelectorAll(pointers)) each.remove();
                return board.innerHTML;
            }"""
        )

    @property
    def fits_the_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]

    def wait(self):
        """Until the page has done thinking. Gives what it says then."""
        return self.page.evaluate(
            """async () => {
                while (document.querySelector("#hint[aria-busy=true]")) await new Promise((go) => setTimeout(go, 10));
                return document.getElementById("message").textContent;
            }"""
        )

    def hint(self):
        self.keys("h")
        return self.wait()

    def finish_by_hints(self, most=400):
        """Gives what the hints said."""
        said = []
        while not self.solved:
            assert len(said) < most
            said.append(self.hint())
        return said

    def check_a_mistake(self, make):
        """`make()` is one wrong move. It is shown, survives a reload, and can be undone and redone."""
        before = self.drawing
        make()
        after = self.drawing
        assert self.complains
        assert after != before
        self.reload()
        assert (self.drawing, self.complains) == (after, True)
        self.press("Undo")
        assert (self.drawing, self.complains) == (before, False)
        self.press("Redo")
        assert self.drawing == after
        self.keys("Control+z")
        assert self.drawing == before
