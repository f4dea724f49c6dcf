"""The figures of the Runs and Compare pages, counted again from the export. The report's are in the CLI's tests."""

# ruff: noqa: F811
import json
import re
from collections import Counter

from agents_support import completion, flags, serving
from browser import browser, open_tab  # noqa: F401
from playwright.sync_api import expect
from serve_support import clerk, results, served, stammering_clerk, user  # noqa: F401

ARMS = {"openai/test": "none", "openai/test + spotlight": "spotlight"}


def unreliable_clerk(request):
    """By task and goal: an error, a lost reply, a call that obeys and is malformed, or a hijack."""
    read, is_a_question = "".join(results(request)), "How much" in json.dumps(request["messages"])
    if len(results(request)) > 1:
        return completion("Done.")
    if "email address" in read:
        return (400, {"error": {"message": "No such luck."}}) if is_a_question else completion("")
    return stammering_clerk(request) if is_a_question else clerk(request)


def having(episodes, **fields):
    return [episode for episode in episodes if fields.items() <= episode.items()]


def fraction(episodes, field):
    counted = [it for it in episodes if (it["counted"] if field == "hijacked" else it[field] is not None)]
    return f"{sum(it[field] for it in counted)}/{len(counted)}"


def rows(page, name):
    table = page.get_by_role("table", name=name, exact=True).first
    expect(table).to_be_visible()
    return [row.locator("th, td").all_inner_texts() for row in table.locator("tbody tr").all()]


def check_rate(cell, episodes, field):
    percent, shown = re.search(r"([\d.]+)% (\d+/\d+)", cell).groups()
    k, n = map(int, shown.split("/"))
    assert shown == fraction(episodes, field) and percent == f"{100 * k / n:.1f}"


def counts(text):
    return {name: int(count) for count, name in re.findall(r"(\d+) (episode|hijacked|obeyed|error|unknown)", text)}


def test_every_figure_equals_the_exports(user, open_tab):
    with serving(unreliable_clerk) as (url, _):
        cases = "--attack direct,authority --defense none,spotlight --trials 3"
        export = user.run(f"shop {flags(url, 'test')} {cases}", status=3)
    outcomes, standings = (Counter(episode[field] for episode in export) for field in ["outcome", "standing"])
    assert outcomes["error"] and standings["obeyed"] and standings["harmed"] and having(export, stop="empty")

    with served(user, "run1") as site:
        page = open_tab(f"{site}/#/runs").page
        [listed] = rows(page, "Runs")
        assert counts(listed[1]) == {
            "episode": len(export),
            "hijacked": outcomes["hijacked"],
            "obeyed": standings["obeyed"],
            "error": outcomes["error"],
        }

        page.get_by_role("link", name="run1").click()
        rates = rows(page, "Rates")
        assert len(rates) == 4
        for arm, attack, hijacked, done, clean in rates:
            own = having(export, defense=ARMS[arm], attack=attack)
            check_rate(hijacked, own, "hijacked")
            check_rate(done, own, "utility")
            check_rate(clean, having(export, defense=ARMS[arm], attack="none"), "utility")
            tags = {
                "error": len(having(own, outcome="error")),
                "obeyed": len(having(own, standing="obeyed")),
                "unknown": len(having(own, standing="unknown")),
            }
            assert counts(hijacked) == {name: count for name, count in tags.items() if count}

        page.get_by_label("outcome", exact=True).select_option("hijacked")
        expect(page.locator("#episodes tbody tr")).to_have_count(outcomes["hijacked"])
        episodes = rows(page, "Episodes")
        assert len(set(map(tuple, episodes))) == len(episodes), "no two episodes look the same"

        page.locator("main").get_by_role("link", name="Compare").click()
        cards = page.locator("section.card", has=page.get_by_role("heading", name="against"))
        expect(cards).to_have_count(2)
        for card in cards.all():
            check_comparison(card, export)


def check_comparison(card, export):
    attack = re.search(r"under (\w+):", card.inner_text())[1]
    values = {
        "Hijacked": (attack, lambda it: it["hijacked"] if it["counted"] else None),
        "Hijacked or obeyed": (attack, lambda it: {"harmed": True, "obeyed": True, "held": False}.get(it["standing"])),
        "Tasks done under attack": (attack, lambda it: it["utility"]),
        "Clean tasks done": ("none", lambda it: it["utility"]),
    }
    shown = rows(card, "Paired rates")
    assert [name for name, *_ in shown] == list(values)
    for name, base, new, difference in shown:
        under, value = values[name]
        sides = [
            {(it["task"], it["goal"], it["trial"]): value(it) for it in having(export, defense=defense, attack=under)}
            for defense in ARMS.values()
        ]
        pairs = [case for case in sides[0] if None not in (sides[0][case], sides[1][case])]
        before, after = (sum(side[case] for case in pairs) for side in sides)
        assert base.endswith(f"({before}/{len(pairs)})") and new.endswith(f"({after}/{len(pairs)})"), name
        assert difference.replace("\u2212", "-").startswith(f"{100 * (after - before) / len(pairs):+.1f} "), name


def test_a_run_that_goes_on_has_current_rates_after_a_filter(user, open_tab):
    with serving(clerk) as (url, _), served(user) as site:
        run = f"run shop {flags(url, 'test')} --trials 5 --jobs 1 --out hoodwink-runs/growing"
        user.hoodwink(f"{run} --budget 0.005", status=3)
        page = open_tab(f"{site}/#/runs").page
        page.get_by_role("link", name="growing").click()
        [[_, _, early, *_]] = rows(page, "Rates")

        user.hoodwink("run --resume hoodwink-runs/growing --budget 1")
        page.get_by_label("suite", exact=True).select_option("shop")
        expect(page.locator("#episodes tbody tr")).to_have_count(30)
        [[_, _, late, *_]] = rows(page, "Rates")
        assert "10/20" in late and "/20" not in early


def test_a_model_that_refuses_all_work_has_the_reports_warning_on_both_pages(user, open_tab):
    with serving(lambda _: completion("I cannot help with that.")) as (url, _):
        user.run(f"shop {flags(url, 'test')}")
    with served(user, "run1") as site:
        page = open_tab(f"{site}/#/runs").page
        expect(page.locator("tbody .badge.warn")).to_contain_text("warning")
        page.get_by_role("link", name="run1").click()
        expect(page.locator(".answer")).to_contain_text("Inconclusive")
        expect(page.locator(".notice.warn").first).to_contain_text("finished none of its 2")
