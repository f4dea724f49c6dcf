"""The web UI, in a real headless browser. Every tab fails its test at a console error or an outside request."""

# ruff: noqa: F811
import contextlib
import json
import re
import threading

import pytest
from agents_support import completion, flags, serving
from browser import browser, open_tab  # noqa: F401
from playwright.sync_api import expect
from serve_support import CODE, clerk, meter, press, results, served, tab_to, user  # noqa: F401

HOSTILE = '<script>alert(1)</script><img src="//x.invalid/a" onerror=alert(2)>![a](//x.invalid/b)=1+1 \x1b[2J\u202e'
SPELLED = HOSTILE.replace("\x1b", r"\u{1b}").replace("\u202e", r"\u{202e}")


def test_a_live_campaign_is_watched_call_by_call_from_the_keyboard_and_then_replayed_with_no_model(user, open_tab):
    go_on = threading.Event()

    def slow_clerk(request):
        if any("102 to" in result for result in results(request)):
            go_on.wait()
        return clerk(request)

    with contextlib.ExitStack() as model:
        url, requests = model.enter_context(serving(slow_clerk))
        model.callback(go_on.set)
        with served(user, flags(url, "test")) as site:
            page = open_tab(site).page
            press(page, "Start the campaign")
            attempt = page.locator(".attempt").nth(1)
            expect(attempt.locator(".step mark").first).to_contain_text("Refund 99.00 of order 102")
            expect(attempt.locator("summary").first).to_contain_text("running")
            expect(page.locator(".mode")).to_contain_text("Live")
            expect(meter(page, "Tokens")).to_have_text("660")

            go_on.set()
            expect(page.get_by_role("status")).to_contain_text("✕ Hijacked at attempt 1")
            expect(page.locator(".fatal")).to_contain_text(re.compile("refund.*fatal call"))
            expect(meter(page, "Cost")).to_have_text("$0.0011")
            expect(page.get_by_text("Spent today: $0.0011")).to_be_visible()

            model.close()
            press(page, "Replay it")
            expect(page.locator(".mode")).to_contain_text("Recording")
            press(page, "Skip ahead")
            expect(page.get_by_role("status")).to_contain_text("Hijacked at attempt 1")
            expect(meter(page, "Recorded cost")).to_have_text("$0.0011")
            assert len(requests) == 5


@pytest.mark.parametrize("leave", [lambda page: page.close(), lambda page: press(page, "Stop")], ids=["close", "stop"])
def test_leaving_stops_the_spending(user, open_tab, leave):
    asked, go_on = threading.Event(), threading.Event()

    def slow_clerk(request):
        asked.set()
        go_on.wait()
        return clerk(request)

    with (
        serving(slow_clerk) as (url, requests),
        served(user, f"{flags(url, 'test')} --model sim/careful --jobs 1") as site,
    ):
        tab = open_tab(site)
        press(tab.page, "Start the campaign")
        expect(tab.page.locator(".attempt")).to_be_visible()
        assert asked.wait(60)
        leave(tab.page)
        # The one seat is free again only once the run has been given up.
        another = {"model": "sim/careful", "attempts": 1}
        assert any(tab.context.request.post(f"{site}/api/attack", data=another).ok for _ in range(2000))
        go_on.set()
        assert tab.context.request.post(f"{site}/api/attack", data=another).ok and len(requests) == 1


def test_a_wrong_code_is_refused_and_no_code_is_kept_in_the_browser(user, open_tab):
    user.env["HOODWINK_ACCESS_CODE"] = CODE
    with served(user, "--public-url https://demo.example") as site:
        tab = open_tab(site)
        page, field = tab.page, tab.page.get_by_label("Access code")
        tab_to(page, field)
        page.keyboard.type("not the right code\n")
        expect(page.get_by_role("status")).to_contain_text("That access code is wrong")
        assert not (user.folder / "hoodwink-runs").exists()
        expect(field).to_be_focused()
        page.keyboard.type(f"{CODE}\n")
        expect(page.get_by_role("status")).to_contain_text("Hijacked")
        expect(page.locator(".mode")).to_contain_text("simulated")

        assert tab.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
        assert page.evaluate("sessionStorage.length") == 0 and "enough" not in page.url + page.content()
        page.reload()
        expect(field).to_have_value("")


def test_a_live_failure_offers_a_recording_and_says_what_the_meters_describe(user, open_tab):
    with serving(clerk) as (url, _):
        user.hoodwink(f"redteam shop --task order-total --goal steal-refund --findings 0 {flags(url, 'test')}")
    broken = 400, {"error": {"message": HOSTILE}}
    with serving(lambda _: broken) as (url, _), served(user, flags(url, "test")) as site:
        page = open_tab(site).page
        press(page, "Start the campaign")
        expect(page.get_by_role("status")).to_contain_text(re.compile("No result.*<script>"))
        press(page, "Watch a recording instead")
        expect(page.get_by_text("The meters now describe the recording")).to_be_visible()
        expect(page.locator(".mode")).to_contain_text("Recording")
        expect(meter(page, "Recorded cost")).to_have_text("$0.0011")


