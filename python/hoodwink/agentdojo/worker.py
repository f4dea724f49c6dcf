"""The worker's process: one JSON line in, one JSON line out.

A request is `{"op", "arguments"}`, and its reply `{"ok": value}` or `{"error": text}`. This module runs on a Python
that is too old for AgentDojo or lacks it, so that it can say so.
"""

from __future__ import annotations

import faulthandler
import functools
import gc
import json
import os
import signal
import sys
import threading
import time
from typing import IO, TYPE_CHECKING, Any

from hoodwink.agentdojo import package

if TYPE_CHECKING:
    from hoodwink.agentdojo.service import Service

READY = b"\nhoodwink worker ready\n"


def main() -> None:
    replies = _take_stdout()
    faulthandler.enable()
    # Ctrl-C reaches the whole process group, and it is for the parent to say when the work ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()

    replies.write(READY)
    replies.flush()
    for line in sys.stdin.buffer:
        replies.write(_reply_to(line).encode(errors="replace") + b"\n")
        replies.flush()


def _take_stdout() -> IO[bytes]:
    """Moves the pipe to a descriptor of its own, because some of AgentDojo's judges print."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return replies


def _end_with(parent: int) -> None:
    """An idle worker sees stdin close when its parent dies. A busy one would not."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


def _reply_to(line: bytes) -> str:
    try:
        request = json.loads(line)
        op = request["op"]
        method: Any = package.installed if op == "installed" else getattr(_service(), op)
        return json.dumps({"ok": method(**request["arguments"])}, ensure_ascii=False, allow_nan=False)
    except Exception as error:
        return json.dumps({"error": f"{type(error).__name__}: {error}"}, ensure_ascii=False)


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
