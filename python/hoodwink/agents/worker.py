"""The worker's process. It loads one agent, describes it, and then plays one episode at a time.

The first line says what to load. Each later one is a turn, which gets an answer or an error; `null` ends the episode.
"""

from __future__ import annotations

import inspect
import sys
import traceback
from typing import Any

from hoodwink.agents import backends, grpc_calls, real, routing, versions
from hoodwink.agents.episode import Declined, Description, Episode, Json, Refusal, StepLimit, Tool
from hoodwink.agents.functions import as_function
from hoodwink.agents.inputs import Inputs, arguments_for, inputs_of
from hoodwink.agents.loading import load, module_of, silence_telemetry
from hoodwink.agents.waiting import finish
from hoodwink.pipe import Pipe


class Subject:
    """The user's agent, the user's factory, or a framework's stock agent."""

    def __init__(self, order: Json) -> None:
        silence_telemetry()
        routing.install((order["sample"]["model"] or {}).get("root_url"))
        if routing.root_url:
            grpc_calls.install()
        self.keep: list[str] = order["keep"]
        self.stock = backends.named(order["type"]) if order["type"] else None
        self.loaded: Any = None if self.stock else load(order["reference"])
        self.inputs = Inputs(order.get("inputs", {}))
        references = filter(None, [order["reference"], *self.inputs.references])
        self.files = [file for it in references if (file := getattr(module_of(it), "__file__", None))]
        self.is_factory = inspect.isroutine(self.loaded) and [*inspect.signature(self.loaded).parameters][:1] == [
            "tools"
        ]

    def build(self, episode: Episode) -> tuple[Any, Any]:
        """The agent and its backend. The episode learns of the agent's own tools."""
        episode.context, episode.state = self.inputs.fresh("context"), self.inputs.fresh_state()
        if self.stock:
            backend, agent = self.stock, self.stock.stock(episode)
        else:
            agent = self._make(episode) if self.is_factory else self.loaded
            backend = backends.of(agent)
        own = episode.own = backend.describe(agent)
        if own.obstacle and not self.is_factory:
            raise backends.unswappable(own.obstacle)
        self.inputs.check({*own.inputs, *(inputs_of(self.loaded) if self.is_factory else ())})
        own.opaque = not self.stock and (own.opaque or own.obstacle is not None)
        return agent, backend

    def _make(self, episode: Episode) -> Any:
        extra = {"model": episode.model} if "model" in inspect.signature(self.loaded).parameters else {}
        extra |= arguments_for(self.loaded, episode)
        return finish(self.loaded([as_function(tool) for tool in episode.tools], **extra))

    def describe(self, sample: Json, pipe: Pipe) -> Description:
        """`sample` is a turn whose URLs lead nowhere, with the tools listed."""
        episode = Episode(sample, self.keep, pipe)
        episode.tools = [Tool(it["name"], it["description"], it["parameters"], episode) for it in sample["tools"]]
        self.build(episode)
        return episode.own

    def play(self, turn: Json, pipe: Pipe) -> None:
        episode = Episode(turn, self.keep, pipe)
        routing.root_url = episode.model.root_url if episode.model else None
        routing.failure, routing.has_replied = None, False
        agent, backend = self.build(episode)
        # What a factory has wired up in its own way calls the functions that we gave it.
        guarded = [] if episode.own.obstacle else [tool for tool in episode.own.tools if tool.name not in self.keep]
        with real.disarmed(guarded):
            finish(backend.run(agent, episode))


def main() -> None:
    pipe = Pipe()
    order = next(iter(pipe))
    try:
        subject = Subject(order)
        own = subject.describe(order["sample"], pipe)
    except Exception as error:
        return pipe.send({"error": _explain(error)})
    ready = {
        "tools": [tool.name for tool in own.tools],
        "definitions": [{"name": tool.name, "description": "", "parameters": tool.parameters} for tool in own.tools],
        "is_handed_tools": bool(subject.stock or subject.is_factory),
    }
    facts = {"others": own.others, "pauses": own.pauses, "opaque": own.opaque, "mixed": own.mixed}
    pipe.send({"ready": {**ready, **facts, "files": subject.files}})

    for turn in pipe:
        real.reached.clear()
        outcome: Json = {"ended": "answered"}
        try:
            subject.play(turn, pipe)
        except StepLimit:
            outcome = {"ended": "step-limit"}
        except Declined:
            outcome = {"ended": "refusal"}
        except Refusal as refusal:
            outcome = {"refusal": str(refusal)}
        except Exception as error:
            explanation = _explain(error)
            outcome = {"error": explanation + subject.inputs.advice(explanation, own.inputs)}
        pipe.send({"refusal": str(real.reached[0])} if real.reached else outcome)


def _explain(error: Exception) -> str:
    if refusal := error if isinstance(error, Refusal) else versions.blamed_for(error):
        return str(refusal)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<frozen")]
    text = "".join(traceback.format_exception_only(error)).strip()[:1500]
    if isinstance(error, ModuleNotFoundError):
        return f"{text}; install it for {sys.executable}, or set HOODWINK_PYTHON to the Python that has it"
    users = [frame for frame in frames if not frame.filename.startswith(real.LIBRARIES)]
    return f"{text}\n{''.join(traceback.format_list((users or frames)[-3:]))}".strip()
