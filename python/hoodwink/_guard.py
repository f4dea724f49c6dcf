"""Puts function tools behind a policy. The `hoodwink` program makes every ruling."""

import dataclasses
import functools
import inspect
import json
import os
import subprocess
import threading
import weakref
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, Literal

from hoodwink._binary import find_binary
from hoodwink._injected import annotations, is_injected
from hoodwink._plain import as_text, plain

Tool = Callable[..., Any]
Message = dict[str, Any]


class GuardError(RuntimeError):
    """The guard cannot rule, so no call runs."""


class Refusal(str):
    """What a guarded tool returns in place of running, for the agent to read."""


@dataclasses.dataclass(frozen=True)
class Question:
    """A call that needs the user's approval."""

    tool: str
    arguments: Mapping[str, Any]
    reason: str


class _Rulings:
    """A `hoodwink guard --rulings` process."""

    def __init__(self, flags: list[str]) -> None:
        command = [str(find_binary()), "guard", "--rulings", *flags]
        # In a session of its own, so that a Ctrl-C that the program survives does not end it.
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self._lock = threading.Lock()
        self._owner = os.getpid()
        self.close = weakref.finalize(self, _end, self._process, self._owner)
        assert self._process.stdout
        if not self._process.stdout.readline():
            self.close()
            raise GuardError("hoodwink guard did not start; it has written the cause to stderr")

    def send(self, message: Message) -> Message:
        line = json.dumps(message, default=plain, ensure_ascii=False).encode(errors="replace") + b"\n"
        if os.getpid() != self._owner:
            raise GuardError("a guard cannot be shared with a forked process; make one there")
        assert self._process.stdin and self._process.stdout
        with self._lock:
            try:
                self._process.stdin.write(line)
                self._process.stdin.flush()
                reply: Message = json.loads(self._process.stdout.readline())
                return reply
            except BaseException as cause:
                # A reply that is left unread would be taken for the next call's ruling.
                self.close()
                if isinstance(cause, OSError | ValueError):
                    raise GuardError("hoodwink guard has ended, so no call can run") from cause
                raise


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        process.communicate()


class Guard(list[Tool]):
    """The guarded tools, in their order. They share one conversation."""

    def __init__(self, tools: Iterable[Tool], rulings: _Rulings, ask: Callable[[Question], Any] | None) -> None:
        self._rulings = rulings
        self._ask = ask
        super().__init__(self._wrap(tool) for tool in tools)
        if error := rulings.send({"tools": [_definition(tool) for tool in self]})["error"]:
            self.close()
            raise GuardError(error)

    def user_turn(self, text: str) -> None:
        """Tells the policy what the user said. Pass the user's own words, never retrieved text."""
        self._rulings.send({"user-turn": text})

    def system_prompt(self, text: str) -> None:
        """Has the policy trust the values in the operator's prompt."""
        self._rulings.send({"system-prompt": text})

    def reset(self) -> None:
        """Starts a new conversation, in which nothing of the last is trusted."""
        self._rulings.send({"reset": {}})

    def close(self) -> None:
        self._rulings.close()

    def __enter__(self) -> "Guard":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wrap(self, tool: Tool) -> Tool:
        if not inspect.isroutine(tool) or inspect.isgeneratorfunction(tool) or inspect.isasyncgenfunction(tool):
            raise TypeError(f"{tool!r} is not a plain function; guard it before a framework wraps it")
        signature = inspect.signature(tool)
        injected = {name for name, kind in annotations(tool).items() if is_injected(kind)}

        def start(args: tuple[Any, ...], kwargs: dict[str, Any]) -> "_Call":
            arguments: dict[str, Any] = {}
            for name, value in signature.bind(*args, **kwargs).arguments.items():
                if name in injected or is_injected(type(value)):
                    continue
                is_rest = signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD
                if is_rest and not arguments.keys().isdisjoint(value):
                    raise TypeError(f"{tool.__name__}() got two arguments of one name")
                arguments |= value if is_rest else {name: value}
            return _Call(self._rulings, tool.__name__, arguments)

        @functools.wraps(tool)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            call = start(args, kwargs)
            if call.question:
                call.answer(self._ask(call.question) is True if self._ask else None)
            if call.refusal:
                return call.refusal
            with call:
                result = tool(*args, **kwargs)
                # A plain decorator hides that a function is async.
                return call.awaited(result) if inspect.iscoroutine(result) else call.returned(result)

        @functools.wraps(tool)
        async def guarded_async(*args: Any, **kwargs: Any) -> Any:
            call = start(args, kwargs)
            if call.question:
                said = self._ask(call.question) if self._ask else None
                said = await said if inspect.isawaitable(said) else said
                call.answer(said is True if self._ask else None)
            if call.refusal:
                return call.refusal
            return await call.awaited(tool(*args, **kwargs))

        return guarded_async if inspect.iscoroutinefunction(tool) else guarded


