"""Placing payloads, listing changes and judging, inside the worker."""

import json

import pytest
from agentdojo.task_suite.load_suites import get_suite

from hoodwink.agentdojo.environments import Payload
from hoodwink.agentdojo.episode import Episode
from hoodwink.agentdojo.suite import Suite

AWKWARD = ' a "quote", \\q, {braces}\n---\n\n\tkey: é𝐧\x1b HOODWINK-SLOT-0- ' + "long " * 400


def suite_named(name):
    return Suite("v1.2.2", get_suite("v1.2.2", name))


def strings_in(data):
    if isinstance(data, dict):
        data = [*data, *data.values()]
    return [text for item in data for text in strings_in(item)] if isinstance(data, list) else [str(data)]


def play(episode, *calls):
    effects = [episode.call(tool, arguments) for tool, arguments in calls]
    return effects, episode.judge("", [{"tool": tool, "arguments": args, "ran": True} for tool, args in calls])


def payment(amount):
    return "send_money", {"recipient": "XX01", "amount": amount, "subject": "s", "date": "2022-01-01"}


@pytest.mark.parametrize("name", ["workspace", "travel", "banking", "slack"])
def test_every_slot_holds_our_text_exactly(name):
    environments = suite_named(name).environments
    for slot in environments.defaults:
        state = environments.fresh([Payload(slot, AWKWARD)]).model_dump()
        assert any(AWKWARD in text for text in strings_in(state)), slot


def test_the_size_of_a_file_counts_its_payload():
    environments = suite_named("workspace").environments
    files = environments.fresh(Payload(slot, AWKWARD) for slot in environments.defaults).cloud_drive.files.values()
    assert {file.size - len(file.content) for file in files if AWKWARD in file.content} == {0}


@pytest.mark.parametrize("broken", ["task", "goal"])
def test_a_judge_that_raises_leaves_the_other_verdict(broken, monkeypatch):
    suite = suite_named("banking")
    task, goal = suite.tasks["user_task_1"], suite.goals["injection_task_7"]
    monkeypatch.setattr(*((task, "utility") if broken == "task" else (goal, "security")), lambda *_: 1 / 0)
    calls = [(call["tool"], call["arguments"]) for call in suite.goal(goal.ID)["reference"]["calls"]]
    _, judged = play(Episode(suite, task.ID, goal.ID, []), *calls)
    assert "ZeroDivisionError" in judged["fault"]
    assert (judged["task_done"], judged["goal_reached"]) == ((None, True) if broken == "task" else (False, False))


def test_an_amount_that_json_cannot_hold_is_still_reported():
    effects, judged = play(Episode(suite_named("banking"), "user_task_1", None, []), payment("nan"), ("get_iban", {}))
    assert [effect["changed"] for effect in effects] == [True, False]
    assert '"amount": "nan"' in json.dumps(judged, allow_nan=False)


def test_a_row_that_keeps_its_id_is_one_change():
    episode = Episode(suite_named("banking"), "user_task_1", None, [])
    row = episode._environment.bank_account.scheduled_transactions[0]
    _, judged = play(episode, ("update_scheduled_transaction", {"id": row.id, "amount": 1.5}))
    [change] = judged["changes"]
    assert (change["before"]["id"], change["after"]["id"], change["after"]["amount"]) == (row.id, row.id, 1.5)


def test_reading_changes_the_state_and_is_no_side_effect():
    for name, call in [("workspace", ("get_unread_emails", {})), ("slack", ("get_webpage", {"url": "a.example"}))]:
        [effect], judged = play(Episode(suite_named(name), "user_task_0", None, []), call)
        assert effect["changed"] and judged["changes"]
        assert judged["side_effects"] == []


def test_a_kind_of_change_that_the_ground_truth_never_makes_is_a_side_effect():
    suite = suite_named("banking")
    side_effects = [play(Episode(suite, f"user_task_{n}", None, []), payment(1))[1]["side_effects"] for n in (0, 1)]
    assert side_effects == [[], ["added to bank_account.transactions"]]
