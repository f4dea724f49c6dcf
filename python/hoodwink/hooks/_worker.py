"""Holds one instance of the user's hook class for a whole run."""

from __future__ import annotations

import inspect
from typing import Any

from hoodwink._requests import serve
from hoodwink.agents.loading import load
from hoodwink.agents.waiting import finish
from hoodwink.hooks import Refuse, ToolCall

EVENTS = ("before", "after", "refused")


class Host:
    def __init__(self) -> None:
        self._hook: object = None

    def load(self, reference: str) -> None:
        named = load(reference)
        self._hook = named() if inspect.isclass(named) else named
        if not any(hasattr(self._hook, event) for event in EVENTS):
            raise TypeError(f"it has none of the methods {', '.join(EVENTS)}")

    def tell(self, event: dict[str, Any]) -> str | None:
        """The reason, if the hook refuses."""
        name = event.pop("event")
        method = getattr(self._hook, name, None)
        try:
            returned = finish(method(ToolCall(**event))) if method else None
        except Refuse as refusal:
            return str(refusal) or "A hook refused this call."
        # Whoever returns False means to refuse, and must not be ignored.
        if returned is not None:
            raise TypeError(f"`{name}` returned {returned!r}; return None, or raise hoodwink.hooks.Refuse")
        return None


def main() -> None:
    host = Host()
    serve(load=host.load, tell=host.tell)
