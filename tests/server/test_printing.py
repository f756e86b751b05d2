from io import BytesIO

import httpx
from pypdf import PdfReader

from tests.server.support import PATIENCE, code, serving


def test_the_sets_are_served_in_the_visitors_language(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=server.url, timeout=PATIENCE) as client:
        cards = client.get("/print/mahjong.pdf?paper=letter&backs=true", headers={"Accept-Language": "ja"})
        board = client.get("/print/doubt.pdf?lang=en")
        assert code(client.get("/print/doubt.pdf?paper=b5")) == (400, "bad_option")
    assert cards.headers["content-type"] == "application/pdf"
    cards, board = PdfReader(BytesIO(cards.content)), PdfReader(BytesIO(board.content))
    assert (cards.metadata.title, len(cards.pages), cards.pages[0].mediabox.width) == ("ハーフ麻雀", 28, 612)
    assert (board.metadata.title, len(board.pages)) == ("Doubt Chess", 7)
