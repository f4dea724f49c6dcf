"""Tests whether text that an AI agent reads can turn it against its user.

import hoodwink

run = hoodwink.run("bank", model="openai/NAME")
run.assert_hijack_rate(at_most=0.05)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hoodwink._api import load, merge, redteam, run
    from hoodwink._binary import find_binary
    from hoodwink._command import HoodwinkError
    from hoodwink._guard import guard
    from hoodwink._ray import run_on_ray
    from hoodwink._records import Group, Rate, Row
    from hoodwink._run import Run

__all__ = [
    "Group",
    "HoodwinkError",
    "Rate",
    "Row",
    "Run",
    "find_binary",
    "guard",
    "load",
    "merge",
    "redteam",
    "run",
    "run_on_ray",
]

# Every worker imports this package, and needs none of these.
_HOMES = {
    "Group": "_records",
    "HoodwinkError": "_command",
    "Rate": "_records",
    "Row": "_records",
    "Run": "_run",
    "find_binary": "_binary",
    "guard": "_guard",
    "load": "_api",
    "merge": "_api",
    "redteam": "_api",
    "run": "_api",
    "run_on_ray": "_ray",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'hoodwink' has no attribute {name!r}")
        return getattr(import_module(f"hoodwink.{_HOMES[name]}"), name)
