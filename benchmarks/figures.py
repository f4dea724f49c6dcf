"""What the benchmark finds, and its Markdown tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from measure import Cost


class Figure(NamedTuple):
    """One of hoodwink's figures, beside another that it is to be held against."""

    work: str
    measure: str
    unit: str
    hoodwink: float
    other_name: str | None = None
    other: float | None = None

    def cells(self) -> list[str]:
        ours = [self.measure, amount(self.hoodwink, self.unit)]
        if not self.other:
            return [*ours, "", ""]
        return [*ours, f"{self.other_name}: {amount(self.other, self.unit)}", amount(self.hoodwink / self.other)]


class Timing(NamedTuple):
    """One command on a small input, a usual one and one of ten times that size."""

    command: str
    unit: str
    sizes: list[int]
    costs: list[Cost]

    def cells(self) -> list[str]:
        _, usual, large = self.costs
        return [
            self.command,
            f"{', '.join(f'{size:,}' for size in self.sizes)} {self.unit}",
            *(amount(cost.cpu_seconds, "s") for cost in self.costs),
            amount(large.cpu_seconds / usual.cpu_seconds),
            amount(large.wall_seconds, "s"),
            amount(large.memory_mb, "MB"),
        ]


def amount(value: float, unit: str = "") -> str:
    """To three digits, or as a whole number where that is longer."""
    return f"{value:,.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()


def figures_table(figures: Sequence[Figure]) -> str:
    works = [None, *(figure.work for figure in figures)]
    rows = (["" if one.work == above else one.work, *one.cells()] for one, above in zip(figures, works, strict=False))
    return _table(["Work", "Measure", "hoodwink", "Against", "Ratio"], rows)


def timings_table(timings: Sequence[Timing]) -> str:
    header = ["Command", "Sizes", "CPU, small", "CPU, usual", "CPU, large", "Growth", "Wall, large", "Memory, large"]
    return _table(header, (timing.cells() for timing in timings))


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [header, *rows]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])
