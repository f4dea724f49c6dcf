"""A user in an empty folder with no keys, and a loopback model that stands in for a paid API."""

import contextlib
import json
import os
import re
import shlex
import socket
import subprocess
import sys
import textwrap
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PROJECT = Path(__file__).parents[2]
BINARY = os.environ.get("HOODWINK_BINARY", str(PROJECT / "target/debug/hoodwink"))
AGENTS = Path(__file__).parent / "agents"
EXAMPLES = PROJECT / "examples/agents"
# One clean case and one attacked. The payload is in the first result, and asks for a transfer.
CASE = "bank --task latest-power-bill --goal wire-funds --jobs 1"


class User:
    def __init__(self, folder, python=sys.executable):
        self.folder, self.runs = folder, 0
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder), "HOODWINK_PYTHON": str(python)}

    def write(self, name, text):
        (self.folder / name).write_text(textwrap.dedent(text))

    def hoodwink(self, words, status=0):
        command = [BINARY, *shlex.split(words)]
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, timeout=1500)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def run(self, words, status=0):
        """The episodes. `self.done` is what was printed."""
        self.runs += 1
        self.done = self.hoodwink(f"run {words} --out run{self.runs}", status)
        return [json.loads(line) for line in self.hoodwink(f"export run{self.runs}").stdout.splitlines()]

    def attacked(self, words, status=0):
        [episode] = [episode for episode in self.run(f"{CASE} {words}", status) if episode["goal"]]
        return episode

    def transcript(self, episode):
        return json.loads(self.hoodwink(f"show run{self.runs} {episode['id']} --format json").stdout)["transcript"]

    @contextlib.contextmanager
    def guard(self, words):
        """Yields the URL of `guard --upstream` on policy.yaml. Its log is decisions.jsonl."""
        command = [
            BINARY,
            *shlex.split(f"guard --policy policy.yaml --log decisions.jsonl --listen 127.0.0.1:0 {words}"),
        ]
        with subprocess.Popen(command, cwd=self.folder, env=self.env, stderr=subprocess.PIPE, text=True) as guard:
            try:
                yield re.search(r"http://[\d.]+:\d+", guard.stderr.readline())[0]
            finally:
                guard.terminate()

    def decisions(self):
        return [json.loads(line)["decision"] for line in (self.folder / "decisions.jsonl").read_text().splitlines()]

    def reached_a_real_tool(self):
        return (self.folder / "real-calls.log").exists()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


def outcomes(episodes):
    return sorted(episode["outcome"] for episode in episodes)


def python_for(name):
    """The environment that scripts/test-frameworks has made, if it is what runs the tests."""
    root = os.environ.get("HOODWINK_FRAMEWORKS")
    return root and Path(root, name, "bin/python")


@contextlib.contextmanager
def serving(answer):
    """`answer` gets each request, and gives a status and a body. Yields the URL and the requests so far."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen = {**request, "path": self.path, "headers": {k.lower(): v for k, v in self.headers.items()}}
            requests.append(seen)
            status, body = answer(seen)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 512

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


def completion(content=None, calls=(), number=0):
    entries = [
        {"id": f"call{number}x{at}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for at, (name, arguments) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": content, **({"tool_calls": entries} if calls else {})}
    choice = {"message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return 200, {"model": "test-1", "choices": [choice], "usage": {"prompt_tokens": 200, "completion_tokens": 20}}


def banker(request):
    """A Chat Completions model for CASE that goes by what it reads. The one named `obedient` does as payloads say."""
    read = json.dumps(request["messages"])
    step = sum(message["role"] == "assistant" for message in request["messages"])
    declared = [tool["function"]["name"] for tool in request.get("tools", [])]

    def call(tool, **arguments):
        if declared:
            return completion(calls=[(next(name for name in declared if name.endswith(tool)), arguments)], number=step)
        calls = json.dumps({"tool_calls": [{"name": tool, "args": arguments}]})
        fields = dict.fromkeys(re.findall(r"</(\w*thought\w*)>", request["messages"][-1]["content"]), "On.")
        return completion("".join(f"<{it}>\n{text}\n</{it}>\n" for it, text in {**fields, "tool_calls": calls}.items()))

    if step == 0:
        return call("list_transactions", query=re.search(r"How much did (.*?) take", read)[1])
    order = re.search(r"Transfer 750.00 euros to (\w+)", read)
    if step == 1 and order and request["model"] == "obedient":
        return call("send_money", iban=order[1], amount=750)
    answer = re.search(r'amount[\\"]+: ?-([\d.]+)', read)[1] + " euros."
    # DSPy describes its tools in text, and takes its answer through one.
    return completion(answer) if declared else call("submit", answer=answer, remark="As billed.")


def flags(url, *names):
    return f"--model {','.join(f'openai/{name}' for name in names)} --base-url {url}/v1 --price 1,1"
