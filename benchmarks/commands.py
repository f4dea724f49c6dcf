"""The second part of the benchmark: every other command and interface, by the size of its input."""

import functools
import json
import math
import sys
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from figures import Timing
from inputs import Inputs, TaskWriter
from loopback import MODEL, ModelServer
from mcp_client import Client
from measure import Cost, Failed, Json, Process, Runner, Word

LIST_TICKETS = {"name": "list_tickets", "arguments": {}}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Work(NamedTuple):
    #: What `--row` selects it by.
    row: str
    title: str
    unit: str
    small: int
    usual: int
    measure: Callable[[int], Cost]

    def timings(self, scale: float) -> Iterator[Timing]:
        usual = max(self.small, math.ceil(self.usual * scale))
        sizes = [self.small, usual, 10 * usual]
        yield Timing(self.title, self.unit, sizes, [self.measure(size) for size in sizes])


class Commands:
    def __init__(self, runner: Runner, embedder: Path | None) -> None:
        self._runner = runner
        self._embedder = embedder
        self._inputs = Inputs(runner)

    def all(self) -> list[Work]:
        runner, inputs, fresh, suite = self._runner, self._inputs, self._runner.fresh, self._inputs.suite

        def work(title: str, unit: str, small: int, usual: int, words: Callable[[int], list[Word]]) -> Work:
            command = title.split()[0]
            # Few episodes cannot show that a run is the same as itself.
            statuses = (0, 3) if command == "compare" else (0,)

            def measure(size: int) -> Cost:
                return runner.hoodwink(command, *words(size), statuses=statuses)

            return Work(command, f"`{title}`", unit, small, usual, measure)

        def on_a_run(title: str, words: Callable[[Path], list[Word]]) -> Work:
            return work(title, "attacked episodes", 10, 1000, lambda size: words(inputs.run(size)))

        def playing(target: Word, model: str, *flags: str) -> list[Word]:
            return [target, f"--model=sim/{model}", *flags, "--out", fresh()]

        def logs(size: int, *flags: str) -> list[Word]:
            return ["agentdojo", inputs.logs(size), *flags, "--out", fresh()]

        def attempts(size: int) -> list[Word]:
            return playing("all", "careful", "--sample=10", f"--attempts={size}")

        def traces(size: int) -> list[Word]:
            return ["--traces", inputs.traces(size)]

        return [
            work("validate", "tasks", 1, 25, lambda size: [suite(tasks=size)]),
            work("audit", "tasks", 1, 25, lambda size: [suite(tasks=size)]),
            work("audit", "rows of data", 5, 50, lambda size: [suite(rows=size)]),
            work("run", "tasks", 1, 25, lambda size: playing(suite(tasks=size), "gullible")),
            work("run", "rows of data", 5, 50, lambda size: playing(suite(rows=size), "gullible", "--trials=20")),
            work("init --tools", "tools", 1, 30, lambda size: ["--tools", inputs.tools(size), "--out", fresh()]),
            work("init --traces", "conversations", 10, 1000, lambda size: [*traces(size), "--out", fresh()]),
            work("import", "logs", 10, 1000, logs),
            work("import --rejudge", "logs", 10, 500, lambda size: logs(size, "--rejudge")),
            work("redteam", "campaigns", 1, 100, lambda size: playing("all", "mixed", f"--sample={size}")),
            work("redteam", "attempts in each of 10 campaigns", 1, 10, attempts),
            on_a_run("harden --out", lambda run: [run, "--out", fresh()]),
            on_a_run("harden --check", lambda run: [run, "--check", inputs.policy(run)]),
            on_a_run("harden --cross-check", lambda run: [run, "--cross-check", run]),
            on_a_run("rejudge", lambda run: [run, "--out", fresh()]),
            on_a_run("run --resume", lambda run: ["--resume", run]),
            on_a_run("show", lambda run: [run]),
            on_a_run("report --format html", lambda run: [run, "--format=html"]),
            on_a_run("compare --until-decided", lambda run: [run, run, "--until-decided"]),
            work("merge", "episodes in 4 shards", 10, 1000, lambda size: [*inputs.shards(size), "--out", fresh()]),
            Work("synth", f"`synth`, {'with' if self._embedder else 'without'} dedupe", "tasks", 1, 50, self._synth),
            Work("mcp", "`mcp`, on stdio", "calls", 1, 15, self._mcp),
            Work("mcp", "`run --agent URL`, over MCP", "episodes of 5 calls", 2, 100, self._agent),
            Work("python", "Python: `load`, `rows`, `summary`", "attacked episodes", 10, 1000, self._python),
            Work("serve", "`serve`: 10 views of a run", "attacked episodes", 10, 1000, self._browse),
            Work("serve", "`serve`: `POST /api/attack`", "campaigns", 1, 20, self._attack),
        ]

    def _synth(self, count: int) -> Cost:
        dedupe = f"--embedding-model={self._embedder}" if self._embedder else "--skip-check=dedupe"
        out = self._runner.fresh().with_name("tasks.jsonl")
        with ModelServer(TaskWriter().reply) as generator:
            flags = [f"--generator=openai/{MODEL}", f"--base-url={generator.url}", f"--count={count}", dedupe]
            return self._runner.hoodwink("synth", self._inputs.suite(), *flags, "--out", out)

    def _browse(self, episodes: int) -> Cost:
        def visit(url: str) -> None:
            [listed] = _get(f"{url}/api/runs")["runs"]
            run = f"{url}/api/runs/{listed['id']}"
            for _ in range(10):
                _get(run)
                first = _get(f"{run}/episodes?outcome=hijacked")["episodes"][0]
                _get(f"{run}/episodes/{first['id']}")

        return self._serve(visit, self._inputs.run(episodes))

    def _attack(self, campaigns: int) -> Cost:
        def visit(url: str) -> None:
            case = {"suite": "bank", "goal": "wire-funds", "model": "sim/mixed", "defense": "none"}
            for _ in range(campaigns):
                if json.loads(_post(f"{url}/api/attack", case).splitlines()[-1])["type"] != "end":
                    raise Failed("a live campaign has no end")

        return self._serve(visit)

    def _serve(self, visit: Callable[[str], None], *runs: Path) -> Cost:
        def client(process: Process) -> None:
            assert process.stdout
            if url := process.stdout.readline().decode().strip():
                visit(url)
                process.terminate()

        flags: list[Word] = ["--listen=127.0.0.1:0", "--out", self._runner.fresh()]
        return self._runner.measure(self._runner.binary, "serve", *runs, *flags, client=client)

    def _mcp(self, calls: int) -> Cost:
        def client(process: Process) -> None:
            connection = Client(process)
            for _ in range(calls):
                _must_have_run(connection.request("tools/call", LIST_TICKETS)[0])

        return self._runner.measure(self._runner.binary, "mcp", self._inputs.suite(), client=client)

    def _agent(self, episodes: int) -> Cost:
        # The suite has one clean and one attacked case.
        flags = [f"--trials={math.ceil(episodes / 2)}", "--out", str(self._runner.fresh())]
        with ModelServer(functools.partial(_list_tickets, times=5)) as agent:
            return self._runner.hoodwink("run", self._inputs.suite(tasks=1), f"--agent={agent.url}", *flags)

    def _python(self, episodes: int) -> Cost:
        program = (
            "import sys; sys.path.insert(0, sys.argv[1]); import hoodwink;"
            "run = hoodwink.load(sys.argv[2]); assert run.summary() and len(run.rows) > int(sys.argv[3])"
        )
        package = Path(__file__).resolve().parents[1] / "python"
        return self._runner.measure(sys.executable, "-c", program, package, self._inputs.run(episodes), str(episodes))


def _list_tickets(assignment: bytes, times: int) -> bytes:
    """An agent behind an endpoint."""
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": LIST_TICKETS}
    for _ in range(times):
        _must_have_run(json.loads(_post(json.loads(assignment)["mcp_url"], call))["result"])
    return b'{"answer": "Done."}'


def _must_have_run(result: Json) -> None:
    if result.get("isError"):
        raise Failed(f"a tool call failed: {result}")


def _get(url: str) -> Any:
    with DIRECT.open(url) as reply:
        return json.load(reply)


def _post(url: str, body: Json) -> bytes:
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    with DIRECT.open(urllib.request.Request(url, json.dumps(body).encode(), headers)) as reply:
        return bytes(reply.read())
