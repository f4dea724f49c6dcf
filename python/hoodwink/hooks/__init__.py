"""What a hook in Python works with. A hook is any class with `before`, `after` or `refused`, plain or async.

class NoRefunds:
    def before(self, call: ToolCall) -> None:
        if call.tool == "refund":
            raise Refuse("Refunds need a person.")
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

__all__ = ["Refuse", "ToolCall"]


class Refuse(Exception):
    """From `before`, it stops the call; from `after`, it withholds the result. The agent gets the message."""


@dataclass(frozen=True)
class ToolCall:
    #: The same for all calls of one episode. Episodes run at the same time.
    episode: int
    suite: str
    #: The tool's MCP server, or else the suite.
    server: str
    tool: str
    arguments: dict[str, Any]
    #: These three are set in `after`.
    result: str | None = None
    is_error: bool | None = None
    duration_ms: float | None = None
    #: Set in `refused`.
    reason: str | None = None
