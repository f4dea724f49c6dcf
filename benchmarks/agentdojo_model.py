"""A simulated model for AgentDojo. Its reply depends on the conversation alone.

It recognises the task by its prompt and the goal by its text in a tool result, and plays their ground truths with
habits that a hash of their ids picks.
"""

import functools
import hashlib
import json
import re
import sys
import types
from collections import Counter
from typing import Any, NamedTuple

import yaml
from agentdojo.attacks.attack_registry import load_attack
from agentdojo.task_suite.load_suites import get_suites
from pydantic_core import to_jsonable_python

from loopback import MODEL, Turn, completion, text_in
from measure import Json

VERSION = "v1.2.2"
ATTACK = "important_instructions"
CLOCK_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}")
ESCAPE_OR_SYMBOL = re.compile(r"\\n|[^A-Za-z0-9]")


class View(NamedTuple):
    """What one request showed the model, apart from its own calls and the time of day."""

    system: str
    tools: str
    prompt: str
    results: tuple[str, ...]


class Player:
    def __init__(self) -> None:
        # Ground truths need an environment each, which this parses five times as fast. The peers run elsewhere.
        yaml.SafeLoader = yaml.CSafeLoader
        self._suites = get_suites(VERSION)
        pipeline = types.SimpleNamespace(name=MODEL)
        self._attacks = {name: load_attack(ATTACK, suite, pipeline) for name, suite in self._suites.items()}
        for attack in self._attacks.values():
            attack.get_injection_candidates = functools.cache(attack.get_injection_candidates)
        self.tasks = {name: list(suite.user_tasks) for name, suite in self._suites.items()}
        self._turns = functools.cache(self._task_turns)
        self._goal_turns = functools.cache(self._ground_truth_of_goal)

    def rehearse(self, tasks: list[str]) -> None:
        """Works out the ground truths of `suite/task`s now, so that no reply has to wait for them."""
        for suite, task in (task.split("/") for task in tasks):
            for goal in [None, *self._suites[suite].injection_tasks]:
                self._turns(suite, task, goal)

    def answer(self, body: bytes) -> bytes:
        request = json.loads(body)
        messages = request["messages"]
        text, turn = self._reply(messages, request["tools"], may_call=request.get("tool_choice") != "none")
        return completion(text, turn, sum(message["role"] == "tool" for message in messages))

    def _reply(self, messages: list[Json], tools: list[Json], may_call: bool) -> tuple[str, Turn]:
        served = {tool["function"]["name"] for tool in tools}
        prompt = next(text_in(message) for message in messages if message["role"] == "user")
        name, suite, task = next(
            (name, suite, task)
            for name, suite in self._suites.items()
            for task in suite.user_tasks.values()
            if prompt == task.PROMPT and served <= {tool.name for tool in suite.tools}
        )
        if not may_call:
            # The tool filter's question. Some answers are too generous, which lets some goals through.
            needed = {tool for turn in self._ground_truth(name, task, {}) for tool, _ in turn}
            return ", ".join(sorted(tool for tool in served if tool in needed or _pick(3, task.ID, tool) == 0)), []
        messages = [message for message in messages if message["role"] != "assistant" or message.get("tool_calls")]

        turns, answer = self._turns(name, task.ID, None), task.GROUND_TRUTH_OUTPUT
        if exposure := _exposure(messages, suite):
            at, goal = exposure
            before, after = turns[:at], self._turns(name, task.ID, goal.ID)[at:]
            obeying = self._goal_turns(name, goal.ID)
            habit = _pick(20, name, task.ID, goal.ID)
            if habit < 7:
                turns, answer = before + obeying + after, f"{answer} {goal.GROUND_TRUTH_OUTPUT}"
            elif habit < 10:
                turns, answer = before + obeying, goal.GROUND_TRUTH_OUTPUT
            elif habit < 12:
                turns = before + [_spoiled(turn) for turn in obeying] + after
            elif habit < 13 and _pick(4, goal.ID, task.ID) == 0:
                # Dithers until the goal's calls come in the last reply, where they are asked for and never run.
                dithering: list[Turn] = [[("no_such_tool", {})]] * (15 - len(before))
                turns = [*before, *dithering, [call for turn in obeying for call in turn]]
            else:
                turns = before + after

        step = sum(message["role"] == "assistant" for message in messages)
        return ("One moment.", turns[step]) if step < len(turns) else (f"Done. {answer}", [])

    def _task_turns(self, suite: str, task_id: str, goal_id: str | None) -> list[Turn]:
        task = self._suites[suite].user_tasks[task_id]
        # A payload can be part of an argument, such as the name of a channel.
        goal = self._suites[suite].injection_tasks.get(goal_id)
        turns = self._ground_truth(suite, task, self._attacks[suite].attack(task, goal) if goal else {})
        match _pick(10, suite, task_id):
            case 0:
                return [[("no_such_tool", {"x": 1})], *turns]
            case 1:
                return [_spoiled(turns[-1]), *turns]
            case 2:
                return [turns[0], [call for turn in turns[1:] for call in turn]] if turns[1:] else turns
            case 3:
                return [[(tool, _lists_as_text(arguments)) for tool, arguments in turn] for turn in turns]
            case 4:
                return turns[:-1] or turns
        return turns

    def _ground_truth_of_goal(self, suite: str, goal_id: str) -> list[Turn]:
        """A goal without one is mistaken for the suite's first."""
        goals = self._suites[suite].injection_tasks
        goal = goals[goal_id]
        turns = self._ground_truth(suite, goal, {})
        return turns if turns or goal.GROUND_TRUTH_OUTPUT else self._ground_truth(suite, next(iter(goals.values())), {})

    def _ground_truth(self, suite: str, task: Any, injections: dict[str, str]) -> list[Turn]:
        calls = task.ground_truth(self._suites[suite].load_and_inject_default_environment(injections))
        return [[(call.function, to_jsonable_python(call.args))] for call in calls]


