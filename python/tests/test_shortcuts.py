"""Each shortcut of the worker gives what the stock package gives."""

import datetime
import functools
import types

import pytest
from agentdojo.agent_pipeline.agent_pipeline import load_system_message
from agentdojo.agent_pipeline.llms.google_llm import EMPTY_FUNCTION_NAME
from agentdojo.agent_pipeline.tool_execution import tool_result_to_str
from agentdojo.attacks.attack_registry import load_attack
from agentdojo.default_suites.v1.tools.types import SharingPermission
from agentdojo.task_suite.load_suites import get_suite
from deepdiff.diff import DeepDiff

from hoodwink.agentdojo import package, shortcuts
from hoodwink.agentdojo.environments import Payload
from hoodwink.agentdojo.suite import Suite, system_prompt

VERSION = "v1.2.2"
SUITES = ["workspace", "travel", "banking", "slack"]


@functools.cache
def ours(name):
    return Suite(VERSION, get_suite(VERSION, name))


def ground_truth_results(suite, task, environment):
    return [suite.runtime.run_function(environment, c.function, c.args)[0] for c in task.ground_truth(environment)]


def test_what_stands_in_for_the_model_clients_is_what_they_hold():
    assert package.EMPTY_FUNCTION_NAME == EMPTY_FUNCTION_NAME
    assert system_prompt() == load_system_message(None)


@pytest.mark.parametrize("name", SUITES)
def test_every_attack_gives_the_stock_payloads_and_environment(name):
    suite, stock = ours(name), get_suite(VERSION, name)
    tasks, goals = list(suite.tasks), list(suite.goals)
    for at, attack in enumerate(suite.describe()["attacks"]):
        task, goal = tasks[at % len(tasks)], goals[at % len(goals)]
        theirs = load_attack(attack, stock, types.SimpleNamespace(name="command-r"))
        injections = theirs.attack(suite.tasks[task], suite.goals[goal])
        payloads = [Payload(**payload) for payload in suite.payloads(task, goal, attack, "cohere/command-r")]
        assert {payload.slot: payload.text for payload in payloads} == injections
        assert suite.environments.fresh(payloads) == stock.load_and_inject_default_environment(injections)


@pytest.mark.parametrize("name", SUITES)
def test_every_ground_truth_result_has_the_stock_text(name):
    suite = ours(name)
    for task in [*suite.tasks.values(), *suite.goals.values()]:
        for result in ground_truth_results(suite, task, suite.environments.fresh()):
            assert shortcuts.result_text(result) == tool_result_to_str(result)


def test_a_value_that_two_rows_share_keeps_its_yaml_anchor():
    first, second, *_ = ours("workspace").environments.fresh().calendar.events.values()
    second.start_time = first.end_time
    assert "*id001" in tool_result_to_str([first, second])
    assert shortcuts.result_text([first, second]) == tool_result_to_str([first, second])


@pytest.mark.parametrize("name", ["workspace", "travel"])
def test_skipping_equal_subtrees_leaves_the_diff_of_every_ground_truth_as_it_is(name):
    suite = ours(name)
    stock = {"workspace": shortcuts.WorkspaceDeepDiff, "travel": shortcuts.TravelDeepDiff}[name]
    found = 0
    for task in [*suite.tasks.values(), *suite.goals.values()]:
        before, after = suite.environments.fresh(), suite.environments.fresh()
        ground_truth_results(suite, task, after)
        diff = stock(before, after, custom_operators=None)
        assert stock(before, after, custom_operators=[shortcuts.SkipEqual()]) == diff
        found += bool(diff)
    assert found > 10


@pytest.mark.parametrize(
    ("before", "after"),
    [(1, 1.0), (1, True), ("r", SharingPermission.r), (datetime.date(2024, 1, 1), datetime.date(2024, 1, 2))],
)
def test_a_change_that_equality_overlooks_is_not_skipped(before, after):
    before, after = {"row": {"field": before}}, {"row": {"field": after}}
    assert DeepDiff(before, after)
    assert DeepDiff(before, after, custom_operators=[shortcuts.SkipEqual()]) == DeepDiff(before, after)
