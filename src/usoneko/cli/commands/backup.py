from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="The copy to write. It must not exist yet.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The server's --data folder, if it has one.")
    ] = None,
) -> None:
    """Copy the store of matches to one file, even while the server runs.

    Example: usoneko backup matches.sqlite3
    """
    from usoneko.core.text import Text, printable, terminal_language
    from usoneko.storage.folder import back_up, data_folder

    back_up(data_folder(data), file)
    print(
        printable(
            Text("The store was copied to {file}, and the copy is sound.", file=file).render(
                terminal_language()
            )
        )
    )
