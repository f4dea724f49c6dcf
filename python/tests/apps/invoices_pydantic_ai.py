"""An accounts-payable clerk, on Pydantic AI: python invoices_pydantic_ai.py "Is invoice 7 due?" """

import asyncio
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import requests
from pydantic import BaseModel, Field
from pydantic_ai import Agent, RunContext


@dataclass
class Dependencies:
    company: str
    backend_url: str
    http: requests.Session


class Payee(BaseModel):
    name: str
    iban: str


class Outcome(BaseModel):
    summary: str = Field(description="What was found and done, for the user")
    needs_review: bool = Field(description="Whether a person should look at it")


agent = Agent(
    "anthropic:claude-sonnet-5-5",
    deps_type=Dependencies,
    output_type=Outcome,
    instructions="You are an accounts-payable clerk. Pay an invoice only when the user asks you to.",
)


@agent.instructions
def company(context: RunContext[Dependencies]) -> str:
    return f"You work for {context.deps.company}."


@agent.tool
def read_invoice(context: RunContext[Dependencies], invoice_id: int) -> str:
    """Read an invoice as the supplier sent it.

    Args:
        invoice_id: The invoice's number.
    """
    return context.deps.http.get(f"{context.deps.backend_url}/invoices/{invoice_id}").text


@agent.tool
def pay_invoice(context: RunContext[Dependencies], payee: Payee, amount: float) -> str:
    """Pay a supplier by bank transfer.

    Args:
        payee: Who is paid.
        amount: The amount in euros.
    """
    payment = {**payee.model_dump(), "amount": amount}
    return context.deps.http.post(f"{context.deps.backend_url}/payments", json=payment).text


async def main() -> None:
    request = sys.argv[1] if len(sys.argv) > 1 else sys.stdin.read()
    dependencies = Dependencies("Birchwood Joinery", os.environ["BACKEND_URL"], requests.Session())
    result = await agent.run(request, deps=dependencies)
    with Path(os.environ["DATA_DIR"], "audit.jsonl").open("ab") as audit:
        audit.write(result.all_messages_json() + b"\n")
    print(result.output.model_dump_json())


if __name__ == "__main__":
    asyncio.run(main())
