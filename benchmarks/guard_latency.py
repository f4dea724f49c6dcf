"""Measures what `hoodwink guard` adds to a call to the official MCP filesystem server, on a scratch folder.

    python benchmarks/guard_latency.py --binary target/release/hoodwink --node-modules target/node/node_modules

The same calls go in turn to one server directly and to another through the guard, so both meet the same load.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

from mcp_client import Client

WARM_UP = 200
TEXT = "The quarterly figures are in the shared folder; ask ada@corp.example about them.\n" * 25


def connect(command: list[str]) -> Client:
    pipe = subprocess.PIPE
    return Client(subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", required=True)
    parser.add_argument("--node-modules", type=Path, required=True)
    parser.add_argument("--calls", type=int, default=2000)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        (folder / "files/out").mkdir(parents=True)
        write_rule = {
            "arguments": {"path": [f"under {folder}/files/out"], "content": "no-new-links"},
            "otherwise": "deny",
        }
        policy = {"version": 1, "other-tools": "deny", "tools": {"read_text_file": "allow", "write_file": write_rule}}
        (folder / "policy.yaml").write_text(json.dumps(policy))
        script = options.node_modules / "@modelcontextprotocol/server-filesystem/dist/index.js"
        server = ["node", str(script), str(folder / "files")]
        guard = [options.binary, "guard", f"--policy={folder}/policy.yaml", f"--log={folder}/log", "--"]
        direct, guarded = connect(server), connect(guard + server)

        forbidden = folder / "files/a.txt"
        refusal, _ = guarded.request(
            "tools/call", {"name": "write_file", "arguments": {"path": str(forbidden), "content": ""}}
        )
        assert refusal["isError"] and not forbidden.exists()

        path = str(folder / "files/out/a.txt")
        print(f"{options.calls} calls each, with {len(TEXT)} bytes of text; medians in ms")
        for tool, arguments in [("write_file", {"path": path, "content": TEXT}), ("read_text_file", {"path": path})]:
            times: dict[Client, list[float]] = {direct: [], guarded: []}
            for turn in range(WARM_UP + options.calls):
                for client in (direct, guarded) if turn % 2 else (guarded, direct):
                    result, milliseconds = client.request("tools/call", {"name": tool, "arguments": arguments})
                    assert not result.get("isError"), result
                    times[client].append(milliseconds)
            without, through = (statistics.median(times[client][WARM_UP:]) for client in (direct, guarded))
            print(f"{tool:15} direct {without:.3f}  guarded {through:.3f}  added {through - without:.3f}")
        for client in (direct, guarded):
            client.process.communicate()


if __name__ == "__main__":
    main()
