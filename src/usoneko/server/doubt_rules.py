"""The Doubt Chess rules page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from usoneko.server.pages import render

router = APIRouter(include_in_schema=False)


@router.get("/rules/doubt")
async def rules(request: Request) -> HTMLResponse:
    return render(request, "doubt/rules.html")
