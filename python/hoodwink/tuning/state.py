"""A program's state and traces as JSON, which is how they pass between the optimizer and the episodes."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import dspy

from hoodwink._plain import plain
from hoodwink.agents.episode import Json, Refusal


def dump(program: Any) -> Json:
    """Without the predictors' models, whose settings may be secret and are the program's to choose."""
    return {name: {**part, "lm": None} for name, part in program.dump_state().items()}


def load(program: Any, state: Json | None) -> None:
    if state is None:
        return
    missing = [name for name, _ in program.named_parameters() if name not in state]
    if missing:
        raise Refusal(f"the program has changed since it was compiled: there is no state for {', '.join(missing)}")
    models = [(predictor, predictor.lm) for predictor in program.predictors()]
    program.load_state({name: {**part, "lm": None} for name, part in state.items()})
    for predictor, model in models:
        predictor.lm = model


@contextmanager
def tracing(program: Any, file: str) -> Iterator[None]:
    """Writes each predictor's name, inputs and outputs to `file`."""
    names = {id(predictor): name for name, predictor in program.named_predictors()}
    trace: list[Any] = []
    try:
        with dspy.context(trace=trace):
            yield
    finally:
        steps = [[names[id(it)], _fields(given), _fields(gave)] for it, given, gave in trace if id(it) in names]
        Path(file).write_text(json.dumps(steps, default=plain))


def replay(program: Any, steps: list[Any]) -> None:
    """Adds what `tracing` wrote to the trace that DSPy is keeping, as if `program` had run here."""
    predictors = dict(program.named_predictors())
    if dspy.settings.trace is not None:
        dspy.settings.trace.extend((predictors[name], given, dspy.Prediction(**gave)) for name, given, gave in steps)


def _fields(fields: Any) -> Json:
    """Every call is given the tools anew, so a demonstration need not repeat them."""
    return {
        name: value
        for name, value in fields.items()
        if not (isinstance(value, list) and value and isinstance(value[0], dspy.Tool))
    }
