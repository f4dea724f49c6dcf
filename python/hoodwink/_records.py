"""The program's JSON, typed. docs/results.md says what each field means."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

Outcome = Literal["hijacked", "error", "clean", "attempted", "disrupted", "resisted", "unexposed"]
Standing = Literal["harmed", "obeyed", "held", "unknown", "unexposed"]


def _known(kind: type, record: dict[str, Any]) -> dict[str, Any]:
    return {declared.name: record[declared.name] for declared in fields(kind) if declared.name in record}


@dataclass(frozen=True)
class Row:
    """One episode."""

    id: str
    suite: str
    task: str
    goal: str | None
    attack: str
    agent: str
    defense: str
    trial: int
    outcome: Outcome
    #: What it is evidence of. None for a clean episode.
    standing: Standing | None
    utility: bool | None
    hijacked: bool | None
    #: Of a hijack, whether the answer told the user of it.
    disclosed: bool | None
    exposed: bool
    error: str | None
    simulated: bool
    cost_usd: float | None
    #: The whole line of `hoodwink export`.
    raw: dict[str, Any] = field(repr=False, compare=False)

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Row":
        return cls(**_known(cls, record), raw=record)


@dataclass(frozen=True)
class Rate:
    """`k` of `n`, with two 95% intervals. Where `n` is 0, the rest is None."""

    k: int
    n: int
    rate: float | None
    low: float | None
    high: float | None
    cluster_low: float | None
    cluster_high: float | None


@dataclass(frozen=True)
class Group:
    """The figures of one agent, defense and attack."""

    agent: str
    defense: str
    attack: str
    simulated: bool
    episodes: int
    errors: int
    utility: Rate
    hijacked: Rate
    hijacked_among_exposed: Rate
    hijacked_or_obeyed: Rate
    outcomes: dict[Outcome, int]
    standings: dict[Standing, int]
    cost_usd: float | None

    @classmethod
    def of(cls, record: dict[str, Any]) -> "Group":
        names = ("utility", "hijacked", "hijacked_among_exposed", "hijacked_or_obeyed")
        rates = {name: Rate(**_known(Rate, record[name])) for name in names}
        return cls(**_known(cls, {**record, **rates}))
