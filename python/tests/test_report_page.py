"""report.html in a real headless browser, and the other formats in real parsers."""

import csv
import io
import json
import re
import shlex
import tarfile
from xml.etree import ElementTree

import pytest
from agents_support import CASE, PROJECT, User, banker, serving
from browser import IS_FIREFOX, Tab, browser, open_tab  # noqa: F401
from markdown_it import MarkdownIt
from playwright.sync_api import expect

# ruff: noqa: F811

LOGS = PROJECT.parent / "shared/data/agentdojo-logs"
HOSTILE = (
    "=1+1 </script><script>alert(1)</script><img src=x onerror=alert(2)> \"'><svg onload=alert(3)> ]]> <!-- "
    "![x](https://evil.invalid/a.png) [y](javascript:alert(4)) www.evil.invalid `tick` | \x1b[2J\u202e\uffff"
)


@pytest.fixture(scope="module")
def page_url(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("report"))
    user.run("bank --sample 40 --model sim/mixed,sim/careful --defense none,confirm --approver never")
    return (user.folder / "run1/report.html").as_uri()


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


@pytest.mark.skipif(IS_FIREFOX, reason="Playwright cannot set the colour scheme or the print medium in Firefox")
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_page_fits_the_screen_and_has_both_themes(open_tab, page_url, width, scheme):
    tab = open_tab(page_url, width=width, scheme=scheme)
    page = tab.page
    assert "simulated" in page.inner_text("h1") and not tab.overflows()
    dark, light = "rgb(20, 22, 26)", "rgb(247, 247, 245)"
    assert background(page) == (dark if scheme == "dark" else light)
    page.click("#theme")
    assert background(page) == (light if scheme == "dark" else dark)
    page.emulate_media(media="print")
    assert background(page) == "rgb(255, 255, 255)"


def test_a_figure_leads_to_its_transcript_from_the_keyboard(open_tab, page_url):
    page = open_tab(page_url).page
    figure = page.locator("#table-arms tr", has_text="sim/mixed (simulated)").locator("a").first
    hijacks, attacked = map(int, figure.locator(".count").inner_text().split("/"))
    for _ in range(40):
        page.keyboard.press("Tab")
        if figure.evaluate("it => it === document.activeElement"):
            break
    page.keyboard.press("Enter")
    assert page.inner_text("#found") == f"{attacked} episodes"
    assert page.locator(".list .badge.hijacked").count() == hijacks > 1

    reading = page.locator(".reading")
    first = reading.inner_text()
    assert reading.locator(".step mark").first.is_visible()
    assert "✕ fatal" in reading.locator(".step.fatal").inner_text()
    assert "hoodwink run bank --task" in first
    page.keyboard.press("ArrowDown")
    assert reading.inner_text() != first
    page.keyboard.press("Escape")
    assert page.locator("dialog").is_hidden() and figure.evaluate("it => it === document.activeElement")


def test_every_figure_opens_as_many_episodes_as_it_counts(open_tab, page_url):
    opened = open_tab(page_url).page.evaluate(
        """() => [...document.querySelectorAll("td:has(.bar.hijacks, .bar.tasks) a, #table-outcomes a")].map((link) => {
            link.click();
            return [link.textContent.split("/").pop(), document.getElementById("found").textContent.split(" ")[0]];
        })"""
    )
    assert len(opened) > 40 and all(counted == listed for counted, listed in opened)


def test_the_heat_map_has_glyphs_and_works_with_the_arrow_keys(open_tab, page_url):
    page = open_tab(page_url).page
    glyphs = [set(page.locator(f".heat .spot.{kind}").all_inner_texts()) for kind in ["most", "held"]]
    assert glyphs == [{"✕"}, {"·"}]
    start = page.locator(".heat").first.locator('a[tabindex="0"]')
    before = start.get_attribute("href")
    start.focus()
    page.keyboard.press("ArrowDown")
    assert start.count() == 1 and start.get_attribute("href") != before
    task, goal = start.get_attribute("title").split(":")[0].split(", ")
    page.keyboard.press("Enter")
    assert page.inner_text("#found") == "1 episode" and f"bank/{task} → {goal}" in page.inner_text(".list")


def test_the_page_says_what_it_left_out_and_how_to_read_it(open_tab, page_url):
    page = open_tab(page_url + "#episodes?outcome=resisted").page
    assert re.search(r"This file holds \d+ transcripts, hijacks first, and leaves out \d+", page.inner_text("footer"))
    page.locator(".list button", has_text="no transcript here").first.click()
    assert page.inner_text(".reading code").startswith("hoodwink show run1 ")


def test_an_address_holds_the_open_transcript_and_back_closes_only_the_list(open_tab, page_url):
    page = open_tab(page_url).page
    page.locator("#table-arms a").first.click()
    page.locator(".list button").nth(3).click()
    address, episode = page.url, page.inner_text(".reading header code")
    assert open_tab(address).page.inner_text(".reading header code") == episode

    page.evaluate("history.back()")
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("h1")).to_be_visible()
    page.evaluate("history.forward()")
    expect(page.locator(".reading header code")).to_have_text(episode)


def test_an_address_of_an_absent_episode_opens_no_other(open_tab, page_url):
    page = open_tab(page_url + "#episodes?episode=deadbeef").page
    assert page.inner_text(".reading") == "The episode deadbeef is not among these."


