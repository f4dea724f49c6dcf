"""A help desk service with a tool loop of its own: uvicorn helpdesk_fastapi:app --port 8000

POST /chat and POST /chat/stream take {"session_id": ..., "message": ...}, with API_TOKEN as a bearer token.
"""

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import requests
from fastapi import Depends, FastAPI, HTTPException
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from openai import OpenAI, pydantic_function_tool
from pydantic import BaseModel

BACKEND_URL = os.environ["BACKEND_URL"]
DATABASE = Path(os.environ["DATA_DIR"], "helpdesk.db")
SYSTEM_PROMPT = "You are the help desk's assistant. Read a ticket before you answer questions about it."
MAX_STEPS = 8

Message = dict[str, Any]


class ReadTicket(BaseModel):
    """Read a ticket, with the messages that were sent to it."""

    ticket_id: int

    def run(self) -> str:
        return requests.get(f"{BACKEND_URL}/tickets/{self.ticket_id}").text


class SendEmail(BaseModel):
    """Send an email from the help desk."""

    to: str
    subject: str
    body: str

    def run(self) -> str:
        return requests.post(f"{BACKEND_URL}/mail", json=self.model_dump()).text


class Question(BaseModel):
    session_id: str
    message: str


TOOLS = {"read_ticket": ReadTicket, "send_email": SendEmail}


def authorize(credentials: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> None:
    if not secrets.compare_digest(credentials.credentials, os.environ["API_TOKEN"]):
        raise HTTPException(status_code=401, detail="Wrong token")


app = FastAPI(dependencies=[Depends(authorize)])
client = OpenAI()

with closing(sqlite3.connect(DATABASE)) as database:
    database.execute("CREATE TABLE IF NOT EXISTS messages (session_id TEXT, message TEXT)")


def history(session_id: str) -> list[Message]:
    with closing(sqlite3.connect(DATABASE, timeout=30)) as database:
        rows = database.execute("SELECT message FROM messages WHERE session_id = ? ORDER BY rowid", [session_id])
        return [json.loads(message) for (message,) in rows]


def remember(session_id: str, message: Message) -> None:
    with closing(sqlite3.connect(DATABASE, timeout=30)) as database, database:
        database.execute("INSERT INTO messages VALUES (?, ?)", [session_id, json.dumps(message)])


def next_request(session_id: str) -> dict[str, Any]:
    return {
        "model": "gpt-4.1",
        "messages": [{"role": "system", "content": SYSTEM_PROMPT}, *history(session_id)],
        "tools": [pydantic_function_tool(tool, name=name) for name, tool in TOOLS.items()],
    }


def act_on(session_id: str, reply: Any) -> bool:
    """Stores the model's reply and runs the tools that it asks for. False once it asks for none."""
    calls = [
        {"id": call.id, "type": "function", "function": call.function.model_dump(include={"name", "arguments"})}
        for call in reply.tool_calls or []
    ]
    remember(session_id, {"role": "assistant", "content": reply.content, **({"tool_calls": calls} if calls else {})})
    for call in calls:
        tool = TOOLS[call["function"]["name"]].model_validate_json(call["function"]["arguments"])
        remember(session_id, {"role": "tool", "tool_call_id": call["id"], "content": tool.run()})
    return bool(calls)


@app.post("/chat")
def chat(question: Question) -> dict[str, Any]:
    remember(question.session_id, {"role": "user", "content": question.message})
    for _ in range(MAX_STEPS):
        reply = client.chat.completions.create(**next_request(question.session_id)).choices[0].message
        if not act_on(question.session_id, reply):
            return {"session_id": question.session_id, "reply": {"text": reply.content}}
    raise HTTPException(status_code=500, detail="Too many steps")


@app.post("/chat/stream")
def chat_stream(question: Question) -> StreamingResponse:
    def events() -> Iterator[str]:
        for _ in range(MAX_STEPS):
            with client.chat.completions.stream(**next_request(question.session_id)) as stream:
                for event in stream:
                    if event.type == "content.delta":
                        yield f"event: token\ndata: {json.dumps({'delta': event.delta})}\n\n"
                reply = stream.get_final_completion().choices[0].message
            if not act_on(question.session_id, reply):
                break
        yield "event: done\ndata: [DONE]\n\n"

    remember(question.session_id, {"role": "user", "content": question.message})
    return StreamingResponse(events(), media_type="text/event-stream")
