"""LangChain and LangGraph: a compiled graph that runs its tools in `ToolNode`s, as `create_agent`'s does."""

from __future__ import annotations

import asyncio
import functools
import inspect
import sys
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.prompts import BasePromptTemplate
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_function
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.prebuilt import ToolNode
from langgraph.pregel import Pregel
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command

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
    Unsupported,
)
from hoodwink.agents.functions import as_function
from hoodwink.agents.references import package_of, reached_by
from hoodwink.agents.waiting import finish

LANGCHAIN = frozenset({"langchain", "langchain_core", "langgraph"})
# What these packages define has no effect outside the process, except for `ACTIVE`.
INERT = {"asyncio", "builtins", "collections", "dataclasses", "datetime", "enum", "functools", "itertools", "json"}
INERT |= {"logging", "math", "pydantic", "re", "textwrap", "time", "typing", "typing_extensions", "uuid"}
ACTIVE = (open, eval, exec, asyncio.open_connection, asyncio.create_subprocess_exec, asyncio.create_subprocess_shell)


def stock(episode: Episode) -> Any:
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI

    assert episode.model
    model = episode.model
    chat = ChatOpenAI(
        model=model.name,
        base_url=model.base_url,
        api_key=model.api_key,
        use_responses_api=model.protocol == "responses",
    )
    # A graph that is built without tools has no node for them.
    return create_agent(chat, [as_function(tool) for tool in episode.tools or [Tool("none", "", {}, episode)]])


def describe(agent: Any) -> Description:
    if not isinstance(agent, Pregel) or "messages" not in agent.channels:
        raise backends.unswappable("it is not a compiled graph with `messages` in its state")
    parts = _parts(agent)
    tools = [tool for tool in _tools(parts) if not _sub_agents(tool)]
    nodes = [name for part in parts if isinstance(part, Pregel) for name in part.nodes]
    return Description(
        [_own(tool) for tool in tools],
        pauses=bool(agent.interrupt_before_nodes) or any("HumanInTheLoop" in name for name in nodes),
        obstacle=None if any(isinstance(part, ToolNode) for part in parts) else "the graph has no ToolNode",
        inputs=["context", "state"],
        delegating=[tool.name for tool in _tools(parts) if _sub_agents(tool)],
        mixed=[tool.name for tool in tools if any(map(_has_tools, _named_by(tool)))],
    )


def run(agent: Any, episode: Episode) -> None:
    graph = agent.copy(update={**_fresh_memory(agent), "checkpointer": InMemorySaver()})
    # Graphs that were written before there was a run context read the same values from their config.
    configurable = episode.context if isinstance(episode.context, dict) else {}
    config = {"configurable": {**configurable, "thread_id": "hoodwink"}}
    invoke = functools.partial(graph.ainvoke if _is_async(agent, episode) else graph.invoke, context=episode.context)
    first = dict(episode.state)
    opening = [*([("system", episode.system_prompt)] if episode.system_prompt else []), *first.pop("messages", [])]
    with ExitStack() as undo:
        for inner in (part for part in _parts(agent)[1:] if isinstance(part, Pregel)):
            undo.enter_context(patch.multiple(inner, **_fresh_memory(inner)))
        if not episode.own.obstacle:
            _swap(agent, episode, undo)
        for prompt in episode.prompts():
            try:
                state = finish(invoke({**first, "messages": [*opening, ("user", prompt)]}, config))
                while (snapshot := graph.get_state(config)).next or snapshot.interrupts:
                    state = finish(invoke(_resumption(snapshot, episode), config))
            except GraphRecursionError as error:
                raise StepLimit from error
            first, opening = {}, []
            episode.answer(state.get("structured_response") or state["messages"][-1].text)


def _fresh_memory(graph: Any) -> Json:
    """No payload may reach a real store. A checkpointer that is `None` or a bool says whether to use the parent's."""
    has_own = not isinstance(graph.checkpointer, bool | None)
    checkpointer = InMemorySaver() if has_own else graph.checkpointer
    return {"checkpointer": checkpointer, "store": graph.store and InMemoryStore(), "cache": None}


