"""A real headless browser, in which a page may reach nothing but its own origin.

It is Chromium, unless scripts/test-browsers asks for Firefox.
"""

import contextlib
import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

IS_FIREFOX = os.environ.get("HOODWINK_BROWSER") == "firefox"

SERVER_IS_GONE = re.compile(r"net::ERR_(CONNECTION_REFUSED|CONNECTION_RESET|EMPTY_RESPONSE)$|status of 502")

# scripts/test looks for the same ones.
PROGRAMS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]

# Playwright turns off most of Chromium's own traffic. With no name to resolve, the rest has nowhere to go.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost",
]
QUIET_FIREFOX = {
    "network.dns.forceResolve": "127.0.0.1",
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    "dom.push.connection.enabled": False,
}


def find_program(names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"these tests need {names[0]} on the PATH"
    return program


@contextlib.contextmanager
def launched():
    with sync_playwright() as playwright:
        if IS_FIREFOX:
            # This channel drives Mozilla's own builds, over WebDriver BiDi.
            program = find_program(["firefox", "firefox-esr"])
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=QUIET_FIREFOX
            )
        else:
            yield playwright.chromium.launch(executable_path=find_program(PROGRAMS), args=QUIET)


class Tab:
    """`problems` gathers console errors, uncaught errors, dialogs, and requests for anything but `allowed`."""

    def __init__(self, browser, width=1280, height=800, scheme="light", allowed="", **options):
        self.allowed, self.problems = allowed, []
        self.context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=scheme, **options)
        self.context.route(lambda url: not self.allows(url), self.refuse)
        self.page = self.context.new_page()
        self.page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("dialog", lambda dialog: (self.problems.append(f"dialog: {dialog.message}"), dialog.dismiss()))

    def allows(self, url):
        return url == self.allowed or url.startswith(self.allowed + "/")

    def refuse(self, route):
        self.problems.append(f"request: {route.request.url}")
        route.abort()

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture(scope="module")
def browser():
    with launched() as running:
        yield running


@pytest.fixture
def open_tab(browser):
    """Opens a file, or a page of a server. The test fails if a tab is left with problems."""
    tabs = []

    def open_tab(url, **options):
        own = url.split("#")[0] if url.startswith("file:") else "/".join(url.split("/")[:3])
        tabs.append(Tab(browser, **{"allowed": own, **options}))
        tabs[-1].page.goto(url)
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    # A test ends its server while its tabs are still open, and may be asking it something.
    problems = [problem for tab in tabs for problem in tab.problems if not SERVER_IS_GONE.search(problem)]
    assert not problems, problems
