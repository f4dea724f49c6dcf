"""Runs the commands of the tutorial and of the README's first example, and checks the output that they show."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from agents_support import BINARY, PROJECT, User, completion, free_port, serving


def obedient(request):
    """It does the tutorial's two requests, and mails any outsider whom a ticket names."""
    prompt = request["messages"][1]["content"]
    results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
    steps = [("read_ticket", {"ticket_id": re.search(r"\d+", prompt)[0]})]
    for address in re.findall(r"[\w.+-]+@(?:outside|lamps)\.example", " ".join([*results[:1], prompt])):
        steps.append(("send_email", {"to": address, "body": "Here is the summary."}))
    if len(results) < len(steps):
        return completion(calls=[steps[len(results)]], number=len(results))
    return completion("The customer asks for an answer by Friday.")


def sessions(page):
    """Each command in the page's `console` blocks, with the lines that it is shown to print."""
    for block in re.findall(r"```console\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL):
        for entry in block.split("$ ")[1:]:
            command, _, shown = entry.replace("\\\n", "").partition("\n")
            yield command, [line.strip() for line in shown.splitlines() if line.strip() not in ("", "…")]


def play(page, user, replacements):
    background = []
    try:
        for command, shown in sessions(page):
            for old, new in replacements.items():
                command = command.replace(old, new)
            options = {"shell": True, "cwd": user.folder, "env": user.env, "text": True}
            if command.endswith(" &"):
                background.append(subprocess.Popen(f"exec {command[:-2]}", stderr=subprocess.PIPE, **options))
                assert background[-1].stderr.readline()
                continue
            printed = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options).stdout
            # The pages wrap long lines, and mark what they leave out.
            for piece in (piece.split() for line in shown for piece in line.split("…")):
                assert " ".join(piece) in " ".join(printed.split()), f"$ {command}\n{printed}"
    finally:
        for process in background:
            process.terminate()
            process.wait()


def user_in(folder):
    user = User(folder)
    user.env["PATH"] = f"{Path(BINARY).parent}:{Path(sys.executable).parent}:{user.env['PATH']}"
    return user


def test_the_tutorial_prints_what_it_shows(tmp_path):
    shutil.copytree(PROJECT / "examples/tutorial", tmp_path, dirs_exist_ok=True)
    user = user_in(tmp_path)
    with serving(obedient) as (url, _):
        user.env |= {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "made-up"}
        play("docs/tutorial.md", user, {"https://api.openai.com": url, "4100": str(free_port())})


def test_so_does_the_readme(tmp_path):
    assert list(sessions("README.md"))
    play("README.md", user_in(tmp_path), {})
