"""Which requests go to the episode's model URL, and how they arrive."""

import subprocess
import sys
import textwrap

import pytest
from agents_support import PROJECT, serving

from hoodwink.agents import routing

ROOT = "http://127.0.0.1:0/episode"
VERTEX = "/v1/projects/p/locations/global"


@pytest.fixture(autouse=True)
def root(monkeypatch):
    monkeypatch.setattr(routing, "root_url", ROOT)


@pytest.mark.parametrize(
    "path",
    [
        f"{VERTEX}/publishers/google/models/gemini:streamGenerateContent?alt=sse",
        f"{VERTEX}/publishers/anthropic/models/claude@1:rawPredict",
        f"{VERTEX}/publishers/anthropic/models/claude@1:streamRawPredict",
        f"{VERTEX}/endpoints/123:generateContent",
        f"{VERTEX}/endpoints/123:predict",
        f"{VERTEX}/interactions",
        "/v1beta/interactions",
        "/v1beta/tunedModels/mine:generateContent",
        "/model/anthropic.claude-v1%3A0/converse",
        "/model/arn%3Aaws%3Abedrock%3Aprofile%2Fmine/converse-stream",
        "/model/anthropic.claude-v1:0/invoke",
        "/model/anthropic.claude-v1:0/invoke-with-response-stream",
    ],
)
def test_a_call_to_a_cloud_keeps_its_whole_path(path):
    headers = {"X-Goog-Api-Key": "k"} if path.endswith("/interactions") else {}
    for base in ["https://cloud.example", ROOT]:
        assert routing._model_url("POST", base + path, headers) == ROOT + path


@pytest.mark.parametrize(
    "path",
    [
        f"{VERTEX}/publishers/google/models/text-embedding-005:predict",
        "/model/amazon.titan-embed-text-v2%3A0/invoke",
        "/api/v1/interactions",
        "/search?next=/responses",
        "/v1/embeddings",
    ],
)
def test_other_requests_are_left_alone(path):
    assert routing._model_url("POST", f"https://cloud.example{path}") is None


def run(root, source):
    start = f"from hoodwink.agents import routing\nrouting.install({root!r})\nOWN = 'http://127.0.0.1:0'\n"
    subprocess.run([sys.executable, "-c", start + textwrap.dedent(source)], cwd=PROJECT / "python", check=True)


def test_real_clients_arrive_with_their_whole_path():
    source = """
        import anthropic, requests, urllib.request
        from google import genai

        asking = {"model": "claude", "max_tokens": 9, "messages": []}
        vertex = anthropic.AnthropicVertex(region="global", project_id="p", access_token="t", base_url=f"{OWN}/v1")
        vertex.messages.create(**asking)
        anthropic.AnthropicBedrock(api_key="k", aws_region="r", base_url=OWN).messages.create(**asking)
        gemini = genai.Client(api_key="k", http_options={"base_url": OWN})
        gemini.interactions.create(model="gemini", input="Hello")
        requests.post(f"{OWN}/model/m/converse", json={})
        urllib.request.urlopen(urllib.request.Request(f"{OWN}/model/m/converse", b"{}"))
    """
    with serving(lambda _: (200, {"id": "1", "status": "completed"})) as (url, requests):
        run(f"{url}/episode", source)
    paths = [f"{VERTEX}/publishers/anthropic/models/claude:rawPredict", "/model/claude/invoke", "/v1/interactions"]
    for request, path in zip(requests, [*paths, "/model/m/converse", "/model/m/converse"], strict=True):
        assert request["path"] == f"/episode{path}"
