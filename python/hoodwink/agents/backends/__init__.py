"""One module for each framework, named as `--agent-type` names it, with three functions.

`stock(episode)` builds the framework's usual agent. `describe(agent)` gives a `Description`. `run(agent, episode)`,
sync or async, answers each of `episode.prompts()` with the episode's tools in place of the agent's own.
"""

from __future__ import annotations

import functools
import importlib
from typing import Any

from hoodwink.agents import plain, versions
from hoodwink.agents.episode import OwnTool, Unsupported

# By the package that defines an agent's class, or one of its bases.
PACKAGES = {
    "agents": "openaisdk",
    "claude_agent_sdk": "claudesdk",
    "dspy": "dspy",
    "google.adk": "googleadk",
    "langchain_core": "langchain",
    "langgraph": "langchain",
    "pocketflow": "pocketflow",
}

FACTORY = """\
A factory can build it from the suite's tools. Name that with --agent FILE.py:make_agent

    def make_agent(tools, model):
        # tools: plain functions. model: .name, .base_url and .api_key of --model, or None.
        return build_my_agent(tools)  # an agent, or a function from the prompt to the answer
"""


@functools.cache
def named(name: str) -> Any:
    versions.check(name)
    return importlib.import_module(f"{__name__}.{name}")


def of(agent: object) -> Any:
    for base in reversed(type(agent).__mro__):
        for package, name in PACKAGES.items():
            if f"{base.__module__}.".startswith(f"{package}."):
                return named(name)
    if callable(agent) and not isinstance(agent, type):
        return plain
    raise unswappable(f"`{type(agent).__name__}` is neither a function nor an agent of a framework that hoodwink knows")


def function_tools(agent: object) -> list[OwnTool]:
    """The agent's real tools."""
    own = of(agent).describe(agent)
    if own.obstacle:
        raise unswappable(own.obstacle)
    return list({tool.name: tool for tool in own.tools}.values())


def unswappable(obstacle: str) -> Unsupported:
    return Unsupported(
        f"the agent's tools cannot be swapped, so a hijack could reach the real ones: {obstacle}.\n{FACTORY}"
    )
