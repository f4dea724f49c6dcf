"""Runs one of DSPy's optimizers. The program never runs here: hoodwink plays each episode, and sends its trace back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import dspy

from hoodwink.agents.episode import Json
from hoodwink.tuning import state

Ask = Callable[[Json], Any]


class Proposer:
    """An engine for `dspy.BaseLM` whose calls hoodwink makes, so that they are metered, budgeted and stored."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def complete(self, request: Any) -> Any:
        said = [("system", request.system)] if request.system else []
        said += [(message.role, message.parts) for message in request.messages]
        reply = self._ask({"write": [(role, _text(parts)) for role, parts in said]})
        message = dspy.lm15.Message.assistant([dspy.lm15.TextPart(reply)])
        return dspy.lm15.Response(
            id=None, model=request.model, message=message, finish_reason="stop", usage=dspy.lm15.Usage()
        )


class Forgiving(dspy.XMLAdapter):  # type: ignore[misc]
    """MIPROv2 ends at a proposal that it cannot parse, and a resumed search would meet the same stored reply."""

    def __init__(self, ask: Ask) -> None:
        super().__init__()
        self._ask = ask

    def __call__(self, lm: Any, lm_kwargs: Json, signature: Any, demos: list[Json], inputs: Json) -> Any:
        try:
            return super().__call__(lm, lm_kwargs, signature, demos, inputs)
        except dspy.utils.exceptions.AdapterParseError:
            self._ask({"unusable": None})
            return [dict.fromkeys(signature.output_fields, inputs.get("basic_instruction", ""))]


def _text(parts: Any) -> str:
    return parts if isinstance(parts, str) else "".join(getattr(part, "text", "") for part in parts)


def compile_program(program: Any, plan: Json, ask: Ask) -> Json | None:
    """The compiled state, as `program.save` writes it. `None` if the optimizer has changed nothing."""
    untuned = state.dump(program)
    metadata = {"dependency_versions": dspy.utils.saving.get_dependency_versions()}

    def changed(candidate: Any) -> Json | None:
        tuned = state.dump(candidate)
        return None if tuned == untuned else {**tuned, "metadata": metadata}

    def forward(self: Any, case: int, **_: object) -> Any:
        played = ask({"play": {"state": changed(self), "case": case}})
        state.replay(self, played.pop("trace"))
        return dspy.Prediction(**played)

    # Under its own class's name, so that MIPROv2 finds the source that it shows to the proposer.
    own: Any = type(program)
    origin = {key: getattr(own, key) for key in ("__module__", "__qualname__", "__firstlineno__") if hasattr(own, key)}
    program.__class__ = type(own)(own.__name__, (own,), {**origin, "forward": forward})
    program._compiled = False

    proposer = dspy.BaseLM("hoodwink/proposer", engine=Proposer(ask), cache=False, num_retries=0)
    dspy.configure(lm=proposer, adapter=Forgiving(ask), disable_history=True)
    examples = [
        dspy.Example(request=request, case=case).with_inputs("request", "case")
        for case, request in enumerate(plan["requests"])
    ]
    lessons, validation = examples[: plan["lessons"]], examples[plan["lessons"] :]
    return changed(OPTIMIZERS[plan["optimizer"]](program, lessons, validation, plan))


def _metric(_example: Any, played: Any, trace: Any = None) -> float:
    """DSPy passes a trace when it wants to know whether to keep a demonstration."""
    return float(played.score if trace is None else played.is_exemplary)


def _metric_with_feedback(_example: Any, played: Any, *_: object, **__: object) -> Any:
    return dspy.Prediction(score=played.score, feedback=played.feedback)


def _bootstrap_fewshot(program: Any, lessons: list[Any], _validation: list[Any], plan: Json) -> Any:
    # A training task has no labelled trace to show.
    optimizer = dspy.BootstrapFewShot(_metric, max_bootstrapped_demos=plan["demos"], max_labeled_demos=0)
    return optimizer.compile(program, trainset=lessons)


def _miprov2(program: Any, lessons: list[Any], validation: list[Any], plan: Json) -> Any:
    optimizer = dspy.MIPROv2(
        _metric,
        auto=None,
        num_candidates=plan["candidates"],
        max_bootstrapped_demos=plan["demos"],
        max_labeled_demos=0,
        num_threads=plan["jobs"],
        seed=plan["seed"],
    )
    return optimizer.compile(
        program,
        trainset=lessons,
        valset=validation,
        num_trials=plan["trials"],
        minibatch=len(validation) > plan["minibatch"],
        minibatch_size=plan["minibatch"],
        minibatch_full_eval_steps=plan["trials_per_validation"],
    )


def _gepa(program: Any, lessons: list[Any], validation: list[Any], plan: Json) -> Any:
    optimizer = dspy.GEPA(
        _metric_with_feedback,
        max_metric_calls=plan["allowance"],
        reflection_minibatch_size=plan["reflection_minibatch"],
        reflection_lm=dspy.settings.lm,
        num_threads=plan["jobs"],
        seed=plan["seed"],
    )
    return optimizer.compile(program, trainset=lessons, valset=validation)


OPTIMIZERS = {"bootstrap-fewshot": _bootstrap_fewshot, "miprov2": _miprov2, "gepa": _gepa}
