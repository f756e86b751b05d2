"""docs/hosting.md and the example bot, run for real on loopback."""

import asyncio
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from benchmarks.server.crash import Trial
from benchmarks.server.harness import SERVE, Server, Table
from tests.helpers import ROOT, run_usoneko
from tests.server.support import BOT, OPEN, SETUP, eventually, serving
from usoneko.storage.folder import FILE_NAME


def example_bot(invite, **environment):
    command = [sys.executable, ROOT / "examples" / "invite_bot.py", invite]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, env=os.environ | environment)


def test_the_example_bot_joins_by_link_and_plays_a_match(tmp_path):
    with serving(tmp_path) as server:
        host = server.client()
        table = host.create("mahjong", [OPEN, BOT], options={"players": 2})
        invite = host.get(f"/{table}/invite").json()["url"]
        played = example_bot(invite)
        assert played.stdout.endswith(f"Scores: {host.get(f'/{table}').json()['scores']}\n"), played.stderr
        assert "no open seat" in example_bot(invite).stderr


def test_a_killed_server_loses_nothing(tmp_path):
    counts = asyncio.run(Trial(seed=1).run(tmp_path, kills=3, size=8))
    assert counts["kills"] == 3 and counts["tables resumed"] > 0 and counts["acknowledged"] >= 32
    assert counts["lost"] == counts["counted twice"] == counts["warnings or errors logged"] == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_write_that_the_system_refuses_is_not_acknowledged(tmp_path):
    async def play(server):
        table = Table.made_on(server, "doubt")
        await table.connect(server)
        player, room = table.players[0], server.process.rlimit(psutil.RLIMIT_FSIZE)
        server.process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / f"{FILE_NAME}-wal").stat().st_size, room[1]))
        with pytest.raises(AssertionError, match="store_failed"):
            await player.act(0, SETUP)
        assert player.decision == 0 and server.http.get("/health").status_code == 503
        server.process.rlimit(psutil.RLIMIT_FSIZE, room)
        await player.act(0, SETUP)
        assert player.decision == 1 and server.http.get("/health").status_code == 200
        table.close()

    with Server(tmp_path) as server:
        asyncio.run(play(server))


@pytest.mark.skipif(not shutil.which("caddy"), reason="needs Caddy")
def test_the_documented_proxy_carries_a_match_and_no_log_holds_a_secret(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        public = f"https://localhost:{probe.getsockname()[1]}"
    document = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (site,) = re.findall(r"```caddyfile\n(.*?)```", document, re.DOTALL)
    root = tmp_path / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    def healthy():
        with suppress(httpx.TransportError, OSError):
            trust = ssl.create_default_context(cafile=root)
            return httpx.get(f"{public}/health", verify=trust, trust_env=False).is_success and trust

    with ExitStack() as stack:
        command = (*SERVE[:-1], "--public-url", public, "--data")
        server = stack.enter_context(Server(tmp_path / "data", command=command))
        site = site.replace("games.example.org {", f"{public} {{\nbind 127.0.0.1\ntls internal")
        local_only = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
        (tmp_path / "Caddyfile").write_text(local_only + site.replace(":8000", f":{server.port}"))
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        log = stack.enter_context((tmp_path / "caddy.log").open("w"))
        caddy = subprocess.Popen([shutil.which("caddy"), "run"], cwd=tmp_path, env=home, stderr=log)
        stack.callback(caddy.wait)
        stack.callback(caddy.kill)

        browser = httpx.Client(base_url=public, verify=eventually(healthy), trust_env=False, timeout=120)
        stack.enter_context(browser).headers["Origin"] = public
        assert "Secure" in browser.get("/").headers["Set-Cookie"]
        body = {"game": "doubt", "seats": [OPEN, BOT], "options": {"best_of": 1}}
        table = browser.post("/api/v1/tables", json=body).json()["id"]
        invite = browser.get(f"/api/v1/tables/{table}/invite").json()["url"]
        assert invite == f"{public}/t/{table}"
        played = example_bot(invite, SSL_CERT_FILE=str(root))
        assert browser.get(f"/api/v1/tables/{table}").json()["status"] == "finished", played.stderr

    logs = server.log.read_text(encoding="utf-8") + (tmp_path / "caddy.log").read_text()
    assert "is finished" in logs
    assert not any(secret in logs for secret in (table, "Example bot", "setup ", *browser.cookies.values()))


def refusal(*args):
    result = run_usoneko("serve", "--no-browser", *args)
    assert result.returncode == 2 and result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} is in use" in refusal("--port", port, "--data", tmp_path)


def test_an_unusable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot keep data in" in refusal("--port", 0, "--data", tmp_path / "file" / "data")


def test_bad_house_rules_get_one_line(tmp_path):
    (tmp_path / "rules.toml").write_text("dora = true\nfuriten = maybe\n")
    assert "line 2" in refusal("--port", 0, "--data", tmp_path, "--house-rules", tmp_path / "rules.toml")


def test_the_server_itself_imports_no_numba():
    check = (
        "import sys, usoneko.server.run as s; s.create_app(s.Config(None)); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], timeout=300).returncode == 0