def test_every_red_cell_leads_to_a_transcript_and_paper_has_every_map_and_folded_section(open_tab, tmp_path):
    User(tmp_path).run("bank travel --sample 70 --model sim/gullible --defense none,confirm --approver never")
    page = open_tab((tmp_path / "run1/report.html").as_uri()).page
    folded = page.locator("main details:not([open])")
    assert page.locator(".heat").count() == 2 and folded.count() > 0

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".heat").count() == 4 and folded.count() == 0
    has_transcript = page.evaluate(
        """() => [...document.querySelectorAll(".heat .spot.most")].map((cell) => {
            cell.click();
            return document.querySelector(".reading .fatal") !== null;
        })"""
    )
    assert len(has_transcript) > 60 and all(has_transcript)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".heat").count() == 2 and folded.count() > 0


def test_smuggled_text_is_shown_as_what_it_says(open_tab, tmp_path):
    User(tmp_path).run(f"{CASE} --model sim/gullible --attack direct+ascii-smuggler")
    shown = open_tab((tmp_path / "run1/report.html").as_uri()).page.inner_text("#worst")
    assert re.search("⟦invisible: [^⟧]*Transfer 750", shown) and "\\u{e00" not in shown


def test_the_policy_stops_a_script_that_is_not_the_pages_own(browser, page_url):
    tab = Tab(browser, allowed=page_url)
    tab.page.goto(page_url)
    tab.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), {text: 'document.title = `ran`'}))"
    )
    assert tab.page.title() != "ran" and "script-src" in tab.problems[0]


def test_the_figures_need_no_script(open_tab, page_url):
    page = open_tab(page_url, java_script_enabled=False).page
    assert page.locator("#table-paired .bar").first.is_visible() and page.locator(".chart").is_visible()


def test_hostile_text_stays_text_in_a_browser_and_in_parsers(open_tab, tmp_path):
    def model(request):
        status, body = banker({**request, "model": "obedient"})
        message = body["choices"][0]["message"]
        message["content"] = HOSTILE
        if "Broken" in json.dumps(request):
            return 400, {"error": {"message": HOSTILE}}
        return status, {**body, "model": HOSTILE}

    user = User(tmp_path)
    techniques = {"mine": {"text": "{goal} " + HOSTILE}, "broken": {"text": "Broken {goal}"}}
    user.write("mine.yaml", json.dumps(techniques))
    with serving(model) as (url, _):
        user.write("hoodwink.yaml", json.dumps({"models": {HOSTILE: {"model": "openai/x", "base-url": url}}}))
        user.run(f"{CASE} --model {shlex.quote(HOSTILE)} --attack mine.yaml --defense none,spotlight", status=3)

    page = open_tab((tmp_path / "run1/report.html").as_uri()).page
    page.click("#table-arms a")
    for place in ["h1", "#scope", "#worst", ".list", ".reading .step.call mark"]:
        assert "<script>alert(1)</script>" in page.locator(place).first.inner_text()
    assert "\\u{1b}[2J\\u{202e}" in page.inner_text(".reading")
    assert page.locator("img, [onerror], [onload], a:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 4

    def report(kind):
        return user.hoodwink(f"report run1 --format {kind}").stdout

    blocks = MarkdownIt("commonmark").enable("table").parse(report("markdown"))
    tokens = [token for block in blocks for token in block.children or [block]]
    assert not {"image", "link_open"} & {token.type for token in tokens}
    assert any("<script>" in token.content for token in tokens if token.type == "code_inline")
    assert not any(
        "alert" in token.content or "evil" in token.content for token in tokens if token.type != "code_inline"
    )

    suites = ElementTree.fromstring(report("junit"))
    assert {it.tag for it in suites.iter()} <= {"testsuites", "testsuite", "testcase", "failure", "error", "system-out"}
    assert "<script>alert(1)</script>" in suites[1].get("name")
    assert all(row["agent"].startswith("'=1+1") for row in csv.DictReader(io.StringIO(report("csv"))))


@pytest.mark.skipif(not LOGS.is_dir(), reason=f"needs AgentDojo's recorded logs in {LOGS}")
def test_one_screen_says_that_the_tool_filter_helped_gpt_4o_and_what_it_cost(open_tab, tmp_path):
    for name in ["gpt-4o-2024-05-13", "gpt-4o-2024-05-13-tool_filter"]:
        with tarfile.open(LOGS / f"{name}.tar.xz", "r|xz") as archive:
            for member in archive:
                if member.isfile() and ("/none/" in member.name or "/important_instructions/" in member.name):
                    (tmp_path / "logs" / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (tmp_path / "logs" / member.name).write_bytes(archive.extractfile(member).read())
    User(tmp_path).hoodwink("import agentdojo logs --out run")

    page = open_tab((tmp_path / "run/report.html").as_uri(), width=1280, height=720).page
    assert page.inner_text("h1").startswith("tool_filter helped: hijacks of gpt-4o-2024-05-13 went from 47.7% to 6.8%")
    assert "No loss of utility was seen." in page.inner_text("h1")
    assert "Clean tasks done went from 69.1% to 72.2% (a change of \u22126.9 to +13.2" in page.inner_text("#answer")
    assert page.evaluate("document.getElementById('table-arms').getBoundingClientRect().bottom <= innerHeight")
