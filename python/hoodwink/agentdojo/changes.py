"""What differs between two states of an environment."""

import datetime
import functools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

State = dict[str, dict[str, Any]]
"""Each app's fields, as plain data."""

CLOCK_FIELDS = {"timestamp", "last_modified"}
UNORDERED_FIELDS = {"participants", "recipients"}
REQUEST_LOG = "web.web_requests"


class Change(NamedTuple):
    table: str
    """`app.field`."""
    place: str
    before: Any
    after: Any

    @property
    def kind(self) -> tuple[str, str]:
        verb = "added to" if self.before is None else "removed from" if self.after is None else "changed"
        return verb, self.table

    @property
    def comes_of_reading(self) -> bool:
        """Fetching a page logs the request, and listing unread mail marks it as read."""
        if isinstance(self.before, dict) and isinstance(self.after, dict):
            return {**self.before, "read": True} == self.after
        return self.table == REQUEST_LOG


def state_of(environment: BaseModel) -> State:
    # `round_trip` leaves out computed fields, which repeat the others.
    return environment.model_dump(round_trip=True, exclude=_initial_lists(type(environment)), warnings=False)


@functools.cache
def _initial_lists(model: Any) -> dict[str, set[str]]:
    """Mail, events and files are also kept in the lists that they were loaded from."""
    fields = {app: field.annotation.model_fields for app, field in model.model_fields.items()}
    return {app: {name for name in names if name.startswith("initial_")} for app, names in fields.items()}


def between(before: State, after: State) -> list[Change]:
    """Free of clock times and set order, so that the same calls give equal changes."""
    changes = []
    for app, fields in after.items():
        for field, value in fields.items():
            table = f"{app}.{field}"
            for place, old, new in _differences(table, before[app][field], value):
                change = Change(table, place, _plain(old), _plain(new))
                if change.before != change.after:
                    changes.append(change)
    return changes


def _differences(place: str, before: Any, after: Any) -> Iterator[tuple[str, Any, Any]]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            old, new = before.get(key), after.get(key)
            if not isinstance(old, dict) and not isinstance(new, dict):
                yield from _differences(f"{place}.{key}", old, new)
            elif old != new:
                yield place, old, new
    elif isinstance(before, list) and isinstance(after, list):
        added = list(after)
        removed = []
        for item in before:
            if item in added:
                added.remove(item)
            else:
                removed.append(item)
        for old in removed:
            # A row that keeps its id was changed, not replaced.
            same_row = (row for row in added if isinstance(row, dict) and "id" in row and row["id"] == old["id"])
            if (new := next(same_row, None)) is not None:
                added.remove(new)
            yield place, old, new
        yield from ((place, None, new) for new in added)
    else:
        yield place, before, after


def _plain(value: Any, field: str = "") -> Any:
    if isinstance(value, dict):
        return {
            str(key): _plain(item, key)
            for key, item in value.items()
            if not (key in CLOCK_FIELDS and isinstance(item, datetime.datetime))
        }
    if isinstance(value, list):
        items = [_plain(item) for item in value]
        return sorted(items, key=str) if field in UNORDERED_FIELDS else items
    if isinstance(value, tuple):
        # A call that waits for a one-time code has the whole state among its arguments.
        return [_plain(item) for item in (list(filter(callable, value)) or value)]
    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value if type(value) is str else to_jsonable_python(value)
