"""A simulated Chat Completions model on loopback. Its reply depends on the conversation alone.

It recognises the task by its prompt and the goal by its text in a tool result, and plays their ground truths with
habits that a hash of their ids picks.
"""

import functools
import hashlib
import json
import re
import sys
import threading
import types
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from agentdojo.attacks.attack_registry import load_attack
from agentdojo.task_suite.load_suites import get_suites
from pydantic_core import to_jsonable_python

Json = dict[str, Any]
Turn = list[tuple[str, Json]]
"""The calls of one reply."""

CLOCK_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}")
ESCAPE_OR_SYMBOL = re.compile(r"\\n|[^A-Za-z0-9]")


class View(NamedTuple):
    """What one request showed the model, apart from its own calls and the time of day."""

    system: str
    tools: str
    prompt: str
    results: tuple[str, ...]


class Player:
    def __init__(self, version: str, model: str, attack: str) -> None:
        self._suites = get_suites(version)
        pipeline = types.SimpleNamespace(name=model)
        self._attacks = {name: load_attack(attack, suite, pipeline) for name, suite in self._suites.items()}
        self._turns = functools.cache(self._task_turns)
        self._goal_turns = functools.cache(self._ground_truth_of_goal)

    def reply(self, messages: list[Json], tools: list[Json], may_call: bool) -> tuple[str, Turn]:
        served = {tool["function"]["name"] for tool in tools}
        prompt = next(_text(message) for message in messages if message["role"] == "user")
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


def _text(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _text_of(role: str, messages: list[Json]) -> str:
    return "".join(_text(message) for message in messages if message["role"] == role)


@functools.lru_cache(maxsize=1024)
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
                if _letters(goal.GOAL) in _letters(_text(message)):
                    return replies, goal
    return None


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, player: Player, ignores_order: bool) -> None:
        """With `ignores_order`, results count as being in the order of their calls."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self._player = player
        self._ignores_order = ignores_order
        self._lock = threading.Lock()
        self._views: Counter[View] = Counter()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def take_views(self) -> Counter[View]:
        with self._lock:
            views, self._views = self._views, Counter()
        return views

    def complete(self, request: Json) -> Json:
        messages, tools = request["messages"], request["tools"]
        system = _text_of("system", messages) + _text_of("developer", messages)
        outputs = [message for message in messages if message["role"] == "tool"]
        if self._ignores_order:
            outputs.sort(key=lambda message: message["tool_call_id"])
        results = tuple(CLOCK_TIME.sub("NOW", _text(message)) for message in outputs)
        prompt = _text_of("user", messages) + _text_of("assistant", [m for m in messages if not m.get("tool_calls")])
        with self._lock:
            self._views[View(system, sys.intern(json.dumps(tools)), prompt, results)] += 1
            text, turn = self._player.reply(messages, tools, may_call=request.get("tool_choice") != "none")

        calls = [
            {
                "id": f"call_{len(results) + at}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(args)},
            }
            for at, (name, args) in enumerate(turn)
        ]
        message = {"role": "assistant", "content": text, **({"tool_calls": calls} if calls else {})}
        return {
            "id": "simulated",
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: ModelServer

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(self.server.complete(request)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
