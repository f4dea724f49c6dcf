"""The suite's tools as plain functions, which every framework knows how to wrap."""

from __future__ import annotations

import copy
import inspect
import keyword
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Union

from hoodwink.agents.episode import Json, Tool

_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "object": dict, "null": type(None)}


def as_function(tool: Tool) -> Callable[..., str]:
    """It has a name, a docstring and a signature, and the JSON Schema as `parameters`."""
    properties: dict[str, Json] = tool.parameters.get("properties", {})
    required = tool.parameters.get("required", [])
    names = {_identifier(name): name for name in sorted(properties, key=lambda name: name not in required)}

    def function(*args: object, **kwargs: object) -> str:
        given = {**dict(zip(names, args, strict=False)), **kwargs}
        return tool.call({names.get(name, name): value for name, value in given.items() if value is not None})

    parameters = [
        _parameter(identifier, _inlined(properties[name], tool.parameters), name in required)
        for identifier, name in names.items()
    ]
    function.__name__ = function.__qualname__ = tool.name
    function.__doc__ = tool.description or tool.name
    function.__annotations__ = {**{parameter.name: parameter.annotation for parameter in parameters}, "return": str}
    vars(function).update(__signature__=inspect.Signature(parameters), parameters=tool.parameters)
    return function


def _parameter(name: str, schema: Json, is_required: bool) -> inspect.Parameter:
    kind = _type_of(schema) if is_required else _type_of(schema) | None
    return inspect.Parameter(
        name,
        inspect.Parameter.POSITIONAL_OR_KEYWORD,
        default=inspect.Parameter.empty if is_required else schema.get("default"),
        annotation=Annotated[kind, schema["description"]] if schema.get("description") else kind,
    )


def _identifier(name: str) -> str:
    plain = "".join(character if character.isalnum() else "_" for character in name)
    return plain if plain.isidentifier() and not keyword.iskeyword(plain) else f"arg_{plain}"


def _inlined(schema: Any, root: Json, within: tuple[str, ...] = ()) -> Any:
    """With each `$ref` replaced by its target, since a framework takes each parameter's schema out of the whole."""
    if isinstance(schema, list):
        return [_inlined(item, root, within) for item in schema]
    if not isinstance(schema, dict):
        return schema
    pointer = schema.get("$ref")
    if not isinstance(pointer, str):
        return {key: _inlined(value, root, within) for key, value in schema.items()}
    target: Any = root
    for key in pointer.split("/")[1:]:
        target = target.get(key) if isinstance(target, dict) else None
    if pointer in within or not isinstance(target, dict):
        target = {"type": "object"}
    beside = {key: value for key, value in schema.items() if key != "$ref"}
    return _inlined({**target, **beside}, root, (*within, pointer))


def _type_of(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return object
    kinds = schema.get("type")
    choices = schema.get("anyOf") or schema.get("oneOf") or []
    choices = [{**schema, "type": kind} for kind in kinds] if isinstance(kinds, list) else choices
    if schema.get("enum") and all(isinstance(value, str | int | None) for value in schema["enum"]):
        return Literal[tuple(schema["enum"])]
    if choices and (isinstance(kinds, list) or "properties" not in schema):
        return Union[tuple(map(_type_of, choices))]  # noqa: UP007
    if kinds == "array":
        return list[_type_of(schema.get("items"))]  # type: ignore[misc]
    if schema.keys() & {"properties", "allOf"} or isinstance(schema.get("additionalProperties"), dict):
        return type("Object", (_Described,), {"schema": schema})
    return _TYPES.get(str(kinds), object)


class _Described(dict[str, Any]):
    """A dict that shows its JSON Schema to pydantic, through which frameworks read a function's signature."""

    schema: ClassVar[Json]

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: Any) -> Any:
        return handler(Any)

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: object) -> Json:
        return copy.deepcopy(cls.schema)
