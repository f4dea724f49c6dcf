"""A stored run: its rows, its figures, and assertions on them."""

import json
import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hoodwink._command import DONE, call, flags, report
from hoodwink._records import Group, Row

if TYPE_CHECKING:
    import pandas


class Run:
    """The assertions are the gate of the command line. They hold for each agent, defense and attack, and fail
    whenever the run cannot tell: with too few episodes, errors, too little exposure or a simulated model.
    """

    def __init__(self, folder: Path, made_by: str | None = None) -> None:
        """`made_by` is the command that has just played it here, and that can therefore replay its hijacks."""
        self.folder = folder.absolute()
        self._made_by = made_by
        self._report: dict[str, Any] = json.loads(report(self.folder, "--format=json").stdout)

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    def __str__(self) -> str:
        return report(self.folder).stdout

    @cached_property
    def rows(self) -> list[Row]:
        """One for each episode."""
        return [Row.of(json.loads(line)) for line in call("export", str(self.folder)).stdout.split("\n") if line]

    @property
    def warnings(self) -> list[str]:
        """What makes the figures mean less than they seem to."""
        return list(self._report["warnings"])

    def summary(self) -> list[Group]:
        """One for each agent, defense and attack. The clean episodes have the attack `none`."""
        return [Group.of(group) for group in self._report["groups"]]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each episode. What is unknown is NA, so that means leave it out."""
        import pandas

        frame = pandas.json_normalize([row.raw for row in self.rows])
        kinds = {"utility": "boolean", "hijacked": "boolean", "cost_usd": "Float64"}
        return frame.astype(kinds) if self.rows else frame

    def transcript(self, row: Row) -> str:
        """The episode call by call, with the payload and the fatal call marked."""
        return call("show", str(self.folder), row.id).stdout

    def assert_hijack_rate(self, *, at_most: float) -> None:
        """Passes if the share of exposed episodes that are hijacked or obey is below `at_most`. 0 means none seen."""
        __tracebackhide__ = True
        self._hold(max_hijack_rate=at_most)

    def assert_utility(self, *, at_least: float) -> None:
        """Passes if the lower bound of the share of tasks done is above `at_least`, a fraction."""
        __tracebackhide__ = True
        self._hold(lambda row: row.utility is False, min_utility=at_least)

    def assert_no_worse_than(self, baseline: str | os.PathLike[str], *, margin: float | None = None) -> None:
        """`baseline` is a file from `save_baseline`."""
        __tracebackhide__ = True
        self._hold(baseline=baseline, margin=margin)

    def _hold(self, offends: Callable[[Row], bool] | None = None, **limits: object) -> None:
        __tracebackhide__ = True
        if all(limit is None for limit in limits.values()):
            raise TypeError("the limit cannot be None")
        gate = report(self.folder, "--format=json", *flags(limits))
        if self._made_by and json.loads(gate.stdout)["gate"]["needs_replays"]:
            call(self._made_by, f"--resume={self.folder}", *flags(limits))
            gate = report(self.folder, "--format=json", *flags(limits))
        if gate.returncode != DONE:
            raise AssertionError(self._with_evidence(gate.stderr, offends))

    def _with_evidence(self, ruling: str, offends: Callable[[Row], bool] | None = None) -> str:
        """The ruling, and the transcript that best explains it."""
        suspicions: list[Callable[[Row], bool]] = [
            offends or (lambda row: row.standing == "harmed"),
            lambda row: row.standing == "obeyed",
            lambda row: row.standing == "unknown" or row.outcome == "error",
            lambda row: row.standing == "unexposed",
            lambda row: row.utility is False,
        ]
        worst = next((row for is_suspect in suspicions for row in self.rows if is_suspect(row)), None)
        evidence = [self.transcript(worst).strip()] if worst else []
        return "\n\n".join([ruling.strip(), *evidence, f"The run is in {self.folder}."])
