import os
import shutil

import pytest

import puzzlecore
from tests.play.player import Player

DESKTOP = {"viewport": {"width": 900, "height": 640}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"]


def missing(what):
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"the browser tests need {what}, and may not be skipped in CI")
    pytest.skip(f"the browser tests need {what}")


@pytest.fixture(scope="package")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing('Playwright: pip install ".[browser]"')
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        missing("chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def tabs(browser):
    """One tab for each screen, opened when it is first wanted, since a new one costs more than a test."""
    return {}


@pytest.fixture
def play(browser, tabs, tmp_path):
    """Saves puzzles, or takes a page's path, and opens the page. Afterwards, nothing may have gone wrong in it."""
    players = []

    def start(items, *, phone=False, **options):
        path = items if isinstance(items, os.PathLike) else tmp_path / f"page{len(players)}.html"
        if path is not items:
            puzzlecore.save(items, path, **options)
        if phone not in tabs:
            tabs[phone] = browser.new_context(**(PHONE if phone else DESKTOP), reduced_motion="reduce").new_page()
        if players:
            players[-1].leave()
        players.append(Player(tabs[phone], path, phone))
        return players[-1]

    yield start
    if players:
        players[-1].leave()
    for player in players:
        assert player.errors == []
        assert set(player.requests) == {player.url}
