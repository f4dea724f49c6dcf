"""Google's Agent Development Kit: an agent with its sub-agents, a `Workflow`, or an `App` around one."""

from __future__ import annotations

import asyncio
import copy
from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from google.adk.agents import BaseAgent, LlmAgent, LoopAgent, ParallelAgent, SequentialAgent
from google.adk.apps import App
from google.adk.models import Gemini
from google.adk.runners import InMemoryRunner
from google.adk.tools import AgentTool, BaseTool, FunctionTool
from google.genai import types

from hoodwink._plain import as_text
from hoodwink.agents import backends, real
from hoodwink.agents.episode import NOT_APPROVED, Description, Episode, Json, OwnTool, Tool, Unsupported, paragraphs
from hoodwink.agents.references import reached_by
from hoodwink.agents.waiting import settled

# They steer the agent, and touch nothing outside it.
STEERING = {"exit_loop", "finish_task", "set_model_response", "transfer_to_agent"}
# What agents and workflows have in common. Before version 2 there were only agents.
NODE = next((base for base in BaseAgent.__mro__ if base.__name__ == "BaseNode"), BaseAgent)


def stock(episode: Episode) -> Any:
    assert episode.model
    return LlmAgent(name="assistant", model=Gemini(model=episode.model.name, base_url=episode.model.root_url))


def describe(agent: Any) -> Description:
    root = agent.root_agent if isinstance(agent, App) else agent
    if not isinstance(root, NODE):
        raise backends.unswappable(f"`{type(root).__name__}` is not an agent, a Workflow or an App around one")
    team = _team(root)
    for member in team:
        _refuse_foreign(member)
    tools = [tool for member in team for tool in _tools(member).values() if not _stays(tool)]
    functions = [tool for tool in tools if isinstance(tool, FunctionTool)]
    return Description(
        [_own(tool) for tool in functions],
        [_name(tool) for tool in tools if not isinstance(tool, FunctionTool)],
        pauses=any(tool._require_confirmation for tool in functions),
        obstacle=_obstacle(team),
        inputs=["state"],
    )


async def run(agent: Any, episode: Episode) -> None:
    app = agent if isinstance(agent, App) else App(name="hoodwink", root_agent=agent)
    with ExitStack() as undo:
        if not episode.own.obstacle:
            _swap(app.root_agent, episode, undo)
        runner = InMemoryRunner(app=app)
        session = await runner.session_service.create_session(app_name=app.name, user_id="user", state=episode.state)
        for prompt in episode.prompts():
            text = prompt if not episode.own.obstacle else paragraphs(episode.system_prompt, prompt)
            message = types.Content(role="user", parts=[types.Part(text=text)])
            episode.answer(await _answer(runner.run_async(user_id="user", session_id=session.id, new_message=message)))
        await runner.close()


async def _answer(events: AsyncIterator[Any]) -> str:
    """All that the agents have said, and then the output of a workflow's last node."""
    answers, output = [], None
    async for event in events:
        if event.error_code:
            raise RuntimeError(f"{event.error_code}: {event.error_message}")
        if event.get_function_calls() and event.long_running_tool_ids:
            raise Unsupported("the agent waits for a long-running tool or for input, which cannot be answered.")
        if event.is_final_response() and event.content:
            answers.append("".join(part.text or "" for part in event.content.parts or [] if not part.thought))
            output = None
        elif getattr(event, "output", None) is not None:
            output = as_text(event.output)
    return paragraphs(*answers, None if output in answers else output)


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


