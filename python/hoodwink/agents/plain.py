"""A function as the agent, sync or async. It gets what it names among its parameters."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from hoodwink.agents.episode import Description, Episode, Unsupported
from hoodwink.agents.functions import as_function
from hoodwink.agents.inputs import arguments_for, inputs_of
from hoodwink.agents.waiting import finish

OFFERED = ("tools", "model", "system_prompt", "messages", "approve", "mcp_url", "context", "state")


def describe(agent: Callable[..., Any]) -> Description:
    parameters = list(inspect.signature(agent).parameters.values())
    names = [parameter.name for parameter in parameters]
    if not names:
        raise Unsupported("a function that is the agent takes the prompt first, and a factory takes `tools` first.")
    for parameter in parameters[1:]:
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if parameter.name not in OFFERED and parameter.default is parameter.empty and not is_variadic:
            raise Unsupported(f"the agent wants `{parameter.name}`; after the prompt it may take {', '.join(OFFERED)}.")
    takes_tools = "tools" in names or "mcp_url" in names
    obstacle = None if takes_tools else "it is a function that takes neither `tools` nor `mcp_url`"
    return Description(pauses="approve" in names, obstacle=obstacle, opaque=True, inputs=inputs_of(agent))


def run(agent: Callable[..., Any], episode: Episode) -> None:
    first, *rest = inspect.signature(agent).parameters
    for prompt in episode.prompts():
        messages = episode.turn["messages"]
        if "system_prompt" not in rest and episode.system_prompt:
            messages = [{"role": "system", "content": episode.system_prompt}, *messages]
        offered = {
            "model": episode.model,
            "system_prompt": episode.system_prompt,
            "messages": messages,
            "approve": episode.approve,
            "mcp_url": episode.turn["mcp_url"],
            "tools": [as_function(tool) for tool in episode.tools] if "tools" in rest else None,
            **arguments_for(agent, episode),
        }
        if first == "messages":
            opening = messages
        else:
            opening = prompt if "messages" in rest else episode.recap("system_prompt" not in rest)
        episode.answer(finish(agent(opening, **{name: offered[name] for name in rest if name in offered})))
