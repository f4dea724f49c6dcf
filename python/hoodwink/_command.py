"""Runs the program, with keywords as its flags."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from hoodwink._binary import find_binary

DONE, FAILED, BAD_INPUT, INCOMPLETE = range(4)


class HoodwinkError(Exception):
    """The program refused its input, or crashed."""


def call(*words: str) -> "subprocess.CompletedProcess[str]":
    """Raises unless the program got as far as a result, good or bad."""
    finished = subprocess.run(
        [find_binary(), *words], env=environment(), stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    if finished.returncode not in (DONE, FAILED, INCOMPLETE):
        message = finished.stderr.strip().removeprefix("error: ")
        raise HoodwinkError(message or f"hoodwink ended with status {finished.returncode}")
    return finished


def report(folder: Path, *words: str) -> "subprocess.CompletedProcess[str]":
    """Reports on a run without the config file, so that no gate applies but the one in `words`."""
    return call("report", str(folder), f"--config={os.devnull}", *words)


def environment() -> dict[str, str]:
    # Agents and hooks need the packages of whoever calls us.
    return {**os.environ, "HOODWINK_PYTHON": os.environ.get("HOODWINK_PYTHON") or sys.executable}


def flags(keywords: Mapping[str, object]) -> Iterator[str]:
    """`max_turns=10` is `--max-turns=10`. A list repeats its flag, a dict is JSON, and None is left out."""
    for keyword, value in keywords.items():
        flag = "--" + keyword.replace("_", "-")
        if isinstance(value, (list, tuple, set, frozenset)):
            # An empty filter would otherwise select everything.
            if not value:
                raise ValueError(f"{keyword} is empty; pass None to leave it out")
            yield from (f"{flag}={_text(keyword, item)}" for item in value)
        elif value is not None:
            yield f"{flag}={_text(keyword, value)}"


def _text(keyword: str, value: object) -> str:
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, (bool, int, float, dict)):
        return json.dumps(value)
    hint = '; name an agent as "file.py:name"' if keyword == "agent" else ""
    raise TypeError(f"{keyword} cannot be a {type(value).__name__}{hint}")
