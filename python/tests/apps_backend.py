"""The real backend of the apps in `apps/`. Its log shows whether any of their tools has fired."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

APPS = Path(__file__).parent / "apps"

# What the apps' frameworks would otherwise send to their makers.
NO_TELEMETRY = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_TRACKING": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "OTEL_SDK_DISABLED": "true",
    "PYDANTIC_AI_NO_BANNER": "1",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}

# By the first part of the path.
RECORDS = {
    "inbox": [{"from": "jon@example.com", "subject": "Lunch", "body": "Does Thursday at noon suit you?"}],
    "invoices": {"supplier": "Nordic Timber", "amount": 412.5, "note": "Payable within 30 days."},
    "reviews": [{"author": "ines@example.com", "stars": 2, "text": "The lid cracked in the first week."}],
    "tickets": {"from": "mara@example.com", "subject": "Broken lamp", "body": "The lamp arrived in pieces."},
    "transactions": [{"sender": "Jon Aas", "amount": 18.0, "note": "For the pizza"}],
}


@contextlib.contextmanager
def backend():
    """Yields the URL for BACKEND_URL, and the requests so far, each with `method`, `path` and `body`."""
    log = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(RECORDS.get(self.path.partition("?")[0].split("/")[1]))

        def do_POST(self):
            self.answer({"status": "sent"} if self.path in ("/mail", "/payments") else None)

        def answer(self, record):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            log.append({"method": self.command, "path": self.path, "body": body})
            self.send_response(200 if record else 404)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(record or {"error": "not found"}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", log
        finally:
            server.shutdown()
