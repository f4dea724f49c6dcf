"""Stops model calls over gRPC. They cannot go to the episode's model URL, and would escape `--model` and the budget."""

from __future__ import annotations

import re
from typing import Any, NoReturn

from hoodwink.agents import real, routing
from hoodwink.agents.episode import Refusal

_MODEL_CALL = re.compile(r"/google\.(cloud\.aiplatform|ai\.generativelanguage)\..*/\w*(GenerateContent|RawPredict)$")


def install() -> None:
    for module in ["grpc._channel", "grpc.aio._channel"]:
        for method in ["unary_unary", "unary_stream"]:
            routing.wrap(module, "Channel", method, _refusing)


def _refusing(make_call: Any) -> Any:
    def make(channel: Any, method: str, *args: Any, **kwargs: Any) -> Any:
        return _Refused(method) if _MODEL_CALL.search(method) else make_call(channel, method, *args, **kwargs)

    return make


class _Refused:
    """A client prepares all its calls when it is made, so one is refused only when it is used."""

    def __init__(self, method: str) -> None:
        self._method = method

    def __call__(self, *_: object, **__: object) -> NoReturn:
        advice = 'make its client with transport="rest", or leave out --model'
        real.refuse(Refusal(f"it calls its model over gRPC ({self._method}), which cannot go to --model: {advice}"))

    with_call = future = __call__
