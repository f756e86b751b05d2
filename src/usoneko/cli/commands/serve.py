import os
from pathlib import Path
from typing import Annotated

import typer


def command(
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
    house_rules: Annotated[
        str | None, typer.Option(metavar="FILE", help="Half Mahjong's default house rules: a TOML file.")
    ] = None,
) -> None:
    """Start the server and open it in the browser.

    Example: usoneko serve --host 0.0.0.0
    """
    from usoneko.games.mahjong.rules.house_rules import from_argument
    from usoneko.server.addresses import read_public_url
    from usoneko.server.config import Config
    from usoneko.server.run import serve
    from usoneko.storage.folder import data_folder

    config = Config(
        data=data_folder(data),
        host=host.strip("[]"),
        public_url=None if public_url is None else read_public_url(public_url),
        house_rules=None if house_rules is None else dict(from_argument(house_rules).to_data()),
        pace=0 if os.environ.get("USONEKO_PACE") == "0" else 1,
    )
    serve(config, port, browser=not no_browser)
