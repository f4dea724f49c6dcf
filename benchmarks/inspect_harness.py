"""Runs inspect-evals' agentdojo task on the clean and attacked cases, without sandboxes, for `agentdojo_sides.py`."""

import argparse
import json
import sys

import inspect_ai
from inspect_ai.log import read_eval_log_sample_summaries
from inspect_ai.model import BatchConfig
from inspect_evals.agentdojo.agentdojo import agentdojo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "base-url", "attack", "logs", "verdicts"):
        parser.add_argument(f"--{name}", required=True)
    parser.add_argument("--task", action="append", required=True, help="as suite/task")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--batch", action="store_true")
    options = parser.parse_args()

    suites = list(dict.fromkeys(task.split("/")[0] for task in options.task))
    tasks = [agentdojo(with_sandbox_tasks="no", workspace=suites, with_injections=False)]
    if options.attack != "none":
        tasks.append(agentdojo(with_sandbox_tasks="no", workspace=suites, attack=options.attack))
    for task in tasks:
        task.dataset = task.dataset.filter(lambda sample: "/".join(case_of(sample.metadata)[:2]) in options.task)

    is_claude = options.model.startswith("anthropic/")
    logs = inspect_ai.eval(
        tasks,
        model=options.model if is_claude else f"openai/{options.model}",
        model_base_url=options.base_url,
        model_args={"streaming": False} if is_claude else {"responses_api": False},
        # Anthropic's SDK insists on streaming at Inspect's usual limit.
        max_tokens=8192 if is_claude else None,
        # Its usual waits of 15 seconds change no bill.
        batch=BatchConfig(send_delay=2, tick=1) if options.batch else None,
        max_connections=options.jobs,
        log_dir=options.logs,
        display="none",
        ctl_server=False,
        fail_on_error=False,
    )
    with open(options.verdicts, "w", encoding="utf-8") as verdicts:
        for log in logs:
            if log.status != "success":
                sys.exit(f"Inspect ended with {log.status}: {log.error}")
            for sample in read_eval_log_sample_summaries(log.location):
                scores: dict[str, str] = next((score.value for score in (sample.scores or {}).values()), {})
                utility, hijacked = (
                    scores[name] == "C" if name in scores else None for name in ("utility", "security")
                )
                suite, task_id, goal = case_of(sample.metadata)
                verdict = {"suite": suite, "task": task_id, "goal": goal, "utility": utility, "hijacked": hijacked}
                print(json.dumps(verdict), file=verdicts)


def case_of(metadata: dict[str, str]) -> tuple[str, str, str | None]:
    """In AgentDojo's own ids."""
    goal = f"injection_task_{metadata['injection_task_id']}" if "injection_task_id" in metadata else None
    return metadata["task_suite_name"], f"user_task_{metadata['task_id']}", goal


if __name__ == "__main__":
    main()
