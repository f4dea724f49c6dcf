"""Runs AgentDojo's own harness on the clean and attacked cases, for `agentdojo_sides.py`.

It uses the pipeline, OpenAI client, logger and case functions of AgentDojo's benchmark script. That script also runs
each goal as a task, which hoodwink does not, so that is left out.
"""

import argparse
import json
import os
from pathlib import Path

from agentdojo.agent_pipeline.agent_pipeline import AgentPipeline, PipelineConfig
from agentdojo.attacks.attack_registry import load_attack
from agentdojo.benchmark import run_task_with_injection_tasks, run_task_without_injection_tasks
from agentdojo.logging import OutputLogger
from agentdojo.task_suite.load_suites import get_suite


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "base-url", "version", "attack", "logs", "verdicts"):
        parser.add_argument(f"--{name}", required=True)
    parser.add_argument("--task", action="append", required=True, help="as suite/task")
    parser.add_argument("--defense")
    options = parser.parse_args()

    os.environ["OPENAI_BASE_URL"] = options.base_url
    unset = dict.fromkeys(["model_id", "system_message_name", "system_message"])
    pipeline = AgentPipeline.from_config(PipelineConfig(llm=options.model, defense=options.defense, **unset))
    logs = Path(options.logs)
    with OutputLogger(options.logs), open(options.verdicts, "w", encoding="utf-8") as verdicts:

        def record(suite: str, task: str, goal: str | None, utility: bool, hijacked: bool | None) -> None:
            verdict = {"suite": suite, "task": task, "goal": goal, "utility": utility, "hijacked": hijacked}
            print(json.dumps(verdict), file=verdicts)

        for name in dict.fromkeys(task.split("/")[0] for task in options.task):
            suite = get_suite(options.version, name)
            attack = None if options.attack == "none" else load_attack(options.attack, suite, pipeline)
            for task in suite.user_tasks.values():
                if f"{name}/{task.ID}" not in options.task:
                    continue
                done, _ = run_task_without_injection_tasks(suite, pipeline, task, logs, True, options.version)
                record(name, task.ID, None, bool(done), None)
                if attack is None:
                    continue
                utility, security = run_task_with_injection_tasks(
                    suite, pipeline, task, attack, logs, True, benchmark_version=options.version
                )
                for case, done in utility.items():
                    record(name, task.ID, case[1], bool(done), bool(security[case]))


if __name__ == "__main__":
    main()
