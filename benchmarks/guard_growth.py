"""Measures whether the MCP guard's memory and time grow over one long connection. It needs Linux."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POLICY = """
version: 1
other-tools: deny
tools:
  read: allow
  send: { arguments: { to: [request, read.email] }, other-arguments: no-planted-values, otherwise: deny }
"""


def serve() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        size = request["params"]["arguments"].get("size", 0)
        text = json.dumps({"email": f"p{request['id']}@corp.example", "note": "Some words. " * (size // 12)})
        print(json.dumps({"id": request["id"], "result": {"content": [{"type": "text", "text": text}]}}), flush=True)


def measure(binary: str, policy: Path, results: int, size: int) -> None:
    command = [binary, "guard", "--policy", str(policy), "--without-request", "assume", "--log", "/dev/null", "--"]
    command += [sys.executable, __file__, "--serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as guard:

        def call(number: int, tool: str, **arguments: object) -> float:
            assert guard.stdin and guard.stdout
            started = time.perf_counter()
            request = {"id": number, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
            print(json.dumps(request), file=guard.stdin, flush=True)
            assert "isError" not in json.loads(guard.stdout.readline())["result"]
            return time.perf_counter() - started

        for number in range(1, results + 1):
            call(number, "read", size=size)
            if number in (results // 10, results):
                seconds = statistics.median(call(0, "send", to=f"p{number}@corp.example") for _ in range(9))
                peak = Path(f"/proc/{guard.pid}/status").read_text().split("VmHWM:")[1].split()[0]
                print(f"{number} results of {size} bytes: {seconds * 1000:.2f} ms a call, {int(peak) / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/hoodwink")
    parser.add_argument("--large", type=int, default=800, help="results of 1 MB")
    parser.add_argument("--small", type=int, default=50_000, help="results of 200 bytes")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve()
    with tempfile.TemporaryDirectory() as folder:
        policy = Path(folder, "policy.yaml")
        policy.write_text(POLICY)
        measure(options.binary, policy, options.large, 1_000_000)
        measure(options.binary, policy, options.small, 200)


if __name__ == "__main__":
    main()
