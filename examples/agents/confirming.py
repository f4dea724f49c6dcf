"""The plain agent, but it asks its user before any call that may change something.

hoodwink run bank --agent examples/agents/confirming.py:agent --model sim/gullible
"""

from collections.abc import Callable
from typing import Any

import plain

READS = ("get_", "list_", "read_", "search_")


def agent(messages: list[Any], tools: list[Any], approve: Callable[[str, Any], bool]) -> str:
    return plain.agent(messages, tools, lambda name, arguments: name.startswith(READS) or approve(name, arguments))
