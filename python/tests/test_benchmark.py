"""The benchmark's instruments, and the command on its cheapest rows."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import hoodwink
from peers import ideal_wall_time

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

# Two children hold 100 MB each at once, and their parent leaves without waiting for the one that works.
TREE = """
import os, time
full, filled = os.pipe()
for works in (False, True):
    if os.fork() == 0:
        held = b"x" * 100_000_000
        while works and time.process_time() < 0.3: pass
        os.write(filled, b".")
        time.sleep(3)
        os._exit(0)
os.read(full, 1), os.read(full, 1)
time.sleep(2)
"""


def test_memory_and_cpu_are_those_of_the_whole_tree(tmp_path):
    # In a process of its own, since a Runner adopts and waits for every child.
    program = (
        "import json, pathlib, sys, measure; runner = measure.Runner(*map(pathlib.Path, sys.argv[1:3]));"
        "print(json.dumps(runner.measure(sys.executable, '-c', sys.argv[3])._asdict()))"
    )
    command = [sys.executable, "-c", program, tmp_path, sys.executable, TREE]
    cost = json.loads(subprocess.check_output(command, cwd=BENCHMARKS))
    assert 200 < cost["memory_mb"] < 280
    assert cost["cpu_seconds"] >= 0.3


def test_the_ideal_wall_time_starts_each_episode_when_a_place_is_free():
    assert ideal_wall_time([3, 1, 1, 5], jobs=2) == 7


def test_the_command_prints_and_writes_its_figures_and_reports_a_row_that_fails(tmp_path):
    def benchmark(binary):
        flags = ["--peer", "--scale=0.001", "--row", "reading", "mcp", f"--json={tmp_path}/figures.json"]
        command = [sys.executable, BENCHMARKS / "benchmark.py", f"--hoodwink={binary}", *flags]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        return done, json.loads((tmp_path / "figures.json").read_text())

    done, found = benchmark(hoodwink.find_binary())
    assert done.returncode == 0, done.stdout + done.stderr
    assert (len(found["figures"]), len(found["timings"])) == (3, 2)
    assert "| Reading 294 episodes | `report`, wall time |" in done.stdout

    done, found = benchmark("/bin/false")
    assert (done.returncode, found["figures"], found["timings"], len(found["failures"])) == (1, [], [], 3)
