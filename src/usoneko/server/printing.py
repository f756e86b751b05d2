"""The printable sets, as downloads."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from usoneko.server.context import config_of, in_worker
from usoneko.server.pages import language_of

router = APIRouter(include_in_schema=False)


@router.get("/print/doubt.pdf")
async def doubt(request: Request, paper: str = "a4", lang: str = "", pieces: str | None = None) -> Response:
    return await _pdf(request, "doubt", paper, lang, pieces=pieces)


@router.get("/print/mahjong.pdf")
async def mahjong(
    request: Request, paper: str = "a4", lang: str = "", players: int = 4, backs: bool = False
) -> Response:
    rules = config_of(request).house_rules
    return await _pdf(request, "mahjong", paper, lang, players=players, house_rules=rules, backs=backs)


async def _pdf(request: Request, game: str, paper: str, language: str, **options: object) -> Response:
    pdf = await in_worker(
        request, "usoneko.games.library:printable_set", game, paper, language or language_of(request), options
    )
    disposition = f'inline; filename="usoneko-{game}.pdf"'
    return Response(pdf, media_type="application/pdf", headers={"Content-Disposition": disposition})
