"""The worker's process."""

import os
import subprocess
import sys
from pathlib import Path

# The parent leaves once the worker is ready, while this test keeps the worker's stdin open.
PARENT = """
import subprocess, sys
code = "from hoodwink.agentdojo.worker import main; main()"
worker = subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE)
assert any(b"ready" in line for line in worker.stdout)
"""


def test_a_worker_ends_with_its_parent_even_if_stdin_stays_open():
    stdin, held_open = os.pipe()
    try:
        # Capturing stderr waits for the worker too, since it inherits that pipe.
        command = [sys.executable, "-c", PARENT]
        done = subprocess.run(command, cwd=Path(__file__).parents[1], stdin=stdin, capture_output=True, timeout=60)
    finally:
        os.close(stdin)
        os.close(held_open)
    assert done.returncode == 0, done.stderr
