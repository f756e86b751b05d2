"""`usoneko serve`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from usoneko.cli.game_flags import game_flags, joined
from usoneko.core.errors import OptionError
from usoneko.core.text import Json, Text
from usoneko.games import registry


def _serve(
    *options: Json,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets in your local network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where matches are kept, if not in your data folder.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that invitations carry.")
    ] = None,
    passphrase: Annotated[
        str | None,
        typer.Option(
            envvar="USONEKO_PASSPHRASE", help="Let in only those who give this or have an invitation."
        ),
    ] = None,
) -> None:
    """Start the server and open it in the browser.

    Example: usoneko serve --host 0.0.0.0
    """
    from usoneko.server.addresses import read_public_url
    from usoneko.server.config import Config
    from usoneko.server.run import serve
    from usoneko.storage.folder import data_folder

    if passphrase is not None and not 0 < len(passphrase.strip()) <= 200:
        raise OptionError("bad_option", Text("a passphrase has 1 to 200 characters"))
    defaults = dict(zip(registry.GAMES, options, strict=False))
    config = Config(
        data=data_folder(data),
        host=host.strip("[]"),
        public_url=None if public_url is None else read_public_url(public_url),
        default_options=defaults,
        passphrase=passphrase,
        pace=0 if os.environ.get("USONEKO_PACE") == "0" else 1,
    )
    serve(config, port, browser=not no_browser)


command = joined(_serve, *(game_flags(game, "serve") for game in registry.GAMES))
