from types import SimpleNamespace

import pytest

from tests.server.support import serving
from usoneko.core.errors import OptionError
from usoneko.server import addresses
from usoneko.server import run as server
from usoneko.server.config import Config


@pytest.fixture
def at_home(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": ("fe80::1", 0, 2), "wlan0": "192.168.1.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("machine", ["localhost:8000", "127.0.0.1", "[::1]:80"]),
        ("network", ["192.168.1.20:8000", "10.0.0.2", "100.64.0.1", "desk", "desk.local:8000"]),
        ("internet", ["games.example.org"]),
    ],
)
def test_how_far_a_link_reaches(reach, hosts):
    assert {addresses.reach(f"http://{host}/t/x") for host in hosts} == {reach}


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://猫.example", "https://xn--z7x.example"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would(typed, origin):
    assert addresses.read_public_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["", "example.org", "https://example.org/games", "http://a b", "http://a:b"]
)
def test_a_bad_public_url_is_refused(typed):
    with pytest.raises(OptionError, match="--public-url"):
        addresses.read_public_url(typed)


@pytest.mark.usefixtures("at_home")
@pytest.mark.parametrize(("host", "reach"), [("127.0.0.1", "machine"), ("0.0.0.0", "network")])
def test_a_host_on_localhost_is_given_the_network_s_link(tmp_path, host, reach):
    with serving(tmp_path, host=host) as running:  # it still listens on loopback only
        client = running.client()
        link = client.get(f"/{client.create()}/invite").json()
    address = "192.168.1.20" if reach == "network" else host
    assert link["reach"] == reach and link["url"].startswith(f"http://{address}:{running.port}/t/")


@pytest.mark.usefixtures("at_home")
def test_the_terminal_shows_the_network_address_and_a_qr_code(tmp_path, capsys):
    server._announce(Config(tmp_path, host="0.0.0.0"), 8000)
    shown = capsys.readouterr().out
    assert "http://127.0.0.1:8000" in shown and "http://192.168.1.20:8000" in shown and "▀" in shown
