"""The calculator's page and its answers, and checking an uploaded house-rules file."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.responses import JSONResponse, Response

from usoneko.games.mahjong.rules import house_rules
from usoneko.games.mahjong.rules.view_format import HouseRulesReply
from usoneko.games.mahjong.tools.calculator import calculate, read_draws, read_question
from usoneko.server.context import in_worker
from usoneko.server.pages import render

router = APIRouter(include_in_schema=False)


@router.get("/calculator")
def page(request: Request) -> Response:
    return render(request, "mahjong/calculator.html")


@router.post("/ui/calculator")
def answer(request: Annotated[dict[str, Any], Body()]) -> Response:
    return JSONResponse(calculate(request))


@router.post("/ui/calculator/chances")
async def chances(request: Request, body: Annotated[dict[str, Any], Body()]) -> Response:
    """Apart from the plain answer, which should not wait for the engine."""
    given = {name: value for name, value in body.items() if name != "draws"}
    question = read_question(given)
    draws = read_draws(question, body.get("draws"))
    return JSONResponse(
        await in_worker(request, "usoneko.games.mahjong.tools.calculator:chances", question, draws)
    )


@router.post("/ui/house-rules")
async def check_house_rules(request: Request) -> Response:
    """The body is the file's own bytes, so that its encoding is worked out here."""
    rules = house_rules.from_bytes(await request.body())
    reply: HouseRulesReply = {"name": rules.name, "house_rules": rules.to_data()}
    return JSONResponse(reply)


@router.get("/ui/house-rules/{name}.toml")
def download_house_rules(name: str) -> Response:
    text = house_rules.built_in_text(name)  # refuses any other name, so it is safe in a header
    disposition = f'attachment; filename="{name}.toml"'
    return Response(text, media_type="application/toml", headers={"Content-Disposition": disposition})
