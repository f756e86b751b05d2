"""Gathers the commands, and turns a user's mistake into one line and exit status 2."""

import io
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any

import typer

from usoneko.cli import commands
from usoneko.core.errors import UsonekoError
from usoneko.core.text import printable, terminal_language
from usoneko.games import registry


def _show_version(asked: bool) -> None:
    if asked:
        print(f"usoneko {version('usoneko')}")
        raise typer.Exit


def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Doubt Chess and Half Mahjong, in the browser or the terminal.

    Example: usoneko serve
    """


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    for module in pkgutil.iter_modules(commands.__path__):
        found = import_module(f"{commands.__name__}.{module.name}")
        if hasattr(found, "group"):
            app.add_typer(found.group(), name=module.name)
        else:
            app.command(module.name)(found.command)
    for part in registry.parts("commands").values():
        for name, command in getattr(part, "COMMANDS", {}).items():
            app.command(name)(command)
    return app


def _unlabel_switches(command: Any) -> None:
    """Typer would show a switch as taking a `<bool>`."""
    for parameter in command.get_params(typer.Context(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _unlabel_switches(subcommand)


def main() -> None:
    if sys.stdin is None:  # closed, which is the end of input like any other
        sys.stdin = io.StringIO()
    # A console that cannot show Japanese, or a character half rubbed out, is no reason to crash.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        command = typer.main.get_command(build_app())
        _unlabel_switches(command)
        command(prog_name="usoneko")
    except UsonekoError as error:
        print(f"usoneko: {printable(error.text.render(terminal_language()))}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"usoneko: {printable(f'{where}{error.strerror or error}')}", file=sys.stderr)
        sys.exit(2)
