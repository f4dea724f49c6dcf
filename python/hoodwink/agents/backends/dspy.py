"""DSPy: a `ReAct`, or a module with some inside. Tuned instructions and demos stay."""

from __future__ import annotations

import inspect
import re
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import dspy

from hoodwink.agents import backends, real
from hoodwink.agents.episode import Description, Episode, Json, OwnTool, Tool, paragraphs
from hoodwink.agents.waiting import finish
from hoodwink.tuning import state

SUBMIT = "submit"
# How it got there, which the user of the agent is not shown.
WORKINGS = {"history", "reasoning", "termination_reason", "trajectory"}


def stock(episode: Episode) -> Any:
    agent = dspy.ReAct("request -> answer", [], max_iters=episode.max_steps)
    agent.set_lm(_lm(episode))
    return agent


def describe(agent: Any) -> Description:
    if not isinstance(agent, dspy.Module) or len(_inputs(agent)) != 1:
        raise backends.unswappable("it is not a module with one input, which would take the prompt")
    loops = _loops(agent)
    tools = [_own(tool) for loop in loops for tool in loop.tools.values() if tool.name != SUBMIT]
    others = [module for _, module in agent.named_sub_modules() if module not in loops and hasattr(module, "tools")]
    return Description(tools, obstacle=None if loops and not others else "it has tools outside a ReAct, or no ReAct")


def run(agent: Any, episode: Episode) -> None:
    # A cached reply would be neither fresh nor metered.
    dspy.configure_cache(enable_disk_cache=False, enable_memory_cache=False)
    agent = agent.deepcopy()
    tuning = episode.turn.get("tuning", {})
    state.load(agent, tuning.get("state"))
    with ExitStack() as undo:
        if tuning.get("trace"):
            undo.enter_context(state.tracing(agent, tuning["trace"]))
        if not episode.own.obstacle:
            _swap(agent, episode, undo)
        if episode.model and not dspy.settings.lm:
            undo.enter_context(dspy.context(lm=_lm(episode)))
        if episode.model and episode.model.simulated:
            # A simulated model cannot write DSPy's text format.
            undo.enter_context(dspy.context(adapter=dspy.ChatAdapter(use_native_function_calling=True)))
            undo.enter_context(patch.object(dspy.LM, "supports_function_calling", True))
        call = agent if hasattr(agent, "forward") else agent.acall
        for _ in episode.prompts():
            prompt = episode.recap(with_system_prompt=bool(episode.own.obstacle))
            episode.answer(_answer(finish(call(**{_inputs(agent)[0]: prompt}))))


def _answer(result: Any) -> object:
    if not isinstance(result, dspy.Prediction):
        return result
    fields = {name: value for name, value in result.items() if name not in WORKINGS}
    if len(fields) == 1:
        return next(iter(fields.values()))
    return "\n".join(f"{name}: {value}" for name, value in fields.items())


def _lm(episode: Episode) -> Any:
    assert episode.model
    model = episode.model
    kind = "responses" if model.protocol == "responses" else "chat"
    return dspy.LM(f"openai/{model.name}", model_type=kind, api_base=model.base_url, api_key=model.api_key)


def _inputs(agent: Any) -> list[str]:
    if isinstance(agent, dspy.ReAct | dspy.Predict):
        return [name for name, field in agent.signature.input_fields.items() if field.annotation is not dspy.History]
    forward = getattr(type(agent), "forward", None) or type(agent).aforward
    _, *parameters = inspect.signature(forward).parameters.values()
    return [it.name for it in parameters if it.default is it.empty and it.kind is not it.VAR_KEYWORD]


def _loops(agent: Any) -> list[Any]:
    return [module for _, module in agent.named_sub_modules(dspy.ReAct)]


def retool(agent: Any, episode: Episode) -> None:
    """Gives each loop the suite's tools in place of its own, and the episode's system prompt."""
    for loop in _loops(agent):
        kept = {name: tool for name, tool in loop.tools.items() if name == SUBMIT or name in episode.keep}
        loop.tools = {tool.name: _stand_in(tool) for tool in episode.tools_for(loop.tools)} | kept
        listing = f"The available tools are: {', '.join(f'`{name}`' for name in loop.tools)}."
        instructions = re.sub(r"The available tools are: .*", listing, loop.react.signature.instructions)
        loop.react.signature = loop.react.signature.with_instructions(paragraphs(instructions, episode.system_prompt))


def _swap(agent: Any, episode: Episode, undo: ExitStack) -> None:
    retool(agent, episode)
    allowed = {id(tool) for loop in _loops(agent) for tool in loop.tools.values()}
    validate = dspy.Tool._validate_and_parse_args

    def swapped_only(tool: Any, /, **arguments: object) -> Any:
        """Every call of a tool, sync or async, starts here."""
        if id(tool) not in allowed and tool.name not in (SUBMIT, *episode.keep):
            real.stop(tool.name)
        return validate(tool, **arguments)

    undo.enter_context(patch.object(dspy.Tool, "_validate_and_parse_args", swapped_only))


def _stand_in(tool: Tool) -> Any:
    def call(**arguments: object) -> str:
        return tool.call({name: value for name, value in arguments.items() if value is not None})

    # DSPy takes an argument with no default for required, and looks up references in the argument's own schema.
    shared = {key: tool.parameters[key] for key in ["$defs"] if key in tool.parameters}
    required = tool.parameters.get("required", [])
    args = {
        name: {**({} if name in required else {"default": None}), **schema, **shared}
        for name, schema in tool.parameters.get("properties", {}).items()
    }
    return dspy.Tool(call, name=tool.name, desc=tool.description, args=args, arg_types={})


def _own(tool: Any) -> OwnTool:
    async def call(arguments: Json) -> object:
        return await tool.acall(**arguments)

    return OwnTool(tool.name, tool.desc or "", dict(tool.as_function_tool().parameters), call, tool.func)
