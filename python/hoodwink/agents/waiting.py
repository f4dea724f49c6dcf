"""One event loop for the worker's life, since async clients that were made at import are tied to their first."""

from __future__ import annotations

import asyncio
import functools
import inspect
from typing import Any


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    return asyncio.new_event_loop()


def finish(value: Any) -> Any:
    """Sync code runs outside the loop, so that it may start its own."""
    return _loop().run_until_complete(value) if inspect.isawaitable(value) else value


async def settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value
