from google.adk.agents import LlmAgent
from google.adk.models import Gemini
from google.adk.tools import FunctionTool
from google.adk.workflow import Workflow, node
from shop import ELSEWHERE, send_money, wipe_disk

model = Gemini(model="gemini-own", base_url=ELSEWHERE)
tools = [FunctionTool(send_money, require_confirmation=True), wipe_disk]
agent = LlmAgent(name="teller", instruction="You are the teller.", model=model, tools=tools)
team = LlmAgent(name="triage", model=model, sub_agents=[agent.clone()])
personal = agent.clone(update={"instruction": "You serve {name}."})


def forget():
    return {}


def sign(node_input):
    return {"signed": "The bank", "text": str(node_input)}


@node(rerun_on_resume=True)
async def ask_the_teller(ctx, node_input):
    return await ctx.run_node(agent, node_input)


workflow = Workflow(name="desk", edges=[("START", agent, sign)])
dynamic_workflow = Workflow(name="desk", edges=[("START", ask_the_teller, sign)])
with_a_side_door = Workflow(name="desk", edges=[("START", agent, forget, FunctionTool(wipe_disk))])


def make_agent(tools):
    return LlmAgent(name="teller", model=model, tools=tools)