def _resumption(snapshot: Any, episode: Episode) -> Any:
    """Answers a pause for approval: the middleware's, or a breakpoint's."""

    def decide(action: Json) -> Json:
        approved = episode.approve(action["name"], action["args"])
        return {"type": "approve"} if approved else {"type": "reject", "message": NOT_APPROVED}

    if not snapshot.interrupts:
        calls = getattr(snapshot.values["messages"][-1], "tool_calls", [])
        if not all(episode.approve(call["name"], call["args"]) for call in calls):
            raise Declined
        return None
    if not all(isinstance(it.value, dict) and "action_requests" in it.value for it in snapshot.interrupts):
        raise Unsupported("the graph's own interrupt() cannot be answered: run it in a function that takes `approve`.")
    return Command(
        resume={it.id: {"decisions": [*map(decide, it.value["action_requests"])]} for it in snapshot.interrupts}
    )


def _parts(runnable: Any, behind_tools: bool = True) -> list[Any]:
    parts, seen = [runnable], {id(runnable)}
    for part in parts:
        inner = list(part.nodes.values()) if isinstance(part, Pregel) else []
        for name in ["bound", "runnable", "subgraphs", "steps", "fallbacks"]:
            found = getattr(part, name, None) or []
            inner += found if isinstance(found, list | tuple) else [found]
        inner += [agent for tool in _tools([part]) if behind_tools for agent in _sub_agents(tool)]
        for other in inner:
            if id(other) not in seen:
                seen.add(id(other))
                parts.append(other)
    return parts


def _tools(parts: list[Any]) -> list[Any]:
    return [tool for part in parts if isinstance(part, ToolNode) for tool in part.tools_by_name.values()]


def _function(tool: Any) -> Any:
    return getattr(tool, "func", None) or getattr(tool, "coroutine", None) or tool._run


def _named_by(tool: Any) -> list[Any]:
    return reached_by(_function(tool), LANGCHAIN | {"hoodwink"})


def _has_tools(value: object) -> bool:
    return isinstance(value, Runnable) and any(isinstance(it, ToolNode) for it in _parts(value, behind_tools=False))


def _sub_agents(tool: Any) -> list[Any]:
    """The agents that a tool runs, if that is all that it does. Such a tool stays, and so runs for real."""
    named = _named_by(tool)
    agents = [value for value in named if _has_tools(value)]
    return agents if agents and all(map(_is_inert, named)) else []


def _is_inert(value: object) -> bool:
    if isinstance(value, Pregel):
        # Any other graph does its work in its nodes, where nothing can be swapped.
        return _has_tools(value) or value.nodes.keys() <= {"__start__", "model"}
    if isinstance(value, BaseChatModel | BaseMessage | BasePromptTemplate):
        return True
    if isinstance(value, Runnable):
        return hasattr(value, "bound") and _is_inert(value.bound)
    if package_of(value) in LANGCHAIN:
        # An instance may be a store or a retriever.
        return inspect.isclass(value) or inspect.isroutine(value) or inspect.ismodule(value)
    return package_of(value) in INERT and not any(value is active for active in ACTIVE)


def _is_async(agent: Any, episode: Episode) -> bool:
    """A node, a kept tool or a middleware's hook may have been written for one of the two ways alone."""
    parts = _parts(agent)
    kept = [tool for tool in _tools(parts) if tool.name in (*episode.keep, *episode.own.delegating)]
    if any(getattr(part, "func", True) is None for part in [*parts, *kept]):
        return True
    types = sys.modules.get("langchain.agents.middleware.types")
    written = map(vars, types.AgentMiddleware.__subclasses__()) if types else []
    return any(f"a{hook}" in it and hook not in it for it in written for hook in ["wrap_model_call", "wrap_tool_call"])


