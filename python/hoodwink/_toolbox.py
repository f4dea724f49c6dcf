"""Lists an agent's real tools, and runs those that `--record` or `--pass-through` names."""

from __future__ import annotations

import inspect
import os
import typing
from typing import Any

from hoodwink._plain import as_text
from hoodwink._requests import serve
from hoodwink.agents.backends import function_tools
from hoodwink.agents.episode import OwnTool
from hoodwink.agents.loading import load
from hoodwink.agents.waiting import finish


class Toolbox:
    def __init__(self) -> None:
        self._tools: dict[str, OwnTool] = {}

    def load(self, reference: str) -> list[dict[str, Any]]:
        self._tools = {tool.name: tool for tool in function_tools(_load_without_keys(reference))}
        return [
            {"name": tool.name, "description": tool.description, "parameters": tool.parameters, "output": _output(tool)}
            for tool in self._tools.values()
        ]

    def call(self, call: dict[str, Any]) -> dict[str, Any]:
        tool = self._tools[call["tool"]]
        try:
            result = finish(tool.call(call["arguments"]))
        except Exception as error:
            return {"text": f"{type(error).__name__}: {error}", "is_error": True}
        return {"text": as_text(result)}


def _load_without_keys(reference: str) -> object:
    """Model clients refuse to be made without a key. Stand-ins come second, since they would shadow a `.env` file."""
    try:
        return load(reference)
    except Exception:
        missing = {"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"} - os.environ.keys()
        os.environ.update(dict.fromkeys(missing, "hoodwink"))
        return load(reference)


def _output(tool: OwnTool) -> object:
    """The schema of the function's return type, where it has one and pydantic is there to tell."""
    try:
        import pydantic

        returns = typing.get_type_hints(inspect.unwrap(tool.function))["return"]  # type: ignore[arg-type]
        return pydantic.TypeAdapter(returns).json_schema(mode="serialization")
    except Exception:
        return None


def main() -> None:
    toolbox = Toolbox()
    serve(load=toolbox.load, call=toolbox.call)
