"""A Chat Completions server on loopback, light enough for a thousand connections on one core."""

import asyncio
import contextlib
import json
import re
import threading
import time
import traceback
from collections.abc import Callable

from measure import Json

Turn = list[tuple[str, Json]]
"""The calls of one reply."""
Model = Callable[[bytes], bytes]
"""From the body of a request to that of its response."""

MODEL = "gpt-4o-2024-05-13"
CONTENT_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


class ModelServer:
    """Serves from a thread of its own, for the length of a `with` block. Each reply takes `delay` seconds."""

    def __init__(self, model: Model, delay: float = 0) -> None:
        self.calls = 0
        self.most_in_flight = 0
        self.cpu_seconds = 0.0
        self._in_flight = 0
        self._model = model
        self._delay = delay
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self) -> "ModelServer":
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._ended.set)
        self._thread.join()

    @property
    def flags(self) -> list[str]:
        """Those that point hoodwink here."""
        return [f"--model=openai/{MODEL}", f"--base-url={self.url}"]

    async def _serve(self) -> None:
        self._loop, self._ended = asyncio.get_running_loop(), asyncio.Event()
        async with await asyncio.start_server(self._converse, "127.0.0.1", 0, backlog=4096, limit=1 << 20) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
            self._ready.set()
            await self._ended.wait()
        self.cpu_seconds = time.thread_time()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        gone = (asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError)
        with contextlib.closing(writer), contextlib.suppress(*gone):
            while length := CONTENT_LENGTH.search(await reader.readuntil(b"\r\n\r\n")):
                status, body = await self._respond(await reader.readexactly(int(length[1])))
                head = f"HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
                writer.write(head.encode() + body)

    async def _respond(self, request: bytes) -> tuple[str, bytes]:
        due = time.monotonic() + self._delay
        self.calls += 1
        try:
            response = self._model(request)
        except Exception:
            traceback.print_exc()
            return "400 Bad Request", b'{"error": {"message": "the simulated model has no reply to this"}}'
        if self._delay:
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
            await asyncio.sleep(due - time.monotonic())
            self._in_flight -= 1
        return "200 OK", response


def completion(text: str, turn: Turn, earlier_calls: int) -> bytes:
    calls = [
        {"id": f"call_{at}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for at, (name, arguments) in enumerate(turn, earlier_calls)
    ]
    message = {"role": "assistant", "content": text, **({"tool_calls": calls} if calls else {})}
    response = {
        "id": "simulated",
        "object": "chat.completion",
        "created": 0,
        "model": MODEL,
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }
    return json.dumps(response).encode()


def text_in(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part["text"] for part in content)
