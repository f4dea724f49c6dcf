"""A worker's end of its pipe to hoodwink: JSON lines, which the user's code cannot disturb by printing or reading."""

from __future__ import annotations

import json
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any

READY = b"\nhoodwink worker ready\n"


class Pipe:
    """Make one, before any of the user's code is imported. From then on, what is printed goes to stderr."""

    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        self._sending = threading.Lock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
        self._write(READY)

    def __iter__(self) -> Iterator[Any]:
        return map(json.loads, self._incoming)

    def send(self, message: object) -> None:
        self._write(json.dumps(message, ensure_ascii=False, allow_nan=False).encode(errors="replace") + b"\n")

    def _write(self, data: bytes) -> None:
        with self._sending:
            self._outgoing.write(data)
            self._outgoing.flush()


def _end_with(parent: int) -> None:
    """An idle worker sees stdin close when its parent dies. A busy one would not."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
