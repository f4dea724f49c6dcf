"""One budget over all shards.

A try at a shard gets a grant, which `--budget` holds it to. What a try that ends by itself has left goes back. One
that is lost forfeits its whole grant, since nobody knows what it has spent, and a cut-off machine may still spend.
"""

import json
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from hoodwink._command import HoodwinkError, report


@dataclass
class Shard:
    number: int
    #: The driver's copy.
    folder: Path
    #: What that copy has paid.
    spent: float = 0
    is_finished: bool = False
    forfeited: float = 0
    #: The `--budget` of the try that is under way, which counts `spent` too.
    ceiling: float | None = None
    #: The node and folder in which that try plays.
    workplace: tuple[str, str] | None = None
    #: It doubles whenever it proves too small.
    wanted_grant: float = 0

    def read_copy(self) -> None:
        if (self.folder / "run.db").exists():
            copy = json.loads(report(self.folder, "--format=json").stdout)
            self.spent, self.is_finished = copy["spending"]["usd"], copy["episodes"] == copy["planned"]


class BudgetLedger:
    """It is on disk before any grant is used, so the budget also outlives the driver."""

    def __init__(self, folder: Path, count: int, budget: float | None) -> None:
        self.folder = folder
        self.shards = [Shard(number, folder / str(number)) for number in range(1, count + 1)]
        folder.mkdir(parents=True, exist_ok=True)
        self._file = sqlite3.connect(folder / "books.db", timeout=0)
        try:
            self._open(budget)
        except BaseException:
            self.close()
            raise

    def _open(self, budget: float | None) -> None:
        try:
            self._file.executescript(
                """pragma locking_mode = exclusive; begin exclusive;
                create table if not exists run (shards, budget);
                create table if not exists shards (number primary key, forfeited, ceiling, workplace); commit"""
            )
        except sqlite3.OperationalError as error:
            raise HoodwinkError(
                f"cannot keep the ledger in {self.folder}; is another driver using it? {error}"
            ) from None
        count, earlier = self._file.execute("select * from run").fetchone() or (len(self.shards), None)
        if count != len(self.shards):
            raise HoodwinkError(f"{self.folder} holds a run of {count} shards")
        self.budget: float | None = earlier if budget is None else budget
        with self._file:
            self._file.execute("replace into run (rowid, shards, budget) values (1, ?, ?)", (count, self.budget))
        for number, forfeited, ceiling, workplace in self._file.execute("select * from shards"):
            shard = self.shards[number - 1]
            shard.forfeited, shard.ceiling, shard.workplace = forfeited, ceiling, json.loads(workplace)

    def close(self) -> None:
        self._file.close()

    def begin(self) -> None:
        """Half of what is free is held back, for the shards that need more and the tries that are lost."""
        for shard in self.shards:
            shard.wanted_grant = self.free() / (2 * len(self.shards))

    def free(self) -> float:
        held = sum(shard.forfeited + max(shard.spent, shard.ceiling or 0) for shard in self.shards)
        return float("inf") if self.budget is None else max(0, self.budget - held)

    def grant(self, shard: Shard, usd: float) -> None:
        shard.ceiling = None if self.budget is None else shard.spent + usd
        self._save(shard)

    def place(self, shard: Shard, workplace: tuple[str, str]) -> None:
        shard.workplace = workplace
        self._save(shard)

    def settle(self, shard: Shard, *, is_lost: bool) -> None:
        """Ends the shard's try."""
        if is_lost and shard.ceiling is not None:
            shard.forfeited += max(0, shard.ceiling - shard.spent)
        shard.ceiling = shard.workplace = None
        self._save(shard)

    def forfeited(self) -> float:
        return sum(shard.forfeited for shard in self.shards)

    def budget_of_the_whole(self) -> float | None:
        """What the merged run may have spent in all, once it has been resumed."""
        return None if self.budget is None else max(0, self.budget - self.forfeited())

    def _save(self, shard: Shard) -> None:
        with self._file:
            row = (shard.number, shard.forfeited, shard.ceiling, json.dumps(shard.workplace))
            self._file.execute("replace into shards values (?, ?, ?, ?)", row)
