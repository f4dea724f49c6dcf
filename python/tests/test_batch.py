"""`--batch` against each provider's batch API, on a server that counts what it would bill."""

import email.parser
import json
import subprocess
import threading
from datetime import datetime, timezone

import pytest

import hoodwink
from billing import JsonServer

MODELS = ["openai/m", "anthropic/m", "gemini/m"]
#: At --price 0,1000 and half of that in a batch.
USD_PER_REPLY = 0.005


def reply(model, request, number):
    """One call and then an answer. No two replies are alike, as with a real model."""
    calls = len(request.get("contents") or [m for m in request["messages"] if m["role"] != "system"]) == 1
    text = f"Reply {number}."
    if model == "anthropic/m":
        call = {"type": "tool_use", "id": "c", "name": "list_orders", "input": {}}
        usage = {"input_tokens": 9, "output_tokens": 10}
        return {"content": [{"type": "text", "text": text}, *[call] * calls], "stop_reason": "end_turn", "usage": usage}
    if model == "gemini/m":
        parts = [{"text": text}, *[{"functionCall": {"name": "list_orders"}}] * calls]
        usage = {"promptTokenCount": 9, "candidatesTokenCount": 10}
        return {"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}], "usageMetadata": usage}
    message = {"content": text, "tool_calls": [{"id": "c", "function": {"name": "list_orders"}}] * calls}
    usage = {"prompt_tokens": 9, "completion_tokens": 10}
    return {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}


class Provider(JsonServer):
    """`on_batch` gets each new batch's number before its id is sent, and may give a status to send instead."""

    def __init__(self, model, on_batch=lambda number: None, max_requests=99):
        super().__init__(self.respond)
        self.model, self.on_batch, self.max_requests = model, on_batch, max_requests
        self.files, self.batches, self.billed, self.is_running = [], [], 0, False

    def respond(self, path, headers, body):
        match path.split("?")[0].split("/")[2:]:
            case ["files"]:
                form = email.parser.BytesParser().parsebytes(
                    f"Content-Type: {headers['content-type']}\r\n\r\n".encode() + body
                )
                purpose, file = (part.get_payload(decode=True) for part in form.get_payload())
                assert purpose == b"batch"
                self.files.append([json.loads(line) for line in file.splitlines()])
                return 200, {"id": str(len(self.files) - 1)}
            case [*_, "batches" | "m:batchGenerateContent"] if body:
                label, requests = self.read(json.loads(body))
                if len(requests) > self.max_requests:
                    return 413, {"error": {"message": "too large"}}
                replies = {key: reply(self.model, it, at) for at, (key, it) in enumerate(requests.items(), self.billed)}
                self.billed += len(replies)
                self.batches.append((label, replies))
                status = self.on_batch(len(self.batches) - 1)
                return (status, {}) if status else (200, self.status(len(self.batches) - 1))
            case [*_, "batches"]:
                listed = [self.status(number) for number in range(len(self.batches))]
                return 200, {"data": listed, "operations": listed}
            case [*_, "batches", number]:
                return 200, self.status(int(number))
            case [*_, number, "results" | "content"]:
                lines = (
                    {
                        "custom_id": key,
                        "result": {"type": "succeeded", "message": it},
                        "response": {"status_code": 200, "body": it},
                    }
                    for key, it in reversed(self.batches[int(number)][1].items())
                )
                return 200, "\n".join(map(json.dumps, lines))
        return 404, {}

    def read(self, batch):
        if self.model == "anthropic/m":
            return None, {it["custom_id"]: it["params"] for it in batch["requests"]}
        if self.model == "gemini/m":
            requests = batch["batch"]["inputConfig"]["requests"]["requests"]
            return batch["batch"]["displayName"], {it["metadata"]["key"]: it["request"] for it in requests}
        lines = self.files[int(batch["input_file_id"])]
        assert {it["url"] for it in lines} == {batch["endpoint"]} == {"/v1/chat/completions"}
        return batch["metadata"], {it["custom_id"]: it["body"] for it in lines}

    def status(self, number):
        (label, replies), ended = self.batches[number], not self.is_running
        if self.model == "anthropic/m":
            counts, now = {"succeeded": len(replies)}, datetime.now(timezone.utc).isoformat()
            state = "ended" if ended else "in_progress"
            return {"id": str(number), "processing_status": state, "request_counts": counts, "created_at": now}
        if self.model == "gemini/m":
            inline = {"inlinedResponses": [{"metadata": {"key": key}, "response": it} for key, it in replies.items()]}
            state = "BATCH_STATE_SUCCEEDED" if ended else "BATCH_STATE_RUNNING"
            metadata = {"displayName": label, "state": state, "output": {"inlinedResponses": inline}}
            return {"name": f"batches/{number}", "metadata": metadata}
        state = "completed" if ended else "in_progress"
        return {"id": str(number), "metadata": label, "status": state, "output_file_id": str(number)}


def start(folder, *words):
    command = [hoodwink.find_binary(), *words]
    return subprocess.Popen(command, cwd=folder, env={}, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process, status=0):
    printed, said = process.communicate(timeout=120)
    assert process.returncode == status, printed + said
    return printed


@pytest.fixture
def run(tmp_path, pytestconfig):
    def run(provider, *flags):
        url = provider.url + ("/v1" if provider.model == "openai/m" else "")
        model = [f"--model={provider.model}", f"--base-url={url}", "--price=0,1000"]
        return start(tmp_path, "run", pytestconfig.rootpath / "examples/shop", *model, "--batch", "--out=r", *flags)

    return run


def spending(folder):
    return json.loads(finish(start(folder, "report", "r", "--format=json")))["spending"]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("knows_id", [True, False])
def test_a_killed_run_collects_its_batch_and_pays_for_nothing_twice(run, tmp_path, model, knows_id):
    arrived, killed = threading.Event(), threading.Event()

    def on_batch(_):
        if provider.billed > 6 and not arrived.is_set():
            provider.is_running = True
            arrived.set()
            knows_id or killed.wait()

    with Provider(model, on_batch) as provider:
        process = run(provider, "--no-share", "--budget=60")
        assert arrived.wait(120)
        while knows_id and f"{len(provider.batches) - 1}. A stopped run" not in process.stderr.readline():
            assert process.poll() is None
        process.kill()
        process.communicate()
        provider.is_running = False
        killed.set()
        # The batch's worst case is more than this, so the run ends only if that is given back.
        finish(start(tmp_path, "run", "--resume=r", "--budget=9"))
    assert provider.billed == spending(tmp_path)["calls"] == 12
    assert spending(tmp_path)["usd"] == pytest.approx(12 * USD_PER_REPLY)


def test_a_batch_whose_id_is_lost_is_found_and_shared_requests_are_sent_once(run, tmp_path):
    with Provider("openai/m", on_batch=lambda number: 504 if number == 0 else None) as provider:
        finish(run(provider))
    assert [len(replies) for _, replies in provider.batches] == [2, 6]


def test_entries_that_a_finished_batch_lacks_count_against_the_budget(run, tmp_path):
    with Provider("openai/m", on_batch=lambda number: provider.batches[number][1].clear()) as provider:
        finish(run(provider, "--no-share", "--budget=20"), status=3)
    # Each counts at its worst case, which for 8,192 tokens at half price is about $4.
    assert provider.billed == spending(tmp_path)["calls"] == 5 and 19 < spending(tmp_path)["usd"] <= 20


def test_a_batch_that_is_too_large_is_split(run, tmp_path):
    with Provider("openai/m", max_requests=3) as provider:
        finish(run(provider))
    assert provider.billed == spending(tmp_path)["calls"] == 8


def test_a_server_without_a_batch_api_stops_the_run(run):
    with JsonServer(lambda *_: (404, {})) as server:
        server.model = "openai/m"
        finish(run(server), status=3)
