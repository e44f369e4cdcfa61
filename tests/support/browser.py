"""Fixtures for a real browser: the Chromium on PATH, driven by Playwright.

A test that uses them needs a real `Server`, since the in-process club cannot run inside Playwright's event loop.
"""

import asyncio
import shutil
from contextlib import contextmanager

import pytest

# Browsers trust localhost, but not this name for the loopback address. So a page here behaves as it does on a LAN.
LAN_HOST = "lan.test"
FLAGS = ["--disable-gpu", "--disable-quic", "--no-proxy-server", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"]
_LOOP = pytest.StashKey()


def _chromium():
    found = map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"])
    return next(filter(None, found), None)


@contextmanager
def browser_tab(**options):
    """Open a page in a browser of its own, for a script that is not a test."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=_chromium(), args=FLAGS).new_page(**options)


@pytest.fixture(scope="session")
def playwright(pytestconfig):
    from playwright.sync_api import sync_playwright

    driver = sync_playwright().start()
    loop = pytestconfig.stash[_LOOP] = asyncio.get_running_loop()
    yield driver
    asyncio._set_running_loop(loop)
    driver.stop()


@pytest.fixture(scope="session")
def browser(playwright, pytestconfig):
    path = _chromium()
    if path is None:
        pytest.skip("Chromium is not installed")
    browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
    yield browser
    asyncio._set_running_loop(pytestconfig.stash[_LOOP])
    browser.close()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Playwright needs its event loop marked as running, which would stop other tests from running their own."""
    asyncio._set_running_loop(item.config.stash.get(_LOOP, None) if "playwright" in item.fixturenames else None)


@pytest.fixture
def new_page(browser):
    """Open pages, each in a context of its own. An uncaught error in any of them fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
