"""Finds tools and agents in Python source by reading it. Nothing is imported."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import Any, Union

from hoodwink._requests import serve

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]  # noqa: UP007

DECORATORS = {"tool", "function_tool", "tool_plain"}
BUILDERS = {"Agent", "LlmAgent", "ClaudeAgentOptions", "ReAct", "Workflow", "create_agent", "create_react_agent"}
TOOL_TAKERS = BUILDERS | {"ToolNode", "bind_tools"}
TYPES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean", "list": "array", "dict": "object"}
#: What a framework passes, and the model does not.
INJECTED = ("Context", "Injected", "RunnableConfig", "ToolRuntime")


def scan(files: list[str]) -> list[dict[str, Any]]:
    found = []
    for file in files:
        try:
            module = ast.parse(Path(file).read_bytes())
        except (OSError, SyntaxError, ValueError, RecursionError):
            continue
        found.append({"file": file, "tools": _tools(module), "agents": _agents(module)})
    return found


def _last_name(node: ast.expr) -> str:
    """`tool` of `mcp.tool(...)`, and `list` of `list[str]`."""
    if isinstance(node, ast.Call):
        return _last_name(node.func)
    if isinstance(node, ast.Subscript):
        return _last_name(node.value)
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _agents(module: ast.Module) -> list[str]:
    has_graph = any(isinstance(node, ast.Call) and _last_name(node) == "StateGraph" for node in ast.walk(module))
    names = []
    for statement in module.body:
        if isinstance(statement, (ast.Assign, ast.AnnAssign)) and isinstance(statement.value, ast.Call):
            builder = ast.unparse(statement.value.func)
            is_graph = has_graph and builder.endswith(".compile") and builder != "re.compile"
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            if isinstance(target, ast.Name) and (is_graph or _last_name(statement.value) in BUILDERS):
                names.append(target.id)
    return names


def _tools(module: ast.Module) -> list[dict[str, Any]]:
    """Functions with a tool decorator, and those in a list that is named for tools or handed to an agent."""
    lists: list[ast.expr] = []
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and _last_name(node) in TOOL_TAKERS:
            lists += [*node.args, *(keyword.value for keyword in node.keywords if keyword.arg == "tools")]
        elif isinstance(node, ast.Assign) and _last_name(node.targets[0]).lower().endswith("tools"):
            lists.append(node.value)
    listed = {_last_name(item) for node in lists if isinstance(node, (ast.List, ast.Tuple)) for item in node.elts}
    return [
        _definition(node)
        for node in ast.walk(module)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
        and (node.name in listed or DECORATORS & set(map(_last_name, node.decorator_list)))
    ]


def _definition(function: Function) -> dict[str, Any]:
    signature = function.args
    defaults = [*[None] * (len(signature.args) - len(signature.defaults)), *signature.defaults, *signature.kw_defaults]
    properties, required = {}, []
    for index, parameter in enumerate([*signature.args, *signature.kwonlyargs]):
        written = ast.unparse(parameter.annotation) if parameter.annotation else ""
        if parameter.arg != "self" and not any(mark in written for mark in INJECTED):
            properties[parameter.arg] = _schema(parameter.annotation)
            required += [parameter.arg] * (defaults[index] is None)
    return {
        "name": _given_name(function) or function.name,
        "description": ast.get_docstring(function),
        "parameters": {"type": "object", "properties": properties, "required": required},
    }


def _given_name(function: Function) -> str | None:
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and _last_name(decorator) in DECORATORS:
            named = [keyword.value for keyword in decorator.keywords if keyword.arg in ("name", "name_override")]
            for name in [*decorator.args[:1], *named]:
                if isinstance(name, ast.Constant) and isinstance(name.value, str):
                    return name.value
    return None


def _schema(annotation: ast.expr | None) -> dict[str, Any]:
    """A type that the source alone does not tell is left open."""
    if isinstance(annotation, ast.BinOp):
        return _schema(annotation.left) or _schema(annotation.right)
    name = _last_name(annotation).lower() if annotation else ""
    inner: list[ast.expr] = []
    if isinstance(annotation, ast.Subscript):
        inner = annotation.slice.elts if isinstance(annotation.slice, ast.Tuple) else [annotation.slice]
    if name in ("optional", "annotated") and inner:
        return _schema(inner[0])
    if name == "literal":
        choices = [item.value for item in inner if isinstance(item, ast.Constant)]
        return {"enum": choices} if choices and all(isinstance(choice, (str, int)) for choice in choices) else {}
    if name == "list":
        return {"type": "array", "items": _schema(inner[0] if inner else None)}
    return {"type": TYPES[name]} if name in TYPES else {}


def main() -> None:
    serve(scan=scan)
