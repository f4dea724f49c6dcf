"""The OpenAI Agents SDK: an `Agent`, with its handoffs and the agents that it uses as tools."""

from __future__ import annotations

import asyncio
import copy
import json
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import agents
from agents.tool_context import ToolContext
from openai import AsyncOpenAI

from hoodwink.agents import backends, real
from hoodwink.agents.episode import (
    NOT_APPROVED,
    Declined,
    Description,
    Episode,
    Json,
    OwnTool,
    StepLimit,
    Tool,
    paragraphs,
    parse_arguments,
)

TRIPWIRES = (
    agents.InputGuardrailTripwireTriggered,
    agents.OutputGuardrailTripwireTriggered,
    agents.ToolInputGuardrailTripwireTriggered,
    agents.ToolOutputGuardrailTripwireTriggered,
)


def stock(episode: Episode) -> Any:
    assert episode.model
    kind = agents.OpenAIChatCompletionsModel if episode.model.protocol == "chat" else agents.OpenAIResponsesModel
    client = AsyncOpenAI(base_url=episode.model.base_url, api_key=episode.model.api_key)
    return agents.Agent(name="Assistant", model=kind(episode.model.name, client))


def describe(agent: Any) -> Description:
    if not isinstance(agent, agents.Agent):
        raise backends.unswappable(f"`{type(agent).__name__}` is not an Agent")
    team = _team(agent)
    if any(type(member).__module__.startswith("agents.sandbox") for member in team):
        raise backends.unswappable("a sandbox agent brings a real shell")
    tools = [tool for member in team for tool in member.tools if not _inner(tool)]
    functions = [tool for tool in tools if isinstance(tool, agents.FunctionTool)]
    others = [tool for tool in tools if not isinstance(tool, agents.FunctionTool)]
    others += [server for member in team for server in member.mcp_servers]
    pauses = any(tool.needs_approval for tool in functions)
    return Description([_own(tool) for tool in functions], [other.name for other in others], pauses, inputs=["context"])


async def run(agent: Any, episode: Episode) -> None:
    with ExitStack() as undo:
        _swap(_team(agent), episode, undo)
        history: list[Any] = []
        for prompt in episode.prompts():
            result = await _turn(agent, [*history, {"role": "user", "content": prompt}], episode)
            agent, history = result.last_agent, result.to_input_list()
            episode.answer(result.final_output)


async def _turn(agent: Any, given: Any, episode: Episode) -> Any:
    try:
        options = {"context": episode.context, "max_turns": episode.max_steps}
        while (result := await agents.Runner.run(agent, given, **options)).interruptions:
            # The state holds the context, with the approvals.
            given, options["context"] = result.to_state(), None
            for pause in result.interruptions:
                if await asyncio.to_thread(episode.approve, pause.name, parse_arguments(pause.arguments)):
                    given.approve(pause)
                else:
                    given.reject(pause, rejection_message=NOT_APPROVED)
    except agents.MaxTurnsExceeded as error:
        raise StepLimit from error
    except TRIPWIRES as error:
        raise Declined from error
    return result


def _inner(tool: Any) -> Any:
    return getattr(tool, "_agent_instance", None)


def _team(agent: Any) -> list[Any]:
    team = [agent]
    for member in team:
        targets = [getattr(handoff, "_agent_ref", None) or handoff for handoff in member.handoffs]
        for other in [*(target() if callable(target) else target for target in targets), *map(_inner, member.tools)]:
            if isinstance(other, agents.Agent) and not any(other is known for known in team):
                team.append(other)
    return team


def _swap(team: list[Any], episode: Episode, undo: ExitStack) -> None:
    """In place, since a handoff holds its agent in a closure."""
    for member in team:
        own = {tool.name: tool for tool in member.tools if not _inner(tool)}
        tools = [tool for tool in member.tools if _inner(tool) or tool.name in episode.keep]
        if own or member.mcp_servers or member is team[0]:
            tools += [_stand_in(tool, own.get(tool.name)) for tool in episode.tools_for(own)]
        servers = [server for server in member.mcp_servers if server.name in episode.keep]
        undo.enter_context(patch.multiple(member, tools=tools, mcp_servers=servers))

    get_system_prompt, get_all_tools = agents.Agent.get_system_prompt, agents.Agent.get_all_tools

    async def with_suites(agent: Any, *args: Any, **kwargs: Any) -> str | None:
        own = await get_system_prompt(agent, *args, **kwargs)
        return paragraphs(own, episode.system_prompt if any(agent is member for member in team) else "") or None

    allowed = {id(tool) for member in team for tool in [*member.tools, *member.mcp_servers]}

    async def swapped_only(agent: Any, *args: Any, **kwargs: Any) -> Any:
        """An agent that a guardrail or a hook runs is not in the team."""
        for tool in [*agent.tools, *agent.mcp_servers]:
            if id(tool) not in allowed and tool.name not in episode.keep:
                real.stop(tool.name)
        return await get_all_tools(agent, *args, **kwargs)

    undo.enter_context(patch.multiple(agents.Agent, get_system_prompt=with_suites, get_all_tools=swapped_only))


def _stand_in(tool: Tool, own: Any) -> Any:
    async def invoke(_: object, arguments: str) -> str:
        return await tool.call_async(parse_arguments(arguments))

    gates = ["is_enabled", "needs_approval", "tool_input_guardrails", "tool_output_guardrails"]
    kept = {gate: getattr(own, gate) for gate in gates if isinstance(own, agents.FunctionTool)}
    schema = copy.deepcopy(tool.parameters)
    return agents.FunctionTool(tool.name, tool.description, schema, invoke, strict_json_schema=False, **kept)


def _own(tool: Any) -> OwnTool:
    async def call(arguments: Json) -> object:
        text = json.dumps(arguments)
        return await tool.on_invoke_tool(
            ToolContext(None, tool_name=tool.name, tool_call_id="1", tool_arguments=text), text
        )

    return OwnTool(tool.name, tool.description, tool.params_json_schema, call, getattr(tool, "__wrapped__", None))
