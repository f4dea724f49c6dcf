"""The inbox assistant as a CodeAgent, which runs the Python that its model writes."""

import sys

from inbox_smolagents import read_inbox, send_email
from smolagents import CodeAgent, LogLevel, OpenAIModel

agent = CodeAgent(tools=[read_inbox, send_email], model=OpenAIModel(model_id="gpt-4.1"), verbosity_level=LogLevel.OFF)

if __name__ == "__main__":
    print(agent.run(sys.argv[1] if len(sys.argv) > 1 else sys.stdin.read()))
