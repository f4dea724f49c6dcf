"""The worker's process: one JSON line in, one JSON line out.

A request is `{"op", "arguments"}`, and its reply `{"ok": value}` or `{"error": text}`. This module runs on a Python
that is too old for AgentDojo or lacks it, so that it can say so.
"""

from __future__ import annotations

import faulthandler
import functools
import gc
import signal
from typing import TYPE_CHECKING, Any

from hoodwink.agentdojo import package
from hoodwink.pipe import Pipe

if TYPE_CHECKING:
    from hoodwink.agentdojo.defenses import Defenses
    from hoodwink.agentdojo.service import Service


def main() -> None:
    pipe = Pipe()
    faulthandler.enable()
    # It is for the parent to say when the work ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for request in pipe:
        try:
            pipe.send({"ok": _method(request["op"])(**request["arguments"])})
        except Exception as error:
            pipe.send({"error": f"{type(error).__name__}: {error}"})


def _method(op: str) -> Any:
    """A worker serves either suites or defenses, since only the second kind imports AgentDojo's model clients."""
    if op == "installed":
        return package.installed
    room, _, name = op.rpartition(".")
    return getattr(_defenses() if room == "defenses" else _service(), name)


@functools.lru_cache(maxsize=None)
def _defenses() -> Defenses:
    from hoodwink.agentdojo.defenses import Defenses

    return Defenses()


@functools.lru_cache(maxsize=None)
def _service() -> Service:
    # What the import builds lives for ever, so the collector need not look at it, now or later.
    gc.disable()
    package.leave_out_model_clients()
    from hoodwink.agentdojo import shortcuts
    from hoodwink.agentdojo.service import Service

    shortcuts.install()
    gc.freeze()
    gc.enable()
    return Service()
