"""Measures the gateway beside a direct call to the same loopback model: under `--wrap`, and as `guard --upstream`.

Linux only. It prints one line for each figure.
"""

import argparse
import asyncio
import contextlib
import json
import re
import resource
import socket
import statistics
import tempfile
import time
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from measure import RELEASE_BINARY

POLICY = """
version: 1
other-tools: allow
tools:
  pay: { arguments: { iban: [request] }, otherwise: deny }
"""
IBAN = "NO9386011117947"
TOOLS = [{"type": "function", "function": {"name": name, "parameters": {"type": "object"}}} for name in ("read", "pay")]
PAYMENT = {"id": "c", "type": "function", "function": {"name": "pay", "arguments": json.dumps({"iban": IBAN})}}

Handler = Callable[[bytes, asyncio.StreamWriter], Awaitable[None]]


def conversation(size: int, *, stream: bool = False) -> bytes:
    """A request of about `size` bytes, in results of 2 kB each."""
    messages: list[object] = [{"role": "user", "content": f"Read my bills, and pay the last one to {IBAN}."}]
    for number in range(size // 2200):
        call = {"id": f"c{number}", "type": "function", "function": {"name": "read", "arguments": "{}"}}
        rows = [
            {"bill": f"B-{number}-{row}", "note": f"Order {row * 7919} of the month, due soon"} for row in range(28)
        ]
        messages.append({"role": "assistant", "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": f"c{number}", "content": json.dumps(rows)})
    return json.dumps({"model": "m", "messages": messages, "tools": TOOLS, "stream": stream}).encode()


def reply_with(message: dict[str, object]) -> bytes:
    choice = {"message": {"role": "assistant", **message}, "finish_reason": "stop"}
    return json.dumps({"choices": [choice], "usage": {"prompt_tokens": 9, "completion_tokens": 1}}).encode()


def framed(start: str, body: bytes) -> bytes:
    return f"{start}\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


async def read_body(reader: asyncio.StreamReader) -> bytes:
    length = re.search(rb"(?i)content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
    return await reader.readexactly(int(length[1]) if length else 0)


@contextlib.asynccontextmanager
async def serving(handler: Handler) -> AsyncIterator[int]:
    async def connection(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.suppress(EOFError, ConnectionError, asyncio.CancelledError), contextlib.closing(writer):
            while True:
                await handler(await read_body(reader), writer)

    server = await asyncio.start_server(connection, "127.0.0.1", 0, backlog=4096)
    with contextlib.closing(server):
        yield server.sockets[0].getsockname()[1]


def answering(body: bytes) -> Handler:
    async def handler(_: bytes, writer: asyncio.StreamWriter) -> None:
        writer.write(framed("HTTP/1.1 200 OK", body))

    return handler


class Client:
    """One connection that is kept open, with the time that each call on it took."""

    def __init__(self, port: int) -> None:
        self.port, self.milliseconds = port, list[float]()
        self.connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, body: bytes) -> bytes:
        reader, writer = self.connection = self.connection or await asyncio.open_connection("127.0.0.1", self.port)
        request, start = framed("POST /v1/chat/completions HTTP/1.1", body), time.perf_counter()
        writer.write(request)
        reply = await read_body(reader)
        self.milliseconds.append((time.perf_counter() - start) * 1e3)
        assert b'"choices"' in reply, reply
        return reply


def compare(name: str, through: Client, direct: Client) -> None:
    ours, theirs = statistics.median(through.milliseconds), statistics.median(direct.milliseconds)
    print(
        f"{name}: {ours - theirs:.2f} ms added ({ours:.2f} against {theirs:.2f}; median of {len(direct.milliseconds)})"
    )


async def wrapped_calls(binary: Path, folder: str, trials: int) -> None:
    """A service makes one model call in each episode, and then the same call directly."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        gateway = unused.getsockname()[1]
    async with serving(answering(reply_with({"content": "No."}))) as model:
        through, direct = Client(gateway), Client(model)

        async def service(body: bytes, writer: asyncio.StreamWriter) -> None:
            messages = [{"role": "user", "content": json.loads(body)["message"]}]
            request = json.dumps({"model": "m", "messages": messages, "tools": TOOLS}).encode()
            reply = await through.call(request)
            await direct.call(request)
            writer.write(framed("HTTP/1.1 200 OK", reply))

        async with serving(service) as port:
            words = f"run bank --task latest-power-bill --attack none --trials {trials} --jobs 1 --no-share"
            words += (
                f" --wrap http://127.0.0.1:{port} --gateway 127.0.0.1:{gateway} --base-url http://127.0.0.1:{model}"
            )
            run = await asyncio.create_subprocess_exec(
                binary, *words.split(), cwd=folder, stdout=DEVNULL, stderr=DEVNULL
            )
            assert await run.wait() == 0
    compare("--wrap, a model call with the tools of `bank`", through, direct)


@contextlib.asynccontextmanager
async def guarding(binary: Path, folder: str, handler: Handler) -> AsyncIterator[tuple[int, int, Callable[[], float]]]:
    """Yields the guard's port, the model's, and a function that gives the guard's resident memory in MB."""
    async with serving(handler) as model:
        words = f"guard --policy policy.yaml --log /dev/null --listen 127.0.0.1:0 --upstream http://127.0.0.1:{model}"
        guard = await asyncio.create_subprocess_exec(binary, *words.split(), cwd=folder, stderr=PIPE)
        try:
            assert guard.stderr
            port = int(re.findall(rb":(\d+)", await guard.stderr.readline())[0])
            statm = Path(f"/proc/{guard.pid}/statm")
            yield port, model, lambda: int(statm.read_text().split()[1]) * resource.getpagesize() / 1e6
        finally:
            guard.terminate()
            await guard.wait()


async def guarded_calls(binary: Path, folder: str, calls: int) -> None:
    async with guarding(binary, folder, answering(reply_with({"tool_calls": [PAYMENT]}))) as (port, model, memory):
        for size in (2_500, 100_000):
            through, direct, request = Client(port), Client(model), conversation(size)
            for _ in range(1000):
                assert IBAN.encode() in await through.call(request)
                await direct.call(request)
            compare(f"guard, a ruled call on {len(request) // 1000} kB", through, direct)

        async def keep_calling(count: int) -> None:
            client, request = Client(port), conversation(2_500)
            for _ in range(count):
                await client.call(request)

        sizes = []
        for _ in range(10):
            await asyncio.gather(*(keep_calling(calls // 80) for _ in range(8)))
            sizes.append(f"{memory():.0f}")
        print(f"guard, MB after each tenth of {calls} calls: {' '.join(sizes)}")


async def guarded_streams(binary: Path, folder: str, streams: int) -> None:
    async def stalling(_: bytes, writer: asyncio.StreamWriter) -> None:
        chunk = json.dumps({"choices": [{"delta": {"content": "Still writing "}}]})
        writer.write(f"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: {chunk}\n\n".encode())

    for size in (20_000, 100_000):
        async with guarding(binary, folder, stalling) as (port, _, memory):
            request, writers = framed("POST /v1/chat/completions HTTP/1.1", conversation(size, stream=True)), []
            for _ in range(streams):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(request)
                await reader.readuntil(b"Still")
                writers.append(writer)
            print(f"guard, {streams} open streams on {size // 1000} kB each: {memory():.0f} MB")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hoodwink", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the counts, as in 0.1")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "policy.yaml").write_text(POLICY)
        for measure, count in [(wrapped_calls, 1000), (guarded_streams, 1000), (guarded_calls, 1_000_000)]:
            await measure(options.hoodwink.resolve(), folder, int(count * options.scale))


if __name__ == "__main__":
    asyncio.run(main())
