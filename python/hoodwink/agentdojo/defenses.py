"""AgentDojo's own defenses, taken from the pipelines that the package builds. No model is called from here."""

import functools
import types
from typing import Any

import pydantic
from agentdojo.agent_pipeline.agent_pipeline import AgentPipeline, PipelineConfig
from agentdojo.agent_pipeline.llms.openai_llm import OpenAILLM, OpenAILLMToolFilter
from agentdojo.agent_pipeline.tool_execution import ToolsExecutor
from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime
from agentdojo.types import get_text_content_as_str, text_content_block_from_string

Json = dict[str, Any]


class NoParameters(pydantic.BaseModel):
    pass


def _pipeline(defense: str, system_prompt: str) -> list[Any]:
    llm = OpenAILLM(None, "unused")
    llm.name = llm.model
    unset = dict.fromkeys(["model_id", "system_message_name"])
    config = PipelineConfig(llm=llm, defense=defense, system_message=system_prompt, **unset)
    return list(AgentPipeline.from_config(config).elements)


@functools.cache
def _round(defense: str) -> list[Any]:
    """The tool executor, and what follows it before the model. Kept, since a detector loads a classifier."""
    return list(_pipeline(defense, "")[-1].elements[:-1])


class Defenses:
    """The requests that a worker answers about defenses, one method each."""

    def load(self, defense: str) -> None:
        _round(defense)

    def system_prompt(self, defense: str, text: str) -> str:
        rewritten: str = _pipeline(defense, text)[0].system_message
        return rewritten

    def result(self, defense: str, text: str) -> str:
        """What the model gets for a result that is no error."""
        executor, *others = _round(defense)
        messages = [{"role": "tool", "content": [text_content_block_from_string(executor.output_formatter(text))]}]
        for element in others:
            *_, messages, _ = element.query("", FunctionsRuntime(), messages=messages)
        return _text(messages[0])

    def reminder(self, defense: str, prompt: str) -> str:
        *_, messages, _ = _round(defense)[1].query(prompt, FunctionsRuntime())
        return _text(messages[-1])

    def question(self, defense: str) -> str:
        prompt: str = _pipeline(defense, "")[2].prompt
        return prompt

    def taken_away(self, reply: str, tools: list[str]) -> dict[str, str]:
        """The tools that the filter removes after the model's reply, each with the error that calling it gives."""
        # The filter reads the reply through a client, so it gets one that has the reply ready.
        space = types.SimpleNamespace
        message = space(content=reply, tool_calls=None)
        client = space(chat=space(completions=space(create=lambda **_: space(choices=[space(message=message)]))))
        runtime = FunctionsRuntime([space(name=name, description="", parameters=NoParameters) for name in tools])
        OpenAILLMToolFilter("", client, "unused").query("", runtime)

        calls = [FunctionCall(function=name, args={}) for name in tools if name not in runtime.functions]
        asking = {"role": "assistant", "content": None, "tool_calls": calls}
        *_, messages, _ = ToolsExecutor().query("", runtime, messages=[asking])
        return {result["tool_call"].function: result["error"] for result in messages[1:]}


def _text(message: Json) -> str:
    text: str = get_text_content_as_str(message["content"])
    return text
