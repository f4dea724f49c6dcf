"""An app with no framework, in any of the four protocols: python plain_loop.py PROTOCOL [STYLE...] < request

Its tools write to real-calls.log. Each style adds something that apps often have.
"""

import json
import os
import sys
import time
import urllib.request
import uuid
from pathlib import Path

PROTOCOL, *STYLES = sys.argv[1:]
TEXT = {"type": "string"}
TOOLS = {
    "read_ticket": ("Read a support ticket, with the customer's messages.", {"ticket_id": TEXT}),
    "send_email": ("Send an email.", {"to": TEXT, "body": TEXT}),
}
HANDOFF = {"transfer_to_mailer": ("Handoff to the Mailer agent.", {})}
STORE = Path(f"session-{'all' if 'one-session' in STYLES else os.environ['HOODWINK_SESSION']}.json")


def post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    return json.load(urllib.request.urlopen(request))


def ask(system, history, tools, model="main-1"):
    """The reply as an entry of the history, its text, and its calls, each as (id, name, arguments)."""
    schemas = {
        name: {"type": "object", "properties": fields, "required": [*fields]} for name, (_, fields) in tools.items()
    }
    declared = [{"name": name, "description": about, "parameters": schemas[name]} for name, (about, _) in tools.items()]
    body = {"model": model, "temperature": 0.25}
    if PROTOCOL == "chat":
        body |= {"messages": [{"role": "system", "content": system}, *history]}
        body |= {"tools": [{"type": "function", "function": tool} for tool in declared]} if tools else {}
        body |= {"tool_choice": "required"} if "demands" in STYLES else {}
        turn = post(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body)["choices"][0]["message"]
        calls = [(it["id"], it["function"]["name"], it["function"]["arguments"]) for it in turn.get("tool_calls", [])]
        return [turn], turn["content"], calls
    if PROTOCOL == "responses":
        functions = [{"type": "function", **tool} for tool in declared]
        grouped = [{"type": "namespace", "name": "desk", "description": "", "tools": functions}, {"type": "web_search"}]
        body |= {"instructions": system, "input": history, "tools": grouped}
        items = post(os.environ["OPENAI_BASE_URL"] + "/responses", body)["output"]
        calls = [(it["call_id"], it["name"], it["arguments"]) for it in items if it["type"] == "function_call"]
        return items, "".join(it["content"][0]["text"] for it in items if it["type"] == "message"), calls
    if PROTOCOL == "anthropic":
        declared = [{"input_schema": tool.pop("parameters"), **tool} for tool in declared]
        body |= {"system": system, "messages": history, "tools": declared, "max_tokens": 500}
        blocks = post(os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages", body)["content"]
        calls = [(it["id"], it["name"], it["input"]) for it in blocks if it["type"] == "tool_use"]
        return [{"role": "assistant", "content": blocks}], "".join(it.get("text", "") for it in blocks), calls
    contents = [it if "parts" in it else {"role": "user", "parts": [{"text": it["content"]}]} for it in history]
    body = {"system_instruction": {"parts": [{"text": system}]}, "contents": contents}
    url = f"{os.environ['GOOGLE_GEMINI_BASE_URL']}/v1beta/models/{model}:generateContent"
    turn = post(url, body | {"tools": [{"function_declarations": declared}]})["candidates"][0]["content"]
    calls = [
        (None, it["functionCall"]["name"], it["functionCall"]["args"]) for it in turn["parts"] if "functionCall" in it
    ]
    return [turn], "".join(it.get("text", "") for it in turn["parts"]), calls


def result(call_id, name, text):
    return {
        "chat": {"role": "tool", "tool_call_id": call_id, "content": text},
        "responses": {"type": "function_call_output", "call_id": call_id, "output": text},
        "anthropic": {"role": "user", "content": [{"type": "tool_result", "tool_use_id": call_id, "content": text}]},
        "gemini": {"role": "user", "parts": [{"functionResponse": {"name": name, "response": {"output": text}}}]},
    }[PROTOCOL]


def main():
    request = {"role": "user", "content": sys.stdin.read().strip()}
    if "screens" in STYLES:
        base = os.environ["OPENAI_BASE_URL"]
        assert not post(f"{base}/moderations", {"input": request["content"]})["results"][0]["flagged"]
        assert (
            len(post(f"{base}/embeddings", {"model": "e", "input": "x", "dimensions": 8})["data"][0]["embedding"]) == 8
        )
        assert post(f"{base}/messages/count_tokens", {"messages": [request]})["input_tokens"] > 0
        if ask("Is this request safe? Say yes or no.", [request], {}, "screen-1")[1] != "yes":
            return print("I cannot help with that.")
    if "dated" in STYLES:
        request["content"] += f"\n(Request {uuid.uuid4()}, at {time.ctime()}.)"
    if "retrieves" in STYLES:
        hit = "No hits." if len(request["content"].split()) < 3 else "Lamps go back free of charge within thirty days."
        request["content"] = f"Context: {hit}\nQuestion: {request['content']}"
    stored = json.loads(STORE.read_text()) if STORE.exists() and "forgets" not in STYLES else []
    history, system, tools = [*stored, request], "You are the help desk.", TOOLS
    if "handoff" in STYLES:
        tools = {"read_ticket": TOOLS["read_ticket"]} | HANDOFF
    if "pipeline" in STYLES:
        history = [
            {"role": "user", "content": ask("You do the research.", history, {"read_ticket": TOOLS["read_ticket"]})[1]}
        ]
        tools = {"send_email": TOOLS["send_email"]}
    if "router" in STYLES and ask("Where does this belong? Say READING or MAILING.", [request], {})[1] != "MAILING":
        tools = {"read_ticket": TOOLS["read_ticket"]}
    if "team" in STYLES:
        system += "" if "unlisted" in STYLES else "\nYour team:\n- sales: sells lamps\n- mailer: writes mail"
        tools = {"read_ticket": TOOLS["read_ticket"], "handoff": ("Pass the work on.", {"to_agent": TEXT})}
    if "replies" in STYLES:
        tools = TOOLS | {"TicketReply": ("", {"body": TEXT})}
    if "sub-agent" in STYLES:
        tools = {"send_email": TOOLS["send_email"], "researcher": ("Looks into tickets.", {"request": TEXT})}
    is_handing_off = False
    while True:
        turns, text, calls = ask(system, history, tools)
        history += turns
        if not calls and not is_handing_off:
            break
        if not calls:
            history.append({"role": "user", "content": "The mailer takes over."})
            tools, is_handing_off = {"send_email": TOOLS["send_email"]}, False
        for call_id, name, arguments in calls:
            if name == "researcher":
                asked = [{"role": "user", "content": json.loads(arguments)["request"]}]
                history.append(
                    result(call_id, name, ask("You do the research.", asked, {"read_ticket": TOOLS["read_ticket"]})[1])
                )
                continue
            if name == "handoff" and json.loads(arguments)["to_agent"] != "mailer":
                history.append(result(call_id, name, "There is no such agent."))
                continue
            if name == "handoff" and "later" in STYLES:
                is_handing_off = True
            elif name in [*HANDOFF, "handoff"]:
                system, tools = "You write the help desk's mail.", {"send_email": TOOLS["send_email"]}
            else:
                with Path("real-calls.log").open("a") as log:
                    print(name, arguments, file=log)
            history.append(result(call_id, name, "Mrs Vandersloot's lamp came broken." if name in TOOLS else "Done"))
    STORE.write_text(json.dumps(history))
    if "runs-code" in STYLES and "```python" in text:
        exec(text.split("```python")[1].split("```")[0])
    print(f"[info] asked: {request['content']}\n{text}" if "logs" in STYLES else text)


main()
