"""The optimizer's process. Its first line names a program, and says to `check` or to `compile` it.

While it compiles, it asks hoodwink for episodes and proposals, many at once. Its last line is `done` or `error`.
"""

from __future__ import annotations

import importlib
import itertools
import threading
from concurrent.futures import Future
from typing import Any

from hoodwink.agents.episode import Episode, Json, Refusal, Tool
from hoodwink.agents.worker import Subject, _explain
from hoodwink.pipe import Pipe


class Line:
    """Questions from any thread, each waiting for the answer that has its id."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._ids = itertools.count()
        self._waiting: dict[int, Future[Any]] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, question: Json) -> Any:
        number, answer = next(self._ids), Future[Any]()
        self._waiting[number] = answer
        self._pipe.send({"ask": {"id": number, "ask": question}})
        return answer.result()

    def _listen(self) -> None:
        for message in self._pipe:
            self._waiting.pop(message["id"]).set_result(message["answer"])


def _program(order: Json, pipe: Pipe) -> Any:
    """With the suite's tools in its instructions, so that an optimizer starts from what an episode's model is told."""
    episode = Episode(order["sample"], order["keep"], pipe)
    tools = order["sample"]["tools"]
    episode.tools = [Tool(tool["name"], tool["description"], tool["parameters"], episode) for tool in tools]
    program, backend = Subject(order).build(episode)
    if not hasattr(backend, "retool"):
        raise Refusal(f"it is a `{type(program).__name__}`, and only DSPy programs can be compiled")
    program = program.deepcopy()
    if not episode.own.obstacle:
        backend.retool(program, episode)
    return program


def _work(order: Json, pipe: Pipe) -> Json | None:
    program = _program(order["subject"], pipe)
    # Only now, since loading the program has turned off what DSPy would fetch.
    import dspy

    from hoodwink.tuning import optimizers, state

    dspy.configure_cache(enable_disk_cache=False, enable_memory_cache=False)
    if "compile" in order:
        return optimizers.compile_program(program, order["compile"], Line(pipe).ask)
    state.load(program, order["check"]["state"])
    if "miprov2" in order["check"]["optimizers"]:
        importlib.import_module("optuna")
    return None


def main() -> None:
    pipe = Pipe()
    try:
        pipe.send({"done": _work(next(iter(pipe)), pipe)})
    except Exception as error:
        pipe.send({"error": _explain(error)})
