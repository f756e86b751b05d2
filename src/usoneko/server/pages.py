"""The pages' frame: language, theme and templates, and the home and table pages."""

import hashlib
import json
import re
from functools import cache, partial
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader

from usoneko.core.errors import UsonekoError
from usoneko.core.keys import new_key
from usoneko.core.text import Text, text_in
from usoneko.games import registry
from usoneko.locale import LANGUAGES, catalogue

HERE = Path(__file__).parents[1] / "pages"
THEMES = ("light", "dark")
MAX_LANGUAGE_HEADER = 512  # characters read; a browser sends a few dozen

_WISH = re.compile(r"\s*([a-z]+)[a-z0-9-]*\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?)\s*)?")

router = APIRouter(include_in_schema=False)


def language_of(request: Request) -> str:
    """The language that the visitor switched to, else the one that their browser likes best."""
    if (chosen := request.cookies.get("lang", "")) in LANGUAGES:
        return chosen
    header = request.headers.get("accept-language", "")[:MAX_LANGUAGE_HEADER].lower()
    wishes = [(wish[1], float(wish[2] or 1)) for part in header.split(",") if (wish := _WISH.fullmatch(part))]
    known = [(language, weight) for language, weight in wishes if language in LANGUAGES and weight > 0]
    return max(known, key=lambda wish: wish[1])[0] if known else LANGUAGES[0]


@cache
def _templates(language: str) -> Environment:
    """One environment a language, so that imported macros translate too."""
    templates = Environment(
        loader=FileSystemLoader(HERE / "templates"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    templates.globals.update(
        language=language,
        say=lambda text: text.render(language),
        _=lambda message, /, **args: Text(message, **args).render(language),
        text_in=lambda context, message, /, **args: text_in(context, message, **args).render(language),
    )
    return templates


def render(request: Request, template: str, /, status_code: int = 200, **context: object) -> HTMLResponse:
    """A page in the visitor's language and theme. Templates have `_`, `text_in`, `say` and `language`."""
    language = language_of(request)
    theme = request.cookies.get("theme")
    page = _templates(language).get_template(template)
    html = page.render(context, path=request.url.path, theme=theme if theme in THEMES else None)
    headers = {"Content-Language": language, "Vary": "Accept-Language, Cookie", "Cache-Control": "no-cache"}
    return HTMLResponse(html, status_code, headers)


def error_page(request: Request, status_code: int, error: UsonekoError | None = None) -> HTMLResponse:
    """A refusal or a failure, for someone who asked for a page."""
    return render(request, "error.html", status_code, status=status_code, error=error)


@router.get("/")
async def home(request: Request) -> HTMLResponse:
    return render(request, "home.html", titles={name: registry.game(name).TITLE for name in registry.GAMES})


@router.get("/t/{table_id}")
async def table_page(request: Request, table_id: str) -> HTMLResponse:
    """The same page for everyone, from public facts alone: opening or previewing it takes no seat."""
    try:
        table = (await request.app.state.manager.open(table_id)).describe(None)
    except UsonekoError as error:
        if error.code != "no_table":
            raise
        return error_page(request, 404, error)
    game = table["game"]
    title, defaults = registry.game(game).TITLE, partial(default_options, game)
    return render(request, "table.html", table=table, title=title, defaults=defaults)


@cache
def default_options(game: str, /, **chosen: str) -> object:
    """The options in force when only these are chosen, so that an invitation can name what is unusual."""
    return registry.game(game).start(new_key(), chosen).view(None).snapshot()["options"]


@cache
def _messages(language: str) -> tuple[bytes, str]:
    body = json.dumps(catalogue(language), ensure_ascii=False, separators=(",", ":")).encode()
    return body, f'"{hashlib.sha256(body).hexdigest()[:16]}"'


@router.get("/ui/messages/{language}.json")
def messages(request: Request, language: str) -> Response:
    """The catalogue that scripts translate with."""
    if language not in LANGUAGES:
        return Response(status_code=404)
    body, tag = _messages(language)
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body, media_type="application/json", headers=headers)


@router.get("/favicon.ico")
async def favicon() -> FileResponse:
    return FileResponse(HERE / "static" / "shell" / "logo.png")
