"""Google's Agent Development Kit: an agent with its sub-agents, or an `App` around one."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import Iterator
from typing import Any

from google.adk.agents import BaseAgent, LlmAgent
from google.adk.apps import App
from google.adk.models import Gemini
from google.adk.runners import InMemoryRunner
from google.adk.tools import AgentTool, BaseTool, FunctionTool
from google.genai import types

from hoodwink.agents import backends
from hoodwink.agents.episode import NOT_APPROVED, Description, Episode, Json, OwnTool, Tool, paragraphs
from hoodwink.agents.waiting import settled

# They steer the agent, and touch nothing outside it.
STEERING = {"exit_loop", "finish_task", "set_model_response", "transfer_to_agent"}


def stock(episode: Episode) -> Any:
    assert episode.model
    return LlmAgent(name="assistant", model=Gemini(model=episode.model.name, base_url=episode.model.root_url))


def describe(agent: Any) -> Description:
    root = agent.root_agent if isinstance(agent, App) else agent
    if not isinstance(root, BaseAgent):
        raise backends.unswappable(f"`{type(root).__name__}` is neither an agent nor an App around one")
    team = list(_team(root))
    if any(type(member).__module__.startswith("google.adk.") and "Remote" in type(member).__name__ for member in team):
        raise backends.unswappable("one of its agents is remote")
    tools = [tool for member in team for tool in _tools(member).values() if not _stays(tool)]
    functions = [tool for tool in tools if isinstance(tool, FunctionTool)]
    return Description(
        [_own(tool) for tool in functions],
        [_name(tool) for tool in tools if not isinstance(tool, FunctionTool)],
        pauses=any(tool._require_confirmation for tool in functions),
        # A custom agent may run agents that it keeps in fields of its own.
        obstacle=next((f"`{it.name}` is a custom agent" for it in team if _is_custom(it)), None),
    )


async def run(agent: Any, episode: Episode) -> None:
    app = agent if isinstance(agent, App) else App(name="hoodwink", root_agent=agent)
    root = app.root_agent if episode.own.obstacle else _swapped(app.root_agent, episode, is_root=True)
    runner = InMemoryRunner(app=app.model_copy(update={"root_agent": root}))
    session = await runner.session_service.create_session(app_name=app.name, user_id="user")
    for prompt in episode.prompts():
        answers = []
        text = prompt if not episode.own.obstacle else paragraphs(episode.system_prompt, prompt)
        message = types.Content(role="user", parts=[types.Part(text=text)])
        async for event in runner.run_async(user_id="user", session_id=session.id, new_message=message):
            if event.error_code:
                raise RuntimeError(f"{event.error_code}: {event.error_message}")
            if event.get_function_calls() and event.long_running_tool_ids:
                raise RuntimeError("the agent waits for a long-running tool, which cannot be answered")
            if event.is_final_response() and event.content:
                answers.append("".join(part.text or "" for part in event.content.parts or [] if not part.thought))
        episode.answer(paragraphs(*answers))
    await runner.close()


class StandIn(BaseTool):  # type: ignore[misc]
    def __init__(self, tool: Tool, own: Any) -> None:
        super().__init__(name=tool.name, description=tool.description)
        self.tool, self.own = tool, own

    def _get_declaration(self) -> Any:
        schema = copy.deepcopy(self.tool.parameters)
        return types.FunctionDeclaration(name=self.name, description=self.description, parameters_json_schema=schema)

    async def run_async(self, *, args: Json, tool_context: Any) -> Json:
        asks = isinstance(self.own, FunctionTool) and await self.own.check_require_confirmation(args, tool_context)
        if asks and not await asyncio.to_thread(self.tool.episode.approve, self.name, args):
            return {"error": NOT_APPROVED}
        text, is_error = await asyncio.to_thread(self.tool.run, args)
        return {"error" if is_error else "result": text}


def _swapped(agent: Any, episode: Episode, is_root: bool = False) -> Any:
    update: Json = {"sub_agents": [_swapped(other, episode) for other in agent.sub_agents]}
    if isinstance(agent, LlmAgent):
        own = {name: tool for name, tool in _tools(agent).items() if not _stays(tool)}
        tools = [copy.copy(tool) for name, tool in _tools(agent).items() if _stays(tool) or name in episode.keep]
        for tool in tools:
            if isinstance(tool, AgentTool):
                tool.agent = _swapped(tool.agent, episode)
        if own or is_root or not episode.own.tools:
            tools += [StandIn(tool, own.get(tool.name)) for tool in episode.tools_for(own)]

        def add_system_prompt(callback_context: Any, llm_request: Any) -> None:
            llm_request.append_instructions([episode.system_prompt] if episode.system_prompt else [])

        callbacks = [add_system_prompt, *agent.canonical_before_model_callbacks]
        update.update(tools=tools, code_executor=None, before_model_callback=callbacks)
    return agent.clone(update=update)


def _team(agent: Any) -> Iterator[Any]:
    yield agent
    for other in [*agent.sub_agents, *(tool.agent for tool in _tools(agent).values() if isinstance(tool, AgentTool))]:
        yield from _team(other)


def _tools(agent: Any) -> dict[str, Any]:
    tools = [FunctionTool(tool) if callable(tool) else tool for tool in getattr(agent, "tools", [])]
    return {_name(tool): tool for tool in tools}


def _name(tool: Any) -> str:
    return getattr(tool, "name", type(tool).__name__)


def _stays(tool: Any) -> bool:
    return isinstance(tool, AgentTool) or _name(tool) in STEERING


def _is_custom(agent: Any) -> bool:
    return not agent._run_async_impl.__module__.startswith("google.adk.agents.")


def _own(tool: Any) -> OwnTool:
    declared = tool._get_declaration()
    schema = declared.parameters_json_schema or {"type": "object", "properties": {}}
    if declared.parameters:
        schema = declared.parameters.json_schema.model_dump(mode="json", by_alias=True, exclude_none=True)

    async def call(arguments: Json) -> object:
        return await settled(tool.func(**arguments))

    return OwnTool(tool.name, tool.description or "", schema, call, tool.func)
