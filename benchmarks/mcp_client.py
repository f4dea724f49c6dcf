"""The least of an MCP client on stdio, so that what is timed is the server."""

import json
import time

from measure import Failed, Json, Process


class Client:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.sent = 0
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}
        self.request("initialize", hello)
        self._send({"method": "notifications/initialized"})

    def request(self, method: str, params: Json) -> tuple[Json, float]:
        """The result, and the milliseconds that it took."""
        assert self.process.stdout
        self.sent += 1
        start = time.perf_counter()
        self._send({"id": self.sent, "method": method, "params": params})
        reply = self.process.stdout.readline()
        milliseconds = (time.perf_counter() - start) * 1e3
        if not reply:
            raise Failed(f"the MCP server left before it answered {method}")
        return json.loads(reply)["result"], milliseconds

    def _send(self, message: Json) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()
