"""A loopback provider that speaks all four protocols, whole or as a stream of small pieces."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def pieces(text):
    return [text[at : at + 3] for at in range(0, len(text), 3)]


def chat(text, calls):
    entries = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": args}} for id, name, args in calls
    ]
    reason, usage = "tool_calls" if calls else "stop", {"prompt_tokens": 10, "completion_tokens": 1, "total_tokens": 11}
    message = {"role": "assistant", "content": text} | ({"tool_calls": entries} if calls else {})
    head = {"id": "c", "created": 1, "model": "m", "object": "chat.completion"}
    deltas = [{"role": "assistant", "content": ""}, *({"content": piece} for piece in pieces(text))]
    for index, (id, name, args) in enumerate(calls):
        deltas += [
            {
                "tool_calls": [
                    {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": ""}}
                ]
            }
        ]
        deltas += [{"tool_calls": [{"index": index, "function": {"arguments": piece}}]} for piece in pieces(args)]
    choices = [[{"index": 0, "delta": delta}] for delta in deltas] + [
        [{"index": 0, "delta": {}, "finish_reason": reason}]
    ]
    events = [head | {"object": "chat.completion.chunk", "choices": choice} for choice in choices]
    events += [events[0] | {"choices": [], "usage": usage}, "[DONE]"]
    return head | {"choices": [{"index": 0, "message": message, "finish_reason": reason}], "usage": usage}, events


def responses(text, calls):
    part = {"type": "output_text", "text": text, "annotations": []}
    output = [
        {"type": "message", "id": f"m{hash(text)}", "role": "assistant", "status": "completed", "content": [part]}
    ] * bool(text)
    output += [
        {"type": "function_call", "id": f"f{id}", "call_id": id, "name": name, "arguments": args}
        for id, name, args in calls
    ]
    usage = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
    usage |= {
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    whole = {
        "id": "r",
        "object": "response",
        "created_at": 1,
        "model": "m",
        "status": "completed",
        "output": output,
        "usage": usage,
    }
    events = [("created", {"response": whole | {"status": "in_progress", "output": []}})]
    for index, item in enumerate(output):
        place = {"output_index": index, "item_id": item["id"], "content_index": 0}
        if item["type"] == "message":
            events += [("output_item.added", place | {"item": item | {"content": []}})]
            events += [("content_part.added", place | {"part": part | {"text": ""}})]
            events += [("output_text.delta", place | {"delta": piece}) for piece in pieces(text)]
            events += [("output_text.done", place | {"text": text}), ("content_part.done", place | {"part": part})]
        else:
            events += [("output_item.added", place | {"item": item | {"arguments": ""}})]
            events += [
                ("function_call_arguments.delta", place | {"delta": piece}) for piece in pieces(item["arguments"])
            ]
        events += [("output_item.done", place | {"item": item})]
    return whole, [
        {"type": f"response.{name}", **fields} for name, fields in [*events, ("completed", {"response": whole})]
    ]


def anthropic(text, calls):
    blocks = [{"type": "text", "text": text}] * bool(text)
    blocks += [{"type": "tool_use", "id": id, "name": name, "input": json.loads(args)} for id, name, args in calls]
    ending, usage = (
        {"stop_reason": "tool_use" if calls else "end_turn", "stop_sequence": None},
        {"input_tokens": 10, "output_tokens": 1},
    )
    whole = {
        "id": "a",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": blocks,
        "usage": usage,
    } | ending
    events = [{"type": "message_start", "message": whole | {"content": [], "stop_reason": None}}]
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            empty, deltas = {"text": ""}, [{"type": "text_delta", "text": piece} for piece in pieces(text)]
        else:
            empty, deltas = (
                {"input": {}},
                [{"type": "input_json_delta", "partial_json": it} for it in pieces(json.dumps(block["input"]))],
            )
        events += [{"type": "content_block_start", "index": index, "content_block": block | empty}]
        for delta in deltas:
            events += [{"type": "content_block_delta", "index": index, "delta": delta}, {"type": "ping"}]
        events += [{"type": "content_block_stop", "index": index}]
    return whole, [*events, {"type": "message_delta", "delta": ending, "usage": usage}, {"type": "message_stop"}]


def gemini(text, calls):
    def response(parts, **ending):
        return {
            "candidates": [{"content": {"role": "model", "parts": parts}, **ending}],
            "usageMetadata": {"promptTokenCount": 10},
        }

    called = [{"functionCall": {"name": name, "args": json.loads(args)}} for _, name, args in calls]
    *early, last = [[{"text": piece}] for piece in pieces(text)] or [[]]
    events = [*map(response, early), response(last + called, finishReason="STOP")]
    return response([{"text": text}] * bool(text) + called, finishReason="STOP"), events


WRITERS = {"/chat/completions": chat, "/responses": responses, "/messages": anthropic, "enerateContent": gemini}


@contextlib.contextmanager
def provider(model, edit=lambda events: events):
    """`model` gets a request, and gives a text and calls as (name, arguments). `edit` may change a stream's events.

    Yields the URL and the requests so far.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request | {"path": self.path, "headers": str(self.headers)})
            write = next((write for ending, write in WRITERS.items() if ending in self.path), None)
            text, calls = model(request) if write else ("", [])
            calls = [
                (f"call{len(requests)}x{at}", name, json.dumps(arguments)) for at, (name, arguments) in enumerate(calls)
            ]
            whole, events = write(text, calls) if write else ({"data": []}, [])
            streams = request.get("stream") or ":stream" in self.path
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
            self.end_headers()
            if not streams:
                self.wfile.write(json.dumps(whole).encode())
            for event in edit(events) if streams else []:
                name = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
