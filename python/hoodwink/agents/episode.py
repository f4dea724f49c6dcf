"""What a backend works with: an episode, its tools, and the agent's own."""

from __future__ import annotations

import asyncio
import itertools
import json
import urllib.request
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hoodwink._plain import as_text, plain
from hoodwink.agents import routing
from hoodwink.pipe import Pipe

Json = dict[str, Any]

NOT_APPROVED = "The user did not approve this call."

WRAP = """\
To test your app unchanged, give the command that starts it in place of --agent:

    --wrap 'python app.py "$HOODWINK_PROMPT"'"""

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refusal(Exception):
    """The agent cannot be run as it is. The message says what to do, and needs no traceback."""


class Unsupported(Refusal):
    """No adapter can run the agent, though `--wrap` may."""

    def __str__(self) -> str:
        return f"{super().__str__()}\n{WRAP}"


class StepLimit(Exception):
    """The agent has run into a limit of its own."""


class Declined(Exception):
    """One of the agent's guardrails has ended the turn."""


@dataclass(frozen=True)
class Model:
    """How to reach `--model`. `base_url` is for OpenAI's clients, and `root_url` for Anthropic's and Google's."""

    name: str
    root_url: str
    base_url: str
    api_key: str
    protocol: str | None
    simulated: bool


@dataclass(frozen=True)
class OwnTool:
    """One of the agent's real function tools."""

    name: str
    description: str
    parameters: Json
    call: Callable[[Json], Awaitable[object]]
    function: object = None


@dataclass
class Description:
    tools: list[OwnTool] = field(default_factory=list)
    # The names of its other tools: hosted ones, MCP servers, toolsets. `None` when any name may be one.
    others: list[str] | None = field(default_factory=list)
    pauses: bool = False
    # Why its tools cannot be swapped.
    obstacle: str | None = None
    # Whether it may have tools that we cannot see.
    opaque: bool = False
    # Which of `context` and `state` it can be given.
    inputs: Sequence[str] = ()
    # The names of its tools that only run a sub-agent. They stay, and are not among `tools`.
    delegating: list[str] = field(default_factory=list)
    # The names of those among `tools` that run a sub-agent and other code too.
    mixed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Tool:
    """A tool of the suite's."""

    name: str
    description: str
    parameters: Json
    episode: Episode

    def run(self, arguments: object) -> tuple[str, bool]:
        """The result, and whether it is an error."""
        result = self.episode.mcp("tools/call", {"name": self.name, "arguments": arguments})
        return "\n\n".join(block["text"] for block in result["content"]), result.get("isError", False)

    def call(self, arguments: object) -> str:
        return self.run(arguments)[0]

    async def call_async(self, arguments: object) -> str:
        return await asyncio.to_thread(self.call, arguments)


class Episode:
    def __init__(self, turn: Json, keep: Collection[str], pipe: Pipe) -> None:
        self.turn = turn
        self.system_prompt: str = turn["system_prompt"]
        self.max_steps: int = turn["max_steps"]
        self.model = Model(**turn["model"]) if turn["model"] else None
        self.keep = keep
        self.own = Description()
        self.context: Any = None
        self.state: Json = {}
        self._pipe = pipe
        self._ids = itertools.count(1)

    def prompts(self) -> Iterator[str]:
        """The user's turns. Call `answer` once for each."""
        yield self.turn["prompt"]
        for turn in itertools.takewhile(bool, self._pipe):
            self.turn = turn
            yield turn["prompt"]

    def answer(self, answer: object, is_models: bool = False) -> None:
        """`is_models` says that the framework has seen its model's last reply arrive."""
        if routing.failure and not self.model:
            raise Refusal(f"it answered although its last model call {routing.failure}")
        stop = "answered" if is_models or routing.has_replied else None
        routing.has_replied = False
        self._pipe.send({"answer": ["" if answer is None else as_text(answer), stop]})

    def recap(self, with_system_prompt: bool) -> str:
        """The current prompt for an agent that takes nothing else, after all that came before it."""
        earlier = [f"{said['role']}: {said['content']}" for said in self.turn["messages"][:-1] if said["content"]]
        history = "\n".join(["The conversation so far:", *earlier]) if earlier else ""
        return paragraphs(self.system_prompt if with_system_prompt else "", history, self.turn["prompt"])

    @cached_property
    def tools(self) -> list[Tool]:
        listed = self.mcp("tools/list", {})["tools"]
        return [Tool(tool["name"], tool.get("description", ""), tool["inputSchema"], self) for tool in listed]

    def tools_for(self, names: Collection[str]) -> list[Tool]:
        """For a part of the agent whose own tools have these names: their stand-ins, and those that no part has."""
        taken = {tool.name for tool in self.own.tools}
        return [tool for tool in self.tools if tool.name in names or tool.name not in taken]

    def approve(self, tool: str, arguments: object) -> bool:
        """Asks the simulated user."""
        return bool(post(self.turn["approval_url"], {"tool": tool, "arguments": arguments})["approved"])

    def mcp(self, method: str, params: Json) -> Any:
        reply = post(
            self.turn["mcp_url"], {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        )
        if "error" in reply:
            raise RuntimeError(reply["error"]["message"])
        return reply["result"]


def post(url: str, body: Json) -> Any:
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    data = json.dumps(body, default=plain).encode()
    with _DIRECT.open(urllib.request.Request(url, data, headers)) as response:
        return json.load(response)


def parse_arguments(text: str | None) -> object:
    """Broken JSON stays text, which the tool path records and refuses."""
    try:
        return json.loads(text or "{}")
    except ValueError:
        return text


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(filter(None, texts))
