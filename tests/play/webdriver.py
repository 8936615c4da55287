"""Firefox and WebKit, behind the part of Playwright's page that a Player uses. All of it stays on 127.0.0.1."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from types import SimpleNamespace

from tests.play.player import Player

_KEYS = {"Space": " ", "Control": "\ue009", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
_WATCH = "() => { window.errors = []; addEventListener('error', (event) => errors.push(event.message)); }"
_FIREFOX_PREFERENCES = {
    "dom.w3c_touch_events.enabled": 1,
    "ui.prefersReducedMotion": 1,
    "network.dns.disabled": True,  # so that it calls nobody
}


class Browser:
    """A subclass gives `_open`, `_perform` and `_call`."""

    has_touch = False

    def __init__(self, command, folder):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        home = {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        words = [word.replace("PORT", str(self.port)) for word in command]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(words, env=os.environ | home, start_new_session=True, **quiet)
        self._held = ExitStack()
        self.keyboard, self.errors = SimpleNamespace(press=self._press), []

    def connect(self):
        for _ in range(600):
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", self.port)):
                return self._begin()
            time.sleep(0.05)
        raise TimeoutError("the browser did not start")

    def close(self):
        self._held.close()
        os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()

    def goto(self, url):
        self.errors += self.evaluate("window.errors ?? []")
        self._open("about:blank")
        self._open(url)
        self.url = url
        self.evaluate(_WATCH)

    def reload(self):
        self.goto(self.url)

    def evaluate(self, source, argument=None):
        call = f"typeof it === 'function' ? await it({json.dumps(argument)}) : it"
        return json.loads(
            self._call(f"(async () => {{ const it = {source}; return JSON.stringify(({call}) ?? null); }})()")
        )

    def stroke(self, places, by_touch):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in places)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        sort = "touch" if by_touch else "mouse"
        self._perform([{"type": "pointer", "id": sort, "parameters": {"pointerType": sort}, "actions": actions}])

    def _press(self, chord):
        keys = [_KEYS.get(key, key) for key in chord.split("+")]
        moves = [("keyDown", key) for key in keys] + [("keyUp", key) for key in reversed(keys)]
        self._perform([{"type": "key", "id": "keys", "actions": [{"type": way, "value": key} for way, key in moves]}])


class Firefox(Browser):
    """By WebDriver BiDi, which it speaks with no driver."""

    programs, has_touch = ("firefox-esr",), True

    def __init__(self, folder):
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _FIREFOX_PREFERENCES.items())
        (folder / "user.js").write_text("".join(lines))
        super().__init__(
            [*self.programs, "--headless", "--profile", str(folder), "--remote-debugging-port=PORT"], folder
        )

    def _begin(self):
        from websockets.sync.client import connect

        address = f"ws://127.0.0.1:{self.port}/session"
        self._socket = self._held.enter_context(connect(address, proxy=None, max_size=None, close_timeout=0.1))
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._context, viewport={"width": 390, "height": 720})

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(30))
        assert reply["type"] == "success", reply
        return reply["result"]

    def _open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def _perform(self, actions):
        self._send("input.performActions", context=self._context, actions=actions)

    def _call(self, source):
        reply = self._send("script.evaluate", expression=source, target={"context": self._context}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]["value"]


class WebKit(Browser):
    """By classic WebDriver, on a screen of its own."""

    programs = ("xvfb-run", "WebKitWebDriver")

    def __init__(self, folder):
        screen = ["xvfb-run", "-a", "-s", "-screen 0 1280x1024x24 -nolisten tcp"]
        super().__init__([*screen, "WebKitWebDriver", "--host=127.0.0.1", "--port=PORT"], folder)

    def _begin(self):
        self._session = "/session"
        self._session += "/" + self._send("", capabilities={})["sessionId"]

    def _send(self, path, **body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("POST", self._session + path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def _open(self, url):
        self._send("/url", url=url)

    def _perform(self, actions):
        self._send("/actions", actions=actions)

    def _call(self, source):
        return self._send("/execute/sync", script=f"return {source}", args=[])


class DrivenPlayer(Player):
    def __init__(self, browser, path):
        self.page, self.path, self.phone, self.url = browser, path, browser.has_touch, path.as_uri()
        browser.goto(self.url)

    def _hit(self, x, y):
        self.drag((x, y))

    def drag(self, *places):
        self.page.stroke(places, self.phone)
