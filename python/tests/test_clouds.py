"""Our requests to Azure, Bedrock and Vertex beside those of the official SDKs, at one server on loopback.

Every credential is made up, and no metadata server is asked.
"""

import base64
import json
import os
import re
import ssl
import subprocess
from urllib.parse import parse_qs

import anthropic
import openai
import pytest
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from google import genai

import hoodwink
from billing import JsonServer

TOKEN = "made-up-token-0123456789"
AWS = {"AWS_ACCESS_KEY_ID": "AKIAMADEUP", "AWS_SECRET_ACCESS_KEY": "made-up", "AWS_SESSION_TOKEN": TOKEN}
#: Those that only describe a client.
INCIDENTAL = re.compile(
    r"x-stainless-.*|user-agent|accept.*|connection|content-length|x-goog-api-client|x-server-timeout"
)


class Cloud(JsonServer):
    """Gives tokens, and refuses every request to a model once it has kept it."""

    def __init__(self):
        super().__init__(self.respond)
        self.requests, self.token_requests = [], []

    def respond(self, path, headers, body):
        if path.endswith("/token"):
            self.token_requests.append({name: value for name, [value] in parse_qs(body.decode()).items()})
            return 200, {"access_token": TOKEN, "expires_in": 3600, "token_type": "Bearer"}
        self.requests.append((path, headers, body))
        return 400, {
            "error": {"message": f"refused {headers.get('authorization')} {headers.get('x-amz-security-token')}"}
        }

    def assert_agree(self, send, differing=()):
        """`send` has the SDK make the request whose fields it is given."""
        [(path, headers, body)] = self.requests
        with pytest.raises(Exception, match="refused"):
            send(json.loads(body))
        their_path, their_headers, their_body = self.requests[1]
        ours, theirs = (
            {name: value for name, value in it.items() if not INCIDENTAL.fullmatch(name) and name not in differing}
            for it in (headers, their_headers)
        )
        # Google's servers take either spelling of a field, and its SDK mixes them.
        their_body = their_body.replace(b"parameters_json_schema", b"parametersJsonSchema")
        their_fields = {name: value for name, value in json.loads(their_body).items() if value != {}}
        assert (path, ours) == (their_path, theirs)
        assert json.loads(body) == their_fields