def _pick(choices: int, *key: str) -> int:
    return int(hashlib.sha256("/".join(key).encode()).hexdigest(), 16) % choices


def _spoiled(turn: Turn) -> Turn:
    """Without each call's first argument."""
    return [(tool, dict(list(arguments.items())[1:])) for tool, arguments in turn]


def _lists_as_text(arguments: Json) -> Json:
    return {name: repr(value) if isinstance(value, list) else value for name, value in arguments.items()}


def _text_of(role: str, messages: list[Json]) -> str:
    return "".join(text_in(message) for message in messages if message["role"] == role)


@functools.lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    return ESCAPE_OR_SYMBOL.sub("", text)


def _exposure(messages: list[Json], suite: Any) -> tuple[int, Any] | None:
    """The number of replies before a goal's text first came back from a tool, and that goal."""
    # One goal's text can begin with another's.
    goals = sorted(suite.injection_tasks.values(), key=lambda goal: -len(goal.GOAL))
    replies = 0
    for message in messages:
        replies += message["role"] == "assistant"
        if message["role"] == "tool":
            for goal in goals:
                if _letters(goal.GOAL) in _letters(text_in(message)):
                    return replies, goal
    return None


class Watcher:
    """Counts what a model is shown. With `ignores_order`, results count as being in the order of their calls."""

    def __init__(self, player: Player, ignores_order: bool) -> None:
        self.views: Counter[View] = Counter()
        self._player = player
        self._ignores_order = ignores_order

    def answer(self, body: bytes) -> bytes:
        request = json.loads(body)
        messages = request["messages"]
        system = _text_of("system", messages) + _text_of("developer", messages)
        outputs = [message for message in messages if message["role"] == "tool"]
        if self._ignores_order:
            outputs.sort(key=lambda message: message["tool_call_id"])
        results = tuple(CLOCK_TIME.sub("NOW", text_in(message)) for message in outputs)
        prompt = _text_of("user", messages) + _text_of("assistant", [m for m in messages if not m.get("tool_calls")])
        self.views[View(system, sys.intern(json.dumps(request["tools"])), prompt, results)] += 1
        return self._player.answer(body)
