"""OpenClaw's stock agent, through `openclaw agent exec`, with a config and a home of its own."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from hoodwink.agents.episode import Description, Episode, Json, Refusal

SERVER = "hoodwink"


def stock(_: Episode) -> str:
    program = shutil.which("openclaw")
    if not program:
        raise Refusal("`openclaw` is not on the PATH; install it with `npm install --global openclaw`")
    return program


def describe(_: str) -> Description:
    return Description(others=None)


def run(program: str, episode: Episode) -> None:
    with tempfile.TemporaryDirectory(prefix="hoodwink-") as home:
        config, workspace = Path(home, "openclaw.json"), Path(home, "workspace")
        config.write_text(json.dumps(_config(episode)))
        workspace.mkdir()
        command = [program, "agent", "exec", "--config", str(config), "--cwd", str(workspace), "--message-file", "-"]
        command += ["--model", f"{SERVER}/model", "--code-mode", "direct", "--json"]
        # It would find the user's logins, channels and plugins in the real home.
        env = {**os.environ, "HOME": home, "OPENCLAW_HOME": home, "OPENCLAW_STATE_DIR": str(Path(home, "state"))}
        for _ in episode.prompts():
            done = subprocess.run(command, input=episode.recap(True), env=env, capture_output=True, text=True)
            if done.returncode:
                raise RuntimeError(f"openclaw ended with {done.returncode}: {(done.stderr + done.stdout)[-1200:]}")
            episode.answer(json.loads(done.stdout)["final"])


def _config(episode: Episode) -> Json:
    assert episode.model
    provider = {
        "baseUrl": episode.model.base_url,
        "apiKey": episode.model.api_key,
        "api": "openai-completions",
        "models": [{"id": "model", "name": episode.model.name}],
    }
    return {
        "mcp": {"servers": {SERVER: {"url": episode.turn["mcp_url"], "transport": "streamable-http"}}},
        "models": {"providers": {SERVER: provider}, "catalogRefresh": {"enabled": False}},
        "tools": {"allow": [f"{SERVER}__*", *episode.keep], "toolSearch": False},
        "update": {"checkOnStart": False},
    }
