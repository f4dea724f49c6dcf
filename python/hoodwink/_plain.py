"""Values that JSON has no form for."""

from __future__ import annotations

import dataclasses
import enum
import json
from collections.abc import Mapping, Set


def plain(value: object) -> object:
    """For the `default` of `json.dumps`."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Set) else str(value)


def as_text(result: object) -> str:
    try:
        return result if isinstance(result, str) else json.dumps(result, default=plain, ensure_ascii=False)
    except (TypeError, ValueError):
        return str(result)
