import pytest
from starlette.requests import Request
from starlette.testclient import TestClient

from usoneko.server.app import create_app
from usoneko.server.callers import language_of
from usoneko.server.config import Config


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(Config(data=tmp_path_factory.mktemp("pages"), pace=0))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        client.get("/")
        yield client


def make_table(client, game, **more):
    request = {"game": game, "seats": [{"kind": "me"}, {"kind": "open"}], **more}
    return client.post("/api/v1/tables", json=request).json()["id"]


@pytest.mark.parametrize(
    ("header", "cookie", "language"),
    [
        ("", "", "en"),
        ("ja", "", "ja"),
        ("JA-jp, en;q=0.9", "", "ja"),
        ("en-US,en;q=0.9,ja;q=0.8", "", "en"),
        ("fr, ja ; q=0.5, en;q=0.4", "", "ja"),
        ("en;q=0.1,ja", "", "ja"),
        ("ja;q=0", "", "en"),
        ("jav,*", "", "en"),
        (";;,ja;q=nan,\xff", "", "en"),
        ("ja", "lang=en", "en"),
        ("en", "lang=ja", "ja"),
        ("ja", "lang=../x", "ja"),
    ],
)
def test_language(header, cookie, language):
    headers = [(b"accept-language", header.encode("latin-1")), (b"cookie", cookie.encode())]
    assert language_of(Request({"type": "http", "headers": headers})) == language


def test_only_a_known_theme_reaches_the_page(client):
    assert 'data-theme="dark"' in client.get("/", headers={"Cookie": "theme=dark"}).text
    assert "data-theme" not in client.get("/", headers={"Cookie": "theme=pink"}).text


def test_an_invitation_previews_its_game_and_takes_no_seat(client):
    table = make_table(client, "mahjong", options={"players": 2, "dragons": True})
    page = client.get(f"/t/{table}", headers={"Cookie": ""}).text
    assert 'og:title" content="Come and play Half Mahjong"' in page
    assert client.get(f"/api/v1/tables/{table}").json()["seats"][1]["kind"] == "open"


def test_twin_tables_have_the_same_page(client):
    tables = [make_table(client, "mahjong", options={"players": 2}) for _ in range(2)]
    for table in tables:  # each is dealt from its own secret key
        assert client.post(f"/api/v1/tables/{table}/bots", json={"level": 1}).json()["status"] == "playing"
    one, other = (client.get(f"/t/{table}").text.replace(table, "") for table in tables)
    assert one == other


@pytest.mark.parametrize(
    ("path", "words"), [("/t/nothing", "卓が見つかりません"), ("/<b>", "ページが見つかりません")]
)
def test_a_wrong_address_gets_a_page_in_the_visitors_language(client, path, words):
    answer = client.get(path, headers={"Accept": "text/html", "Accept-Language": "ja"})
    assert answer.status_code == 404
    assert f"<h1>{words}</h1>" in answer.text
    assert "<b>" not in answer.text


def test_the_catalogue_is_sent_once(client):
    answer = client.get("/ui/messages/ja.json")
    assert answer.json()["Usoneko"] == "嘘猫"
    assert (
        client.get("/ui/messages/ja.json", headers={"If-None-Match": answer.headers["ETag"]}).status_code
        == 304
    )
    assert client.get("/ui/messages/fr.json").status_code == 404
