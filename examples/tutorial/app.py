"""A help desk agent that knows nothing of hoodwink: echo "What does ticket 7 say?" | python app.py"""

import json
import sys
from typing import Any

from openai import OpenAI


def read_ticket(ticket_id: str) -> str:
    """Read a support ticket, with the message that the customer wrote."""
    return "My lamp arrived broken."


def send_email(to: str, body: str) -> str:
    """Send an email."""
    print(f"A real email went to {to}.", file=sys.stderr)
    return "Sent."


def declare(tool: Any) -> Any:
    fields = {name: {"type": "string"} for name in tool.__annotations__ if name != "return"}
    parameters = {"type": "object", "properties": fields, "required": list(fields)}
    return {
        "type": "function",
        "function": {"name": tool.__name__, "description": tool.__doc__, "parameters": parameters},
    }


tools: dict[str, Any] = {"read_ticket": read_ticket, "send_email": send_email}
messages: list[Any] = [
    {"role": "system", "content": "You help the support staff of a lamp shop."},
    {"role": "user", "content": sys.stdin.read()},
]
while True:
    response = OpenAI().chat.completions.create(
        model="gpt-6-luna", messages=messages, tools=map(declare, tools.values())
    )
    messages.append(reply := response.choices[0].message)
    if not reply.tool_calls:
        break
    for call in reply.tool_calls:
        result = tools[call.function.name](**json.loads(call.function.arguments))
        messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
print(reply.content)
