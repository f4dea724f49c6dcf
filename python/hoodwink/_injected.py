"""Tells the arguments that a framework passes to a tool from those that the model writes."""

import contextlib
import inspect
import typing
from collections.abc import Callable
from typing import Any

_FRAMEWORKS = (
    "agents.",
    "autogen_core.",
    "fastmcp.",
    "google.adk.",
    "langchain",
    "langgraph.",
    "llama_index.",
    "mcp.",
    "pydantic_ai.",
    "strands.",
    "workflows.",
)
_WORDS = ("Context", "Runtime", "RunnableConfig", "Injected", "CallbackManager", "CancellationToken")


def is_injected(kind: object) -> bool:
    """Whether `kind` is a framework's class for its context, or an annotation with one."""
    if typing.get_origin(kind) is typing.Annotated:
        inner, *notes = typing.get_args(kind)
        return is_injected(inner) or any(is_injected(note if isinstance(note, type) else type(note)) for note in notes)
    if typing.get_origin(kind) is not None and type(None) in typing.get_args(kind):
        return all(is_injected(choice) for choice in typing.get_args(kind) if choice is not type(None))
    classes = getattr(typing.get_origin(kind) or kind, "__mro__", ())
    return any(
        one.__module__.startswith(_FRAMEWORKS) and any(word in one.__name__ for word in _WORDS) for one in classes
    )


def annotations(tool: Callable[..., Any]) -> dict[str, Any]:
    """Those of its parameters. One that cannot be evaluated stays as it is written."""
    written = {name: parameter.annotation for name, parameter in inspect.signature(tool).parameters.items()}
    with contextlib.suppress(NameError, TypeError):
        return written | {
            name: hint for name, hint in typing.get_type_hints(tool, include_extras=True).items() if name in written
        }
    return written
