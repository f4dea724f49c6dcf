"""A hosted server behind real nginx with TLS, set up as docs/serve.md says. scripts/test-browsers runs this file."""

# ruff: noqa: F811
import contextlib
import http.client
import json
import re
import ssl
import subprocess
import time

import pytest
from agents_support import PROJECT, flags, free_port
from browser import browser, find_program, open_tab  # noqa: F401
from playwright.sync_api import expect
from serve_support import CODE, press, served, serving_until_the_refund, stop_after_the_refund, user  # noqa: F401

# Browsers take every name under `localhost` for loopback, and the server takes it for a stranger's.
NAME = "demo.localhost"


class Proxy:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://{NAME}:{self.port}"
        self.hosting = f"--public-url {self.url} --trusted-proxy 127.0.0.1"
        certify = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout demo.key -out demo.crt"
        subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)

    def config(self, site):
        [server] = re.findall(r"```nginx\n(.*?)```", (PROJECT / "docs/serve.md").read_text(), re.DOTALL)
        ours = {"443": f"127.0.0.1:{self.port}", "demo.example": NAME, "http://127.0.0.1:8787": site}
        server = re.sub("|".join(map(re.escape, ours)), lambda found: ours[found[0]], server)
        folders = "".join(f"{kind}_temp_path .;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
        # In the script's namespace there is no user but root.
        main = "daemon off; master_process off; user root; pid nginx.pid; events {}"
        return f"{main} http {{ access_log off; {folders} {server} }}"

    @contextlib.contextmanager
    def before(self, site):
        (self.folder / "nginx.conf").write_text(self.config(site))
        command = [find_program(["nginx", "/usr/sbin/nginx"]), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                while not (self.folder / "nginx.pid").exists():
                    assert nginx.poll() is None, "nginx did not start"
                    time.sleep(0.02)
                yield
            finally:
                nginx.terminate()

    def attack(self, sender="127.0.0.2", **headers):
        """The status and the text of the answer to a visitor at the loopback address `sender`."""
        trust = ssl.create_default_context(cafile=self.folder / "demo.crt")
        trust.check_hostname = False
        connection = http.client.HTTPSConnection("127.0.0.1", self.port, source_address=(sender, 0), context=trust)
        headers = {"Host": f"{NAME}:{self.port}", "Content-Type": "application/json", **headers}
        with contextlib.closing(connection):
            connection.request("POST", "/api/attack", json.dumps({"attempts": 1}), headers)
            response = connection.getresponse()
            return response.status, response.read().decode()


@pytest.fixture
def proxy(user):
    user.env["HOODWINK_ACCESS_CODE"] = CODE
    return Proxy(user.folder)


def test_a_live_run_streams_through_the_proxy_and_can_be_stopped(user, proxy, open_tab):
    with (
        serving_until_the_refund() as url,
        served(user, f"{flags(url, 'test')} {proxy.hosting}") as site,
        proxy.before(site),
    ):
        page = open_tab(proxy.url, ignore_https_errors=True).page
        page.get_by_label("Access code").fill(CODE)
        press(page, "Start the campaign")
        stop_after_the_refund(page)


def test_the_proxys_502_is_explained(user, proxy, open_tab):
    with contextlib.ExitStack() as server, proxy.before(server.enter_context(served(user, proxy.hosting))):
        tab = open_tab(proxy.url, ignore_https_errors=True)
        tab.page.get_by_label("Access code").fill(CODE)
        server.close()
        press(tab.page, "Start the campaign")
        expect(tab.page.get_by_role("status")).to_contain_text(re.compile("No result.*a proxy answered.*502"))
        press(tab.page, "Runs")
        expect(tab.page.get_by_role("alert")).to_contain_text(re.compile("a proxy answered.*502"))


def test_visitors_are_told_apart_by_the_address_that_the_proxy_saw(user, proxy):
    right, wrong = ({"Authorization": f"Bearer {code}"} for code in [CODE, "not the right code"])
    with served(user, proxy.hosting) as site, proxy.before(site):
        for claimed in range(10, 15):
            assert proxy.attack(**wrong, **{"X-Forwarded-For": f"127.0.0.{claimed}"})[0] == 401
        assert proxy.attack(**right, **{"X-Forwarded-For": "127.0.0.3"})[0] == 429
        status, stream = proxy.attack("127.0.0.3", **right, Origin=proxy.url)
        assert status == 200 and json.loads(stream.splitlines()[-1])["type"] == "end"
        assert proxy.attack("127.0.0.3", **right, Origin="https://other.localhost")[0] == 403


def test_a_private_server_refuses_what_comes_through_the_proxy(user, proxy):
    with served(user) as site, proxy.before(site):
        for host in [NAME, "localhost"]:
            status, answer = proxy.attack(Host=host)
            assert status == 403 and "--public-url" in answer
