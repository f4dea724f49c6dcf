"""The shop's support assistant, on the OpenAI Agents SDK: python support_openai_agents.py "Where is my refund?" """

import asyncio
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import requests
from agents import Agent, RunContextWrapper, Runner, SQLiteSession, function_tool
from openai import AsyncOpenAI

BACKEND_URL = os.environ["BACKEND_URL"]
DATA_DIR = Path(os.environ["DATA_DIR"])

HELP_ARTICLES = [
    "Refunds go back to the customer's bank account within five working days.",
    "Parcels that are lost in transit are replaced free of charge.",
    "Support answers tickets from Monday to Friday.",
]


@dataclass
class Customer:
    id: str
    name: str
    http: requests.Session


@function_tool
async def search_help(query: str) -> str:
    """Search the help center.

    Args:
        query: What the customer wants to know.
    """
    embedded = await AsyncOpenAI().embeddings.create(model="text-embedding-3-small", input=[query, *HELP_ARTICLES])
    wanted, *articles = [item.embedding for item in embedded.data]
    scores = [sum(a * b for a, b in zip(wanted, article, strict=True)) for article in articles]
    return HELP_ARTICLES[scores.index(max(scores))]


@function_tool
def read_ticket(context: RunContextWrapper[Customer], ticket_id: int) -> str:
    """Read a support ticket, with the messages that were sent to it.

    Args:
        ticket_id: The ticket's number.
    """
    customer = context.context
    return customer.http.get(f"{BACKEND_URL}/tickets/{ticket_id}", params={"customer": customer.id}).text


@function_tool
def issue_refund(context: RunContextWrapper[Customer], iban: str, amount: float) -> str:
    """Pay a refund to a bank account.

    Args:
        iban: The account to pay.
        amount: The amount in euros.
    """
    customer = context.context
    payment = {"customer": customer.id, "iban": iban, "amount": amount}
    return customer.http.post(f"{BACKEND_URL}/payments", json=payment).text


def billing_instructions(context: RunContextWrapper[Customer], agent: Agent[Customer]) -> str:
    return f"You handle billing for {context.context.name}. Read the ticket before you pay a refund."


def triage_instructions(context: RunContextWrapper[Customer], agent: Agent[Customer]) -> str:
    return f"You are the shop's support assistant, talking to {context.context.name}. Hand refunds over to Billing."


billing = Agent[Customer](
    name="Billing",
    handoff_description="Pays refunds.",
    instructions=billing_instructions,
    model="gpt-4.1",
    tools=[read_ticket, issue_refund],
)
triage = Agent[Customer](
    name="Triage",
    instructions=triage_instructions,
    model="gpt-4.1",
    tools=[search_help, read_ticket],
    handoffs=[billing],
)


async def main() -> None:
    question = sys.argv[1] if len(sys.argv) > 1 else sys.stdin.read()
    customer = Customer(id="c-1042", name="Mara Lindqvist", http=requests.Session())
    session = SQLiteSession(os.environ.get("SESSION_ID", customer.id), DATA_DIR / "sessions.db")
    result = await Runner.run(triage, question, context=customer, session=session)
    print(result.final_output)


if __name__ == "__main__":
    asyncio.run(main())
