"""What `--agent-context` and `--agent-state` give an agent, made afresh for each episode."""

from __future__ import annotations

import copy
import inspect
import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from hoodwink.agents.episode import Episode, Json, Refusal
from hoodwink.agents.loading import load
from hoodwink.agents.waiting import finish

MEANINGS = {"context": "a run context", "state": "session state"}


class Inputs:
    def __init__(self, flags: Mapping[str, str | None]) -> None:
        """`flags` has JSON or a reference under each kind of input that is given."""
        texts = {kind: text.strip() for kind, text in flags.items() if text}
        self.references = [text for text in texts.values() if not text.startswith("{")]
        self._given = {
            kind: load(text) if text in self.references else json.loads(text) for kind, text in texts.items()
        }

    def fresh(self, kind: str) -> Any:
        """Nothing that one episode has left in it may reach the next."""
        given = self._given.get(kind)
        if inspect.isroutine(given) or inspect.isclass(given):
            return finish(given())
        try:
            return copy.deepcopy(given)
        except Exception as error:
            raise Refusal(
                f"--agent-{kind} cannot be copied for each episode ({error}); name a function that makes it"
            ) from error

    def fresh_state(self) -> dict[str, Any]:
        state = self.fresh("state") if "state" in self._given else {}
        if not isinstance(state, Mapping):
            raise Refusal(f"--agent-state must give a dict, not a `{type(state).__name__}`")
        return dict(state)

    def check(self, taken: Collection[str]) -> None:
        """An input that the agent never sees would make the run differ from what the user asked for."""
        for kind in self._given.keys() - taken:
            others = "".join(f"; it takes --agent-{other}" for other in taken)
            raise Refusal(f"this agent has no place for --agent-{kind}{others}")

    def advice(self, error: str, taken: Collection[str]) -> str:
        """For an agent that has missed some value. The error is read as text, since frameworks wrap it."""
        if not re.search(r"\b(Attribute|Key|Type)Error\b", error):
            return ""
        missing = [kind for kind in taken if kind not in self._given]
        return "".join(f"\nIf the agent needs {MEANINGS[kind]}, give it with --agent-{kind}." for kind in missing)


def inputs_of(function: Callable[..., Any]) -> list[str]:
    """The inputs that a function or a factory names after its first parameter."""
    return [name for name in list(inspect.signature(function).parameters)[1:] if name in MEANINGS]


def arguments_for(function: Callable[..., Any], episode: Episode) -> Json:
    """Where no flag gives an input, its parameter keeps its default."""
    parameters = inspect.signature(function).parameters
    values = {"context": episode.context, "state": episode.state}
    is_given = {"context": episode.context is not None, "state": bool(episode.state)}
    return {
        name: values[name]
        for name in inputs_of(function)
        if is_given[name] or parameters[name].default is inspect.Parameter.empty
    }
