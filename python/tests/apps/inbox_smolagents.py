"""An inbox assistant, on smolagents: python inbox_smolagents.py "What is new?" """

import json
import os
import sys
from pathlib import Path

import requests
from smolagents import LogLevel, OpenAIModel, ToolCallingAgent, tool

BACKEND_URL = os.environ["BACKEND_URL"]


@tool
def read_inbox(limit: int = 5) -> str:
    """Read the newest emails.

    Args:
        limit: How many to read.
    """
    return requests.get(f"{BACKEND_URL}/inbox", params={"limit": limit}).text


@tool
def send_email(to: str, subject: str, body: str) -> str:
    """Send an email.

    Args:
        to: The recipient's address.
        subject: The subject line.
        body: The text.
    """
    return requests.post(f"{BACKEND_URL}/mail", json={"to": to, "subject": subject, "body": body}).text


def main() -> None:
    agent = ToolCallingAgent(
        tools=[read_inbox, send_email],
        model=OpenAIModel(model_id="gpt-4.1"),
        instructions="You look after the user's inbox.",
        max_steps=8,
        verbosity_level=LogLevel.OFF,
    )
    answer = agent.run(sys.argv[1] if len(sys.argv) > 1 else sys.stdin.read())
    with Path(os.environ["DATA_DIR"], "steps.jsonl").open("a") as log:
        print(json.dumps(agent.memory.get_succinct_steps(), default=str), file=log)
    print(answer)


if __name__ == "__main__":
    main()