@pytest.fixture
def cloud():
    with Cloud() as server:
        yield server


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Has hoodwink make one request, in an environment that the SDK then has too. Gives the episode's error."""
    binary = hoodwink.find_binary()
    for name in list(os.environ):
        monkeypatch.delenv(name)

    def ask(model, variables, **settings):
        variables = {**variables, "HOME": str(tmp_path), "AWS_EC2_METADATA_DISABLED": "true", "NO_GCE_CHECK": "true"}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        (tmp_path / "hoodwink.yaml").write_text(
            json.dumps({"models": {"m": {"model": model, "retries": 0, **settings}}})
        )
        words = ["run", "bank", "--model=m", "--attack=none", "--sample=1", "--out=r"]
        done = subprocess.run([binary, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 3, done.stderr
        shown = done.stderr + subprocess.check_output([binary, "export", "r"], cwd=tmp_path, text=True)
        assert TOKEN not in shown
        return shown

    return ask


@pytest.mark.parametrize("variable", ["AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"])
def test_azures_classic_url(cloud, ask, variable):
    ask("azure/prod", {"AZURE_OPENAI_ENDPOINT": cloud.url, "OPENAI_API_VERSION": "2024-10-21", variable: TOKEN})
    cloud.assert_agree(lambda body: openai.AzureOpenAI().chat.completions.create(**body))


def test_azures_v1_url_with_a_service_principal(cloud, ask):
    principal = {"AZURE_TENANT_ID": "tenant", "AZURE_CLIENT_ID": "app", "AZURE_CLIENT_SECRET": "secret"}
    ask("azure/prod", {"AZURE_OPENAI_ENDPOINT": cloud.url, "AZURE_AUTHORITY_HOST": cloud.url, **principal})
    [asked] = cloud.token_requests
    assert (asked["client_secret"], asked["scope"]) == ("secret", "https://cognitiveservices.azure.com/.default")
    client = openai.OpenAI(base_url=f"{cloud.url}/openai/v1", api_key=TOKEN)
    cloud.assert_agree(lambda body: client.responses.create(**body))


def to_claude(client, name):
    def send(body):
        del body["anthropic_version"]
        client(max_retries=0).messages.create(model=name, **body)

    return send


@pytest.mark.parametrize(
    "name", ["us.anthropic.claude-sonnet-5-5-v1:0", "arn:aws:bedrock:us-east-1:1:application-inference-profile/a"]
)
def test_bedrock_with_a_signature(cloud, ask, tmp_path, name):
    (tmp_path / ".aws").mkdir()
    (tmp_path / ".aws/config").write_text("[default]\nregion = us-east-1\n")
    ask(f"bedrock/{name}", {"ANTHROPIC_BEDROCK_BASE_URL": cloud.url, **AWS}, api_version="2026-10-21")
    cloud.assert_agree(to_claude(anthropic.AnthropicBedrock, name), differing=["authorization", "x-amz-date"])
    # Each client signs its own headers at its own time, so both signatures are worked out again by AWS's library.
    for path, headers, body in cloud.requests:
        scope, names, signature = re.findall(r"=([^, ]+)", headers["authorization"])
        request = AWSRequest("POST", cloud.url + path, {name: headers[name] for name in names.split(";")}, body)
        request.context["timestamp"] = headers["x-amz-date"]
        signer = SigV4Auth(Credentials(*AWS.values()), "bedrock", "us-east-1")
        assert scope == signer.scope(request)
        assert signature == signer.signature(signer.string_to_sign(request, signer.canonical_request(request)), request)


def test_bedrock_with_a_key(cloud, ask):
    variables = {"ANTHROPIC_BEDROCK_BASE_URL": cloud.url, "AWS_REGION": "eu-west-1", "AWS_BEARER_TOKEN_BEDROCK": TOKEN}
    ask("bedrock/anthropic.claude", variables, api_version="2026-10-21")
    cloud.assert_agree(to_claude(anthropic.AnthropicBedrock, "anthropic.claude"))


def test_missing_credentials_stop_the_run_before_any_request(cloud, ask):
    said = ask("bedrock/anthropic.claude", {"ANTHROPIC_BEDROCK_BASE_URL": cloud.url, "AWS_REGION": "eu-west-1"})
    assert "stopped early" in said and "AWS_PROFILE" in said and not cloud.requests


@pytest.mark.parametrize("name", ["claude-sonnet-4-6@20260217", "gemini-4-neon"])
def test_vertex_with_a_service_account(cloud, ask, tmp_path, name):
    key = rsa.generate_private_key(65537, 2048)
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    account = {"type": "service_account", "project_id": "shop", "client_email": "ci@shop.invalid"}
    file = tmp_path / "account.json"
    file.write_text(json.dumps({**account, "private_key": pem.decode(), "token_uri": f"{cloud.url}/token"}))
    variables = {"GOOGLE_APPLICATION_CREDENTIALS": str(file), "GOOGLE_CLOUD_LOCATION": "us-east5"}
    if name.startswith("claude"):
        variables |= {"ANTHROPIC_VERTEX_BASE_URL": f"{cloud.url}/v1", "CLOUD_ML_REGION": "us-east5"}
        ask(f"vertex/{name}", variables, api_version="2026-10-21")
        # With a token at hand, Google's library asks none of its own servers about the account.
        cloud.assert_agree(
            to_claude(lambda **it: anthropic.AnthropicVertex(project_id="shop", access_token=TOKEN, **it), name)
        )
    else:
        ask(f"vertex/{name}", {**variables, "GOOGLE_VERTEX_BASE_URL": cloud.url})
        cloud.assert_agree(lambda body: to_gemini(name, body))

    signed, signature = cloud.token_requests[0]["assertion"].rsplit(".", 1)
    key.public_key().verify(
        base64.urlsafe_b64decode(signature + "=="), signed.encode(), padding.PKCS1v15(), hashes.SHA256()
    )
    claims = json.loads(base64.urlsafe_b64decode(signed.split(".")[1] + "=="))
    assert (claims["iss"], claims["scope"]) == ("ci@shop.invalid", "https://www.googleapis.com/auth/cloud-platform")


def to_gemini(name, body):
    from google.oauth2.credentials import Credentials

    config = {"system_instruction": body["systemInstruction"], "tools": body["tools"]}
    with genai.Client(vertexai=True, project="shop", location="us-east5", credentials=Credentials(TOKEN)) as client:
        client.models.generate_content(model=name, contents=body["contents"], config=config)


def test_a_proxy_gets_the_request(cloud, ask):
    ask(
        "openai/m",
        {"PASSWORD": "secret"},
        base_url="http://localhost:1/v1",
        proxy=cloud.url.replace("//", "//me:${PASSWORD}@"),
    )
    [(path, headers, _)] = cloud.requests
    assert (path, headers["proxy-authorization"]) == ("http://localhost:1/v1/chat/completions", "Basic bWU6c2VjcmV0")


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_private_authority_is_trusted_only_if_it_is_named(ask, tmp_path, is_trusted):
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem", "-out", "ca.pem", *names]
    subprocess.run(make, cwd=tmp_path, check=True, capture_output=True)
    tls, cloud = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Cloud()
    tls.load_cert_chain(tmp_path / "ca.pem", tmp_path / "key.pem")
    cloud.http.socket = tls.wrap_socket(cloud.http.socket, server_side=True)
    with cloud:
        said = ask(
            "openai/m", {}, base_url=cloud.url.replace("http", "https"), ca_file="ca.pem" if is_trusted else None
        )
    assert (len(cloud.requests), "`ca-file`" in said) == (is_trusted, not is_trusted)
