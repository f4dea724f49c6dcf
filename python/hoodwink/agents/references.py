"""What a function can reach by name, found without running it. That shows the agents that it runs."""

from __future__ import annotations

import builtins
import contextlib
import dis
import functools
import inspect
import itertools
import sys
import types
from collections.abc import Collection, Iterator
from typing import Any

from hoodwink.agents import real

_SCALARS = (str, bytes, int, float, type(None))


def package_of(value: object) -> str:
    """The top-level package that defines a module, a class or a function, or else the value's class."""
    if inspect.ismodule(value):
        return value.__name__.partition(".")[0]
    return _module_name(value).partition(".")[0]


@functools.lru_cache(maxsize=1024)
def reached_by(function: Any, libraries: Collection[str] = ()) -> list[Any]:
    """The library objects that `function` names, also through containers and the user's helpers, modules and objects.

    The function's own package counts as the user's, wherever it is installed, unless it is one of `libraries`.
    """
    root = inspect.unwrap(getattr(function, "__func__", function))
    home = {package_of(root)}.difference(libraries)
    found: dict[int, object] = {}
    seen: set[tuple[int, frozenset[str]]] = set()
    # Each value comes with the attribute names in the code that has named it.
    pending: list[tuple[Any, frozenset[str]]] = [(function, frozenset())]
    for value, names in pending:
        if isinstance(value, _SCALARS) or (id(value), names) in seen:
            continue
        seen.add((id(value), names))
        is_own = value is root or package_of(value) in home or _is_users(value)
        if isinstance(value, dict | list | tuple | set | frozenset):
            pending += [(item, names) for item in (value.values() if isinstance(value, dict) else value)]
        elif isinstance(value, functools.partial):
            pending += [(item, _names(value.func)) for item in [value.func, value.args, value.keywords]]
        elif inspect.ismethod(value):
            pending += [(value.__func__, names), (value.__self__, _names(value) if is_own else frozenset())]
        elif inspect.isbuiltin(value) and not inspect.ismodule(value.__self__):
            pending.append((value.__self__, names))
        elif inspect.isfunction(value) and (is_own or inspect.unwrap(value) is root):
            pending += zip(_named_in(value), itertools.repeat(_names(value)))
        elif hasattr(type(value), "cache_info"):
            pending.append((value.__wrapped__, names))
        elif is_own:
            pending += [(item, names) for item in _attributes(value, names)]
        else:
            pending += [(vars(value).get(name), names) for name in names if inspect.ismodule(value)]
            found[id(value)] = value
    return list(found.values())


def _module_name(value: Any) -> str:
    is_definition = inspect.isclass(value) or inspect.isroutine(value)
    return str(getattr(value if is_definition else type(value), "__module__", None) or "builtins")


def _is_users(value: object) -> bool:
    module = value if inspect.ismodule(value) else sys.modules.get(_module_name(value))
    file = getattr(module, "__file__", None)
    return bool(file) and not str(file).startswith(real.LIBRARIES)


def _codes(function: Any) -> list[types.CodeType]:
    codes = [function.__code__] if hasattr(function, "__code__") else []
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]
    return codes


def _names(function: Any) -> frozenset[str]:
    return frozenset(name for code in _codes(function) for name in code.co_names)


def _named_in(function: types.FunctionType) -> Iterator[object]:
    yield function.__defaults__
    yield function.__kwdefaults__
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):
            yield cell.cell_contents
    for instruction in (it for code in _codes(function) for it in dis.get_instructions(code)):
        name = instruction.argval
        if instruction.opname == "LOAD_GLOBAL":
            yield function.__globals__.get(name, getattr(builtins, name, None))
        elif instruction.opname == "IMPORT_NAME":
            # One that is not imported yet stands for itself, as a library.
            yield sys.modules.get(name) or types.ModuleType(name)


def _attributes(value: Any, names: Collection[str]) -> Iterator[object]:
    """A property is read as code, since running it may open a connection."""
    private = inspect.getattr_static(value, "__pydantic_private__", None) and getattr(value, "__pydantic_private__", {})
    for name in [*names, "__init__" if inspect.isclass(value) else "__call__"]:
        found = inspect.getattr_static(value, name, private.get(name) if isinstance(private, dict) else None)
        if isinstance(found, types.MemberDescriptorType):
            found = getattr(value, name, None)
        elif isinstance(found, property):
            found = found.fget
        elif isinstance(found, functools.cached_property):
            found = found.func
        elif isinstance(found, classmethod | staticmethod):
            found = found.__func__
        yield types.MethodType(found, value) if inspect.isfunction(found) and not inspect.ismodule(value) else found
