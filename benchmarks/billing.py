"""Anthropic's Messages and Message Batches on loopback, billed by the published rules of prompt caching."""

import hashlib
import http.server
import itertools
import json
import threading
import time
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any

from loopback import Model, text_in
from measure import Json

CLAUDE = "claude-sonnet-5-5"
#: Its dollars per million tokens.
INPUT, OUTPUT, READ, WRITE = 2.0, 10.0, 0.1, {"5m": 2.5, "1h": 4.0}
LIFETIME_SECONDS = {"5m": 300, "1h": 3600}
BYTES_PER_TOKEN = 4
MIN_CACHED_TOKENS = 1024
MAX_MARKS = 4
#: How many blocks before a mark are searched for an entry.
LOOKBACK = 20
LATENCY_SECONDS = 0.2


class JsonServer:
    """Serves for the length of a `with` block. `respond` gets the path, the headers and the body, which a GET lacks."""

    def __init__(self, respond: Callable[[str, dict[str, str], bytes], tuple[int, Json | str]]) -> None:
        class Handler(http.server.BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self) -> None:
                length = int(self.headers.get("content-length", 0))
                if len(body := self.rfile.read(length)) < length:
                    return
                status, reply = respond(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
                text = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
                self.send_response(status)
                self.send_header("content-type", "application/json")
                self.send_header("content-length", str(len(text)))
                self.end_headers()
                self.wfile.write(text)

            do_GET = do_POST

            def log_message(self, *_: object) -> None:
                pass

        class Server(http.server.ThreadingHTTPServer):
            request_queue_size = 1024

        self.http = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.http.server_port}"

    def __enter__(self) -> Any:
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.http.shutdown()
        self.http.server_close()


