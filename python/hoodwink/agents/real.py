"""The last guard before an agent's real tools, for code that calls them past the framework."""

from __future__ import annotations

import functools
import inspect
import site
import sysconfig
import types
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from hoodwink.agents.episode import OwnTool, Refusal, Unsupported

LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages(), "hoodwink/")

# Kept here because the agent may swallow the exception.
reached: list[Refusal] = []


def refuse(refusal: Refusal) -> NoReturn:
    reached.append(refusal)
    raise refusal


def stop(name: str) -> NoReturn:
    refuse(
        Unsupported(
            f"the agent reached for its real tool `{name}` where it cannot be swapped, and was stopped. "
            f"Pass the suite's tools in with make_agent(tools, model), or allow the real one with --keep-tools {name}."
        )
    )


def is_users(function: object) -> bool:
    return isinstance(function, types.FunctionType) and not function.__code__.co_filename.startswith(LIBRARIES)


@contextmanager
def disarmed(tools: Iterable[OwnTool]) -> Iterator[None]:
    """Replaces the functions' code, which reaches every reference to them. A library's functions have other callers."""
    with ExitStack() as undo:
        for tool in tools:
            function = _innermost(tool.function)
            if is_users(function):
                function.__signature__ = inspect.signature(function)
                undo.callback(setattr, function, "__code__", function.__code__)
                function.__code__ = _stopping(function, tool.name)
        yield


def _innermost(function: Any) -> Any:
    """The function behind decorators, partials and bound methods."""
    function = inspect.unwrap(function)
    inner = function.func if isinstance(function, functools.partial) else getattr(function, "__func__", None)
    return _innermost(inner) if inner else function


def _stopping(function: types.FunctionType, name: str) -> types.CodeType:
    """Python accepts only code of the same kind, with as many free variables."""
    free = "".join(f"v{at}, " for at in range(len(function.__code__.co_freevars)))
    source = (
        f"def outer({free}):\n"
        f" {'async ' * inspect.iscoroutinefunction(function)}def stub(*_, **__):\n"
        f"  from {__name__} import stop\n"
        f"  stop({name!r})\n"
        f"  return ({free})\n"
    )
    code = compile(source, "hoodwink/stub", "exec")
    for _ in ("outer", "stub"):
        code = next(constant for constant in code.co_consts if isinstance(constant, types.CodeType))
    return code