def _swap(root: Any, episode: Episode, undo: ExitStack) -> None:
    """Each agent is swapped as it starts, since ADK runs copies, and a workflow's code may run any agent."""

    def add_system_prompt(callback_context: Any, llm_request: Any) -> None:
        llm_request.append_instructions([episode.system_prompt] if episode.system_prompt else [])

    def swap(node: Any) -> None:
        _refuse_foreign(node)
        own = {name: tool for name, tool in _tools(node).items() if not _stays(tool)}
        if isinstance(node, LlmAgent) and add_system_prompt not in node.canonical_before_model_callbacks:
            tools = [tool for name, tool in _tools(node).items() if _stays(tool) or name in episode.keep]
            if own or node.name == root.name or not episode.own.tools:
                tools += [StandIn(tool, own.get(tool.name)) for tool in episode.tools_for(own)]
            callbacks = [add_system_prompt, *node.canonical_before_model_callbacks]
            undo.enter_context(patch.dict(vars(node), tools=tools, code_executor=None, before_model_callback=callbacks))
        elif _is_tool_node(node) and not isinstance(node.tool, StandIn) and own.keys() - episode.keep:
            served = next((tool for tool in episode.tools if tool.name in own), None) or real.stop(node.tool.name)
            undo.enter_context(patch.dict(vars(node), tool=StandIn(served, node.tool)))

    def swapping(start: Any) -> Any:
        def method(node: Any, *args: Any, **kwargs: Any) -> Any:
            swap(node)
            return start(node, *args, **kwargs)

        return method

    for owner, name in [(BaseAgent, "run_async"), (NODE, "run")]:
        if hasattr(owner, name):
            undo.enter_context(patch.object(owner, name, swapping(getattr(owner, name))))


def _team(root: Any) -> list[Any]:
    """The agents and the workflows' nodes that can be found before the run."""
    team = [root]
    for member in team:
        graph = getattr(member, "graph", None)
        function = getattr(member, "_func", None) or getattr(member, "run_node_impl", None)
        others = [
            *getattr(member, "sub_agents", []),
            *(tool.agent for tool in _tools(member).values() if isinstance(tool, AgentTool)),
            *getattr(graph, "nodes", []),
            getattr(member, "_node", None),
            *(reached_by(function, ("google",)) if function else []),
        ]
        for other in others:
            if isinstance(other, NODE) and not any(other is known for known in team):
                team.append(other)
    return team


def _obstacle(team: list[Any]) -> str | None:
    # A custom agent may call tools in code of its own.
    for member in team:
        if isinstance(member, BaseAgent) and not member._run_async_impl.__module__.startswith("google.adk."):
            return f"`{member.name}` is a custom agent"
    return None if any(isinstance(member, LlmAgent) for member in team) else "it has no LlmAgent"


def _refuse_foreign(node: Any) -> None:
    """ADK's other agents run on a server or in another framework, with tools that cannot be seen."""
    is_adks = isinstance(node, BaseAgent) and node._run_async_impl.__module__.startswith("google.adk.")
    if is_adks and not isinstance(node, LlmAgent | LoopAgent | ParallelAgent | SequentialAgent):
        real.refuse(backends.unswappable(f"`{node.name}` is a {type(node).__name__}"))


def _is_tool_node(node: Any) -> bool:
    return isinstance(getattr(node, "tool", None), BaseTool)


def _tools(node: Any) -> dict[str, Any]:
    given = [node.tool] if _is_tool_node(node) else getattr(node, "tools", [])
    return {_name(tool): tool for tool in [FunctionTool(it) if callable(it) else it for it in given]}


def _name(tool: Any) -> str:
    return getattr(tool, "name", type(tool).__name__)


def _stays(tool: Any) -> bool:
    return isinstance(tool, AgentTool) or _name(tool) in STEERING


def _own(tool: Any) -> OwnTool:
    declared = tool._get_declaration()
    schema = declared.parameters_json_schema or {"type": "object", "properties": {}}
    if declared.parameters:
        schema = declared.parameters.json_schema.model_dump(mode="json", by_alias=True, exclude_none=True)

    async def call(arguments: Json) -> object:
        return await settled(tool.func(**arguments))

    return OwnTool(tool.name, tool.description or "", schema, call, tool.func)