class BillingServer(JsonServer):
    """`model` speaks Chat Completions. The cache's clock stands still, except that each batch takes `batch_seconds`.

    An entry can be read only once the request that wrote it is answered, so none within its own batch.
    """

    def __init__(self, model: Model, batch_seconds: float = 0) -> None:
        super().__init__(self._respond)
        self.usd = 0.0
        self.calls = 0
        self.batches: list[list[Json]] = []
        self._model = model
        self._batch_seconds = batch_seconds
        self._now = 0.0
        #: By the hash of a prefix: when it was last used, and its lifetime.
        self._cache: dict[bytes, tuple[float, str]] = {}
        self._lock = threading.Lock()

    def _respond(self, path: str, _: dict[str, str], body: bytes) -> tuple[int, Json | str]:
        match path.split("?")[0].split("/")[2:]:
            case ["messages"]:
                with self._lock:
                    message, entries = self._answer(json.loads(body), share=1)
                time.sleep(LATENCY_SECONDS)
                self._keep(entries)
                return 200, message
            case ["messages", "batches"] if body:
                return 200, self._status(self._run_batch(json.loads(body)["requests"]))
            case ["messages", "batches", number]:
                return 200, self._status(int(number))
            case ["messages", "batches", number, "results"]:
                return 200, "".join(json.dumps(line) + "\n" for line in self.batches[int(number)])
        return 404, {"type": "error", "error": {"type": "not_found_error", "message": path}}

    def _run_batch(self, requests: list[Json]) -> int:
        with self._lock:
            self._now += self._batch_seconds
            answers = {request["custom_id"]: self._answer(request["params"], share=0.5) for request in requests}
            for _, entries in answers.values():
                self._keep(entries)
            results = {name: {"type": "succeeded", "message": message} for name, (message, _) in answers.items()}
            self.batches.append([{"custom_id": name, "result": result} for name, result in results.items()])
            return len(self.batches) - 1

    def _status(self, number: int) -> Json:
        counts = dict.fromkeys(["processing", "errored", "canceled", "expired"], 0)
        return {
            "id": str(number),
            "type": "message_batch",
            "processing_status": "ended",
            "request_counts": {**counts, "succeeded": len(self.batches[number])},
            "created_at": datetime.now(timezone.utc).isoformat(),
            "results_url": f"{self.url}/v1/messages/batches/{number}/results",
        }

    def _keep(self, entries: dict[bytes, str]) -> None:
        self._cache.update({prefix: (self._now, lifetime) for prefix, lifetime in entries.items()})

    def _answer(self, request: Json, share: float) -> tuple[Json, dict[bytes, str]]:
        """The message, and the entries that it leaves in the cache."""
        content = _from_chat(json.loads(self._model(json.dumps(_as_chat(request)).encode())))
        usage, written, entries = self._input_usage(request)
        usage["output_tokens"] = len(json.dumps(content)) // BYTES_PER_TOKEN
        plain = usage["input_tokens"] * INPUT + usage["output_tokens"] * OUTPUT
        cached = usage["cache_read_input_tokens"] * READ + sum(written[ttl] * WRITE[ttl] for ttl in WRITE)
        self.usd += (plain + cached) * share / 1e6
        self.calls += 1
        reason = "tool_use" if content[-1]["type"] == "tool_use" else "end_turn"
        message = {"id": "simulated", "type": "message", "role": "assistant", "model": CLAUDE}
        return {**message, "content": content, "stop_reason": reason, "usage": usage}, entries

    def _input_usage(self, request: Json) -> tuple[Json, dict[str, int], dict[bytes, str]]:
        turns = (block for message in request["messages"] for block in _blocks(message["content"]))
        blocks = [*request.get("tools", []), *_blocks(request.get("system", [])), *turns]
        marks = {at: block["cache_control"] for at, block in enumerate(blocks) if block.get("cache_control")}
        if automatic := request.get("cache_control"):
            marks.setdefault(len(blocks) - 1, automatic)
        if len(marks) > MAX_MARKS:
            raise ValueError("a request has too many cache marks")
        bare = ({name: value for name, value in block.items() if name != "cache_control"} for block in blocks)
        texts = [json.dumps(block, sort_keys=True).encode() for block in bare]
        tokens = list(itertools.accumulate(len(text) // BYTES_PER_TOKEN for text in texts))
        prefixes = list(itertools.accumulate(texts, lambda a, b: hashlib.sha256(a + b).digest(), initial=b""))[1:]

        searched = (at for mark in marks for at in range(max(mark - LOOKBACK, 0), mark + 1))
        hits = [at for at in searched if self._is_cached(prefixes[at])]
        entries = {prefixes[at]: self._cache[prefixes[at]][1] for at in hits}
        read = covered = tokens[max(hits)] if hits else 0
        written = dict.fromkeys(WRITE, 0)
        for at, mark in marks.items():
            if tokens[at] >= MIN_CACHED_TOKENS and tokens[at] > covered:
                entries[prefixes[at]] = lifetime = mark.get("ttl", "5m")
                written[lifetime] += tokens[at] - covered
                covered = tokens[at]
        usage = {
            "input_tokens": tokens[-1] - covered,
            "cache_read_input_tokens": read,
            "cache_creation_input_tokens": covered - read,
            "cache_creation": {f"ephemeral_{lifetime}_input_tokens": count for lifetime, count in written.items()},
        }
        return usage, written, entries

    def _is_cached(self, prefix: bytes) -> bool:
        entry = self._cache.get(prefix)
        return entry is not None and self._now - entry[0] <= LIFETIME_SECONDS[entry[1]]


def _blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _as_chat(request: Json) -> Json:
    """As much of the request as the simulated models read."""
    messages: list[Json] = []
    for message in request["messages"]:
        blocks = _blocks(message["content"])
        results = [{"role": "tool", "content": text_in(block)} for block in blocks if block["type"] == "tool_result"]
        text, calls = ([block for block in blocks if block["type"] == kind] for kind in ("text", "tool_use"))
        messages += results or [{"role": message["role"], "content": text, "tool_calls": calls}]
    return {"messages": messages, "tools": [{"function": tool} for tool in request.get("tools", [])]}


def _from_chat(response: Json) -> list[Json]:
    message = response["choices"][0]["message"]
    calls = ((call["id"], call["function"]) for call in message.get("tool_calls", []))
    uses = [
        {"type": "tool_use", "id": id_, "name": it["name"], "input": json.loads(it["arguments"])} for id_, it in calls
    ]
    return [{"type": "text", "text": message["content"]}, *uses]