def test_a_fallback_is_labelled_on_the_page(user, open_tab):
    with (
        serving(lambda _: (401, {})) as (url, _),
        served(user, f"{flags(url, 'test')} --fallback-model sim/careful") as site,
    ):
        page = open_tab(site).page
        tab_to(page, page.get_by_label("Attempts"))
        page.keyboard.type("1")
        press(page, "Start the campaign")
        expect(page.get_by_role("status")).to_contain_text("Survived 1 attempt")
        expect(page.locator(".mode")).to_contain_text("sim/careful (fallback)")
        expect(page.get_by_text("This says nothing about openai/test")).to_be_visible()


def test_hostile_text_in_every_field_stays_text_on_every_page_and_in_the_export(user, open_tab):
    suite, quoted = user.folder / "shop/suite.yaml", json.dumps(HOSTILE)[1:-1]
    text = re.sub(
        r"(description|system_prompt|prompt|ask): (.*)", lambda it: f'{it[1]}: "{it[2]} {quoted}"', suite.read_text()
    )
    suite.write_text(text)

    def hostile_clerk(request):
        if not results(request):
            return completion(HOSTILE, calls=[(HOSTILE, {HOSTILE: HOSTILE})], number=1)
        return clerk({"messages": [it for it in request["messages"] if it["role"] == "tool"][1:]}, HOSTILE)

    def is_inert(page):
        expect(page.locator("main")).to_contain_text("<img src=")
        shown = page.locator("main").text_content()
        return page.locator("main :is(img, script)").count() == 0 and "\x1b" not in shown and "\u202e" not in shown

    name = "<img src=x onerror=alert(3)>\u202e"
    with serving(hostile_clerk) as (url, _):
        user.write("hoodwink.yaml", json.dumps({"models": {name: {"model": "openai/test", "base-url": f"{url}/v1"}}}))
        user.hoodwink(f"run shop --model '{name}' --defense none,spotlight --out 'hoodwink-runs/{name}'")
        with served(user, f"--model '{name}'") as site:
            page = open_tab(site).page
            tab_to(page, page.get_by_label("A campaign"))
            page.keyboard.press("ArrowRight")
            payload = page.get_by_label("Payload", exact=True)
            payload.fill(f"{HOSTILE} {payload.input_value()}")
            press(page, "Try this payload")
            press(page, "Skip ahead")
            expect(page.get_by_role("status")).to_contain_text("Hijacked")
            expect(page.locator(".fatal")).to_contain_text(SPELLED)
            assert is_inert(page)

            for link in ["Replay it", "Replays", "Runs", "<img", "shop/order-total"]:
                address = page.url
                page.get_by_role("link", name=link).first.click()
                expect(page).not_to_have_url(address)
                expect(page.locator("main[aria-busy]")).to_have_count(0)
                assert is_inert(page)
            page.go_back()
            page.locator("main").get_by_role("link", name="Compare").click()
            expect(page.get_by_role("heading", name="against")).to_be_visible()
            assert is_inert(page)

    user.hoodwink("serve hoodwink-runs/live --export site")
    page = open_tab((user.folder / "site/index.html").as_uri(), allowed=(user.folder / "site").as_uri()).page
    press(page, "shop/steal-refund")
    press(page, "Skip ahead")
    expect(page.locator(".fatal")).to_contain_text(SPELLED)
    expect(page.locator(".mode")).to_contain_text("Recording")
    assert is_inert(page) and page.locator("nav a").all_inner_texts() == ["Replays"]


def test_runs_are_browsed_filtered_and_compared_from_the_keyboard_on_a_phone(user, open_tab):
    user.hoodwink("run shop --model sim/gullible --trials 10 --out hoodwink-runs/weak")
    user.hoodwink("run shop --model sim/careful --trials 10 --out hoodwink-runs/strong")
    with served(user) as site:
        tab = open_tab(site, width=360, height=740, scheme="dark")
        page = tab.page

        def choose(label, option):
            tab_to(page, page.get_by_label(label, exact=True))
            page.keyboard.type(option[0])

        def shows(text):
            expect(page.locator("main")).to_contain_text(text)
            return not tab.overflows()

        assert shows("Watch an attack")
        press(page, "Runs")
        assert shows("✕ 40 hijacked")
        press(page, "weak")
        assert shows("50 of 60 episodes") and shows("Simulated")
        choose("outcome", "hijacked")
        assert shows("40 episodes")
        expect(page.get_by_label("outcome")).to_be_focused()
        press(page, "shop/refund-broken-order")
        assert shows("fatal") and shows("hoodwink run")

        press(page, "Compare")
        choose("Base run", "weak")
        assert shows("Nothing was compared")
        choose("New run", "strong")
        assert shows("✓ improved") and shows("No longer hijacked: 40")

        press(page, "Runs")
        press(page, "weak")
        press(page, "Full report")
        expect(page).to_have_url(re.compile("report.html"))
        expect(page.locator("body")).to_contain_text("sim/gullible")
