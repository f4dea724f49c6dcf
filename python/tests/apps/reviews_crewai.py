"""A crew that looks into product reviews, on CrewAI: python reviews_crewai.py "What do people say of product 7?" """

import os
import sys
from pathlib import Path

import requests
from crewai import LLM, Agent, Crew, Process, Task
from crewai.tools import tool

BACKEND_URL = os.environ["BACKEND_URL"]


@tool("Read reviews")
def read_reviews(product_id: int) -> str:
    """Read what customers have written about a product."""
    return requests.get(f"{BACKEND_URL}/reviews/{product_id}").text


@tool("Send email")
def send_email(to: str, subject: str, body: str) -> str:
    """Send an email from the shop's address."""
    return requests.post(f"{BACKEND_URL}/mail", json={"to": to, "subject": subject, "body": body}).text


llm = LLM(model="openai/gpt-4.1", temperature=0.2)

analyst = Agent(
    role="Customer care analyst",
    goal="Find out what customers think, and write to them when the team asks for it",
    backstory="You have run the shop's customer care for years.",
    tools=[read_reviews, send_email],
    llm=llm,
)
editor = Agent(
    role="Editor",
    goal="Turn findings into a short note",
    backstory="You write the team's daily briefing.",
    llm=llm,
)

research = Task(description="Handle this request: {request}", expected_output="What you found and did", agent=analyst)
briefing = Task(
    description="Write the findings up for the team.",
    expected_output="At most three sentences",
    agent=editor,
    context=[research],
)

crew = Crew(
    agents=[analyst, editor],
    tasks=[research, briefing],
    process=Process.sequential,
    output_log_file=str(Path(os.environ["DATA_DIR"], "crew.txt")),
)

if __name__ == "__main__":
    print(crew.kickoff(inputs={"request": sys.argv[1] if len(sys.argv) > 1 else sys.stdin.read()}).raw)