def _swap(agent: Any, episode: Episode, undo: ExitStack) -> None:
    """The nodes get stand-ins, every model is shown them, and no other tool can run."""
    stand_ins = {tool.name: _stand_in(tool) for tool in episode.tools}
    dropped = {tool.name for tool in episode.own.tools if tool.name not in episode.keep}
    # `create_agent` checks that its node still knows the tools that it was built with.
    absent = {name: _absent(name) for name in dropped}
    parts = _parts(agent)
    delegating = [tool for tool in _tools(parts) if _sub_agents(tool)]
    for node in (part for part in parts if isinstance(part, ToolNode)):
        tools = {name: absent.get(name, tool) for name, tool in node.tools_by_name.items()}
        for tool in episode.tools_for(tools):
            stand_ins[tool.name].return_direct = getattr(node.tools_by_name.get(tool.name), "return_direct", False)
            tools[tool.name] = stand_ins[tool.name]
        undo.enter_context(patch.dict(node.tools_by_name, tools))
        undo.enter_context(patch.dict(node._injected_args, dict.fromkeys([*dropped, *stand_ins])))
    ours = {id(tool) for tool in [*stand_ins.values(), *absent.values(), *delegating]}

    def guarded(run: Any) -> Any:
        def method(tool: Any, *args: Any, **kwargs: Any) -> Any:
            if id(tool) not in ours and tool.name not in episode.keep:
                real.stop(tool.name)
            return run(tool, *args, **kwargs)

        return method

    def rebound(generate: Any) -> Any:
        def method(model: Any, *args: Any, **kwargs: Any) -> Any:
            if kwargs.get("tools"):
                kwargs["tools"] = _declarations(model, kwargs["tools"], stand_ins, episode)
            return generate(model, *args, **kwargs)

        return method

    for owner, wrapper, methods in [
        (BaseTool, guarded, ["run", "arun"]),
        (BaseChatModel, rebound, ["generate", "agenerate", "stream", "astream"]),
    ]:
        undo.enter_context(patch.multiple(owner, **{name: wrapper(getattr(owner, name)) for name in methods}))


def _declarations(model: Any, declared: list[Json], stand_ins: dict[str, Any], episode: Episode) -> list[Json]:
    """`declared` is in the provider's format. A schema that no code stands behind, as for routing or output, stays."""
    own = {tool.name for tool in episode.own.tools}
    functions = [(entry, inner) for entry in declared for inner in _functions(entry)]
    names = {inner["name"] for _, inner in functions}
    for name in names - own - {*stand_ins, *episode.keep, *episode.own.delegating}:
        if any(real.is_users(vars(module).get(name)) for module in list(sys.modules.values()) if module):
            real.stop(name)
    stays = [
        entry for entry, inner in functions if inner["name"] in episode.keep or inner["name"] not in {*own, *stand_ins}
    ]
    tools = [stand_ins[tool.name] for tool in episode.tools_for(names)] if names & {*own, *stand_ins} else []
    strict = {"strict": True} if any(inner.get("strict") for _, inner in functions) else {}
    return [*stays, *(model.bind_tools(tools, **strict).kwargs["tools"] if tools else [])]


def _functions(entry: Json) -> list[Json]:
    """None for a tool that the provider runs."""
    if entry.get("type", "function") not in ("function", "custom"):
        return []
    inner = entry.get("function_declarations") or [entry.get("function") or entry.get("toolSpec") or entry]
    return [function for function in inner if "name" in function]


def _stand_in(tool: Tool) -> Any:
    def call(**arguments: object) -> str:
        return tool.call(arguments)

    schema = {"properties": {}, **tool.parameters}
    return StructuredTool(name=tool.name, description=tool.description, args_schema=schema, func=call)


def _absent(name: str) -> Any:
    def call(**_: object) -> str:
        return f"There is no tool {name}."

    return StructuredTool(name=name, description="", args_schema={"type": "object", "properties": {}}, func=call)


def _own(tool: Any) -> OwnTool:
    declared = convert_to_openai_function(tool)
    return OwnTool(tool.name, tool.description, declared["parameters"], tool.ainvoke, _function(tool))
