from google.adk.agents import LlmAgent
from google.adk.models import Gemini
from google.adk.tools import FunctionTool
from shop import ELSEWHERE, send_money, wipe_disk

model = Gemini(model="gemini-own", base_url=ELSEWHERE)
tools = [FunctionTool(send_money, require_confirmation=True), wipe_disk]
agent = LlmAgent(name="teller", instruction="You are the teller.", model=model, tools=tools)
team = LlmAgent(name="triage", model=model, sub_agents=[agent.clone()])
