"""What other systems do, by mocks: these tests run on Linux."""

import asyncio
import locale
import re
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from starlette.requests import HTTPConnection

from usoneko.core.text import terminal_language
from usoneko.server import addresses
from usoneko.server.accepting import retry_aborted_accepts
from usoneko.server.callers import address_of


@pytest.mark.parametrize("mended", [False, True])
def test_on_windows_an_aborted_connection_leaves_the_listener_open(mended):
    """Asyncio's own accepting loop, over a proactor whose first accept fails as Windows's does."""

    async def main():
        loop, aborted = asyncio.get_running_loop(), OSError("the network name is no longer available")
        aborted.winerror = 64
        accepts = [loop.create_future(), loop.create_future()]
        accepts[0].set_exception(aborted)
        proactor = SimpleNamespace(accept=Mock(side_effect=accepts))
        if mended:
            retry_aborted_accepts(proactor)
        windows = Mock(
            _proactor=proactor, _accept_futures={}, call_soon=loop.call_soon, is_closed=lambda: False
        )
        with socket.socket() as listener:
            BaseProactorEventLoop._start_serving(windows, Mock(), listener)
            for _ in range(10):
                await asyncio.sleep(0)
            return listener.fileno() != -1

    assert asyncio.run(main()) == mended


@pytest.mark.parametrize(
    "virtual",
    [
        "VirtualBox Host-Only Ethernet Adapter",
        "Hyper-V Virtual Ethernet Adapter",
        "vEthernet (WSL)",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "bridge100",
    ],
)
def test_invitations_prefer_the_real_network(monkeypatch, virtual):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in ((virtual, "192.168.56.1"), ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7"))
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.network_address() == "10.0.0.7"


@pytest.mark.parametrize(("system", "language"), [("Japanese_Japan.932", "ja"), ("English_Japan.1252", "en")])
def test_with_no_variables_the_terminal_follows_the_system(monkeypatch, system, language):
    for name in ("USONEKO_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(locale, "setlocale", lambda category: system)
    assert terminal_language() == language


def test_one_ipv6_subscriber_is_one_address():
    def address(host):
        return address_of(HTTPConnection({"type": "http", "client": (host, 1)}))

    assert address("2001:db8:1:2::1") == address("2001:db8:1:2:ffff::9") != address("2001:db8:1:3::1")
    assert address("::ffff:192.0.2.1") == address("192.0.2.1") != address("::ffff:192.0.2.2")


def test_commits_ask_macos_for_a_full_sync(server):
    assert server.manager.store.database.connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_server_renews_the_cookies_that_a_script_set(server):
    answer = server.client().http.get("/", headers={"Cookie": "lang=ja; theme=<dark>"})
    cookies = answer.headers.get_list("Set-Cookie")
    assert [cookie.partition("=")[0] for cookie in cookies] == ["usoneko_token", "lang"]
    assert cookies[1].startswith("lang=ja; Max-Age=34560000")


def test_a_pages_files_are_kept_for_good_under_a_versioned_name(server):
    http = server.client().http
    script = re.search(r'src="\./(static-\w+/shell/page\.js)"', http.get("/").text)[1]
    assert "immutable" in http.get(script).headers["Cache-Control"]
    assert http.get(script + "x").headers["Cache-Control"] == "no-cache"
    assert http.get("/static/shell/page.js").headers["Cache-Control"] == "no-cache"
    assert http.head("/health").status_code == 200
