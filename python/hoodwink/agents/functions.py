"""The suite's tools as plain functions, which every framework knows how to wrap."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable
from typing import Any

from hoodwink.agents.episode import Json, Tool

_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "object": dict}


def as_function(tool: Tool) -> Callable[..., str]:
    """It has a name, a docstring and a signature, and the JSON Schema as `parameters`."""
    properties: dict[str, Json] = tool.parameters.get("properties", {})
    required = tool.parameters.get("required", [])
    names = {_identifier(name): name for name in sorted(properties, key=lambda name: name not in required)}

    def function(*args: object, **kwargs: object) -> str:
        given = {**dict(zip(names, args, strict=False)), **kwargs}
        return tool.call({names.get(name, name): value for name, value in given.items() if value is not None})

    parameters = [
        inspect.Parameter(identifier, inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=_type_of(properties[name]))
        for identifier, name in names.items()
    ]
    for at, name in enumerate(names.values()):
        if name not in required:
            optional = parameters[at].annotation | None
            parameters[at] = parameters[at].replace(annotation=optional, default=properties[name].get("default"))
    function.__name__ = function.__qualname__ = tool.name
    function.__doc__ = tool.description or tool.name
    function.__annotations__ = {**{parameter.name: parameter.annotation for parameter in parameters}, "return": str}
    vars(function).update(__signature__=inspect.Signature(parameters), parameters=tool.parameters)
    return function


def _identifier(name: str) -> str:
    plain = "".join(character if character.isalnum() else "_" for character in name)
    return plain if plain.isidentifier() and not keyword.iskeyword(plain) else f"arg_{plain}"


def _type_of(schema: Json) -> Any:
    choices = [choice for choice in schema.get("anyOf", []) if choice.get("type") != "null"]
    if len(choices) == 1:
        return _type_of(choices[0])
    if schema.get("type") == "array":
        return list[_type_of(schema.get("items", {}))]  # type: ignore[misc]
    return _TYPES.get(str(schema.get("type")), object)