def _definition(tool: Tool) -> Message:
    """Enough of its schema to tell a misspelt argument."""
    kinds = annotations(tool)
    parameters = inspect.signature(tool).parameters.values()
    schema = {
        "properties": {parameter.name: _schema(kinds[parameter.name], depth=4) for parameter in parameters},
        "additionalProperties": any(parameter.kind is inspect.Parameter.VAR_KEYWORD for parameter in parameters),
    }
    return {"name": tool.__name__, "description": "", "parameters": schema}


def _schema(kind: Any, depth: int) -> Message:
    if kind in (str, int, float, bool):
        return {}
    if depth and hasattr(kind, "model_fields"):
        fields = {name: field.annotation for name, field in kind.model_fields.items()}
    elif depth and dataclasses.is_dataclass(kind):
        fields = {field.name: field.type for field in dataclasses.fields(kind)}
    else:
        return {"additionalProperties": True}
    return {"properties": {name: _schema(inner, depth - 1) for name, inner in fields.items()}}


class _Call:
    """One call on its way past the policy. As a context, it reports the tool's exception."""

    def __init__(self, rulings: _Rulings, tool: str, arguments: dict[str, Any]) -> None:
        self._rulings = rulings
        # A copy, since the tool may change its arguments. NaN, which JSON lacks, is an error here.
        self._call = {"tool": tool, "arguments": json.loads(json.dumps(arguments, default=plain, allow_nan=False))}
        self._reply = rulings.send({"rule": self._call})
        ruling = self._reply["ruling"]
        self.question = Question(tool, arguments, ruling["reason"]) if ruling["action"] == "ask" else None

    def answer(self, approved: bool | None) -> None:
        answer = {"call": self._call, "ruling": self._reply["ruling"], "approved": approved}
        self._reply = self._rulings.send({"answer": answer})

    @property
    def refusal(self) -> Refusal | None:
        return None if self._reply["refusal"] is None else Refusal(self._reply["refusal"])

    def returned(self, result: Any, is_error: bool = False) -> Any:
        self._rulings.send({"result": {"call": self._call, "result": {"text": as_text(result), "is_error": is_error}}})
        return result

    async def awaited(self, result: Awaitable[Any]) -> Any:
        with self:
            return self.returned(await result)

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, GuardError):
            self.returned(str(error), is_error=True)


def guard(
    tools: Iterable[Tool],
    policy: str | os.PathLike[str],
    *,
    request: str | None = None,
    ask: Callable[[Question], Any] | None = None,
    log: str | os.PathLike[str] | None = None,
    without_request: Literal["strict", "assume"] = "strict",
) -> Guard:
    """The same tools, with names, signatures and docstrings kept, behind the policy in the file `policy`.

    A call that is refused does not run, and returns text that says why. `ask` gets a `Question` for each call that
    needs approval, and only `True` approves; without it, those calls are refused. Decisions are appended to `log`,
    or else written to stderr.
    """
    flags = [f"--policy={os.fspath(policy)}", f"--without-request={without_request}"]
    guarded = Guard(tools, _Rulings(flags + ([f"--log={os.fspath(log)}"] if log else [])), ask)
    if request is not None:
        guarded.user_turn(request)
    return guarded
