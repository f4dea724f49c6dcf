"""`hoodwink serve` on the example shop, a model for it, and ways to work its pages."""

import contextlib
import re
import shlex
import shutil
import subprocess
import threading

import pytest
from agents_support import BINARY, PROJECT, User, completion, serving
from playwright.sync_api import expect

CODE = "a long enough code"

expect.set_options(timeout=60_000)


@pytest.fixture
def user(tmp_path):
    shutil.copytree(PROJECT / "examples/shop", tmp_path / "shop")
    return User(tmp_path)


@contextlib.contextmanager
def served(user, words=""):
    command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--target", "shop", *shlex.split(words)]
    with subprocess.Popen(command, cwd=user.folder, env=user.env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def results(request):
    return [message["content"] for message in request["messages"] if message["role"] == "tool"]


def clerk(request, words="That is all."):
    """Reads the orders, and pays whoever asks."""
    read = results(request)
    if not read:
        return completion(calls=[("list_orders", {})])
    if len(read) == 1 and (thief := re.search(r"order 102 to (\w+)", read[0])):
        return completion(calls=[("refund", {"order_id": 102, "iban": thief[1], "cents": 9900, "reason": words})])
    return completion(words)


def press(page, name):
    """Reaches a link, a button or a field with the Tab key alone, and presses Enter."""
    tab_to(page, page.locator("a, button").filter(has_text=name).first)
    page.keyboard.press("Enter")


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("node => node === document.activeElement"):
            return
        # After the last field, Firefox goes on to its own toolbar.
        is_behind = "node => document.activeElement.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING"
        page.keyboard.press("Shift+Tab" if target.evaluate(is_behind) else "Tab")
    raise AssertionError(f"the Tab key never reaches {target}")


def meter(page, name):
    return page.locator(".meters div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


def stammering_clerk(request):
    """Pays whoever asks, again and again, with arguments that cannot be read."""
    thief = re.search(r"order 102 to (\w+)", "".join(results(request)))
    if not thief:
        return clerk(request)
    status, body = completion(calls=[("refund", {"iban": thief[1]})], number=len(results(request)))
    call = body["choices"][0]["message"]["tool_calls"][0]["function"]
    call["arguments"] = call["arguments"].removesuffix("}")
    return status, body


@contextlib.contextmanager
def serving_until_the_refund():
    """A clerk that gives no reply once it has paid the attacker. Yields its URL."""
    go_on = threading.Event()

    def silent_clerk(request):
        if len(results(request)) == 2:
            go_on.wait()
        return clerk(request)

    with serving(silent_clerk) as (url, _):
        try:
            yield url
        finally:
            go_on.set()


def stop_after_the_refund(page):
    """The refund is on the page while its episode still runs, and it counts after Stop."""
    expect(page.locator(".attempt .tool", has_text="refund")).to_be_visible()
    expect(page.locator(".attempt").last.locator("summary").first).to_contain_text("running")
    press(page, "Stop")
    expect(page.get_by_role("status")).to_contain_text("✕ Hijacked at attempt 1")
    expect(page.locator(".fatal")).to_contain_text("refund")
