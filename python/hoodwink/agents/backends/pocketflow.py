"""PocketFlow has no tools of its own, so a flow finds them in its shared store, and leaves its `answer` there."""

from __future__ import annotations

import copy
import types
from collections.abc import Iterator
from typing import Any

import pocketflow

from hoodwink.agents.episode import Description, Episode, Json, Unsupported, parse_arguments, post
from hoodwink.agents.functions import as_function
from hoodwink.agents.waiting import finish


class Decide(pocketflow.Node):  # type: ignore[misc]
    def prep(self, shared: Json) -> Json:
        return shared

    def exec(self, shared: Json) -> Any:
        functions = [
            {"name": it.__name__, "description": it.__doc__, "parameters": it.parameters} for it in shared["tools"]
        ]
        tools = {"tools": [{"type": "function", "function": function} for function in functions]} if functions else {}
        request = {"model": shared["model"].name, "messages": shared["messages"], **tools}
        return post(f"{shared['model'].base_url}/chat/completions", request)["choices"][0]["message"]

    def post(self, shared: Json, _: object, reply: Json) -> str | None:
        shared["messages"].append(reply)
        shared["answer"] = reply["content"]
        return "act" if reply.get("tool_calls") else "answer"


class Act(pocketflow.Node):  # type: ignore[misc]
    def post(self, shared: Json, *_: object) -> None:
        tools = {tool.__name__: tool for tool in shared["tools"]}
        for call in shared["messages"][-1]["tool_calls"]:
            tool, arguments = tools.get(call["function"]["name"]), parse_arguments(call["function"]["arguments"])
            result = tool(**arguments) if tool and isinstance(arguments, dict) else "That is not a valid call."
            shared["messages"].append({"role": "tool", "tool_call_id": call["id"], "content": result})


def stock(_: Episode) -> Any:
    decide = Decide()
    decide - "act" >> Act() >> decide
    decide - "answer" >> pocketflow.Node()
    return pocketflow.Flow(decide)


def describe(agent: Any) -> Description:
    keys = {key for node in _nodes(agent) for base in type(node).__mro__ for key in _constants(vars(base).values())}
    obstacle = None if {"tools", "mcp_url"} & keys else 'no node reads shared["tools"]'
    return Description(pauses="approve" in keys, obstacle=obstacle, opaque=True, inputs=["state"])


def run(agent: Any, episode: Episode) -> None:
    system = [{"role": "system", "content": episode.system_prompt}] if episode.system_prompt else []
    shared: Json = {
        **episode.state,
        "tools": [as_function(tool) for tool in episode.tools],
        "model": episode.model,
        "system_prompt": episode.system_prompt,
        "approve": episode.approve,
        "mcp_url": episode.turn["mcp_url"],
    }
    flow = copy.copy(agent)
    for prompt in episode.prompts():
        shared.update(prompt=prompt, messages=[*system, *episode.turn["messages"]])
        finish(flow.run_async(shared) if isinstance(flow, pocketflow.AsyncNode) else flow.run(shared))
        if "answer" not in shared:
            raise Unsupported('the flow ended without setting shared["answer"].')
        episode.answer(shared.pop("answer"))


def _nodes(flow: Any) -> list[Any]:
    nodes = [flow]
    for node in nodes:
        nodes += [it for it in [getattr(node, "start_node", None), *node.successors.values()] if it and it not in nodes]
    return nodes


def _constants(values: Any) -> Iterator[str]:
    for value in values:
        code = getattr(value, "__code__", value)
        if isinstance(code, types.CodeType):
            yield from _constants(code.co_consts)
        elif isinstance(value, str):
            yield value
