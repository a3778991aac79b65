"""The scorekeeper command."""

import io
import os
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
import segno
from flask import Flask

from . import create_app, network, server, simulation
from .storage import backups, books, folder, importing, locks, players
from .storage.database import FILE_NAME, Database, back_up
from .storage.errors import Unusable


def _public_url(context: click.Context, option: click.Parameter, url: str) -> str:
    try:
        return url and network.read_public_url(url)
    except ValueError as error:
        raise click.ClickException(str(error)) from error


PORT = click.IntRange(0, 65535)
data_option = click.option(
    "--data",
    envvar="SCOREKEEPER_DATA",
    type=click.Path(path_type=Path),
    default=folder.default_folder,
    callback=lambda context, option, path: path.expanduser(),
    metavar="DIR",
    help="The folder that holds the database.",
)
host_option = click.option(
    "--host",
    envvar="SCOREKEEPER_HOST",
    help="The address to listen on: by default all of them, or 127.0.0.1 with --public-url.",
)
public_url_option = click.option(
    "--public-url",
    envvar="SCOREKEEPER_PUBLIC_URL",
    default="",
    callback=_public_url,
    metavar="URL",
    help="Host many families at this address, behind an HTTPS proxy.",
)


class ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=ServeByDefault)
@click.version_option(package_name="scorekeeper")
def main() -> None:
    """Score Scopa on the phones at the table. See "scorekeeper serve --help" for options."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # names and paths outrun some consoles


@main.command()
@host_option
@click.option("--port", envvar="SCOREKEEPER_PORT", type=PORT, default=8021, show_default=True)
@data_option
@public_url_option
@click.option("--no-browser", is_flag=True, help="Do not open the Invite page on this computer.")
def serve(host: str | None, port: int, data: Path, public_url: str, no_browser: bool) -> None:
    """Serve the scorebook (the default command)."""
    host = host or ("127.0.0.1" if public_url else "0.0.0.0")
    with _plain_errors(), server.listen(host, port) as listener:
        app = create_app(data, public_url)
        _serve(
            app,
            host,
            listener,
            f"Data: {app.instance_path}\nDaily copies: {app.extensions['backups'].folder}",
            browse=not no_browser,
        )


@main.command()
@host_option
@click.option("--port", type=PORT, default=8022, show_default=True)
def demo(host: str | None, port: int) -> None:
    """Serve a throwaway scorebook of simulated evenings."""
    host = host or "0.0.0.0"
    with (
        _plain_errors(),
        server.listen(host, port) as listener,
        tempfile.TemporaryDirectory(prefix="scorekeeper-demo-") as data,
    ):
        app = create_app(data, public_url="")
        # Browsers share cookies between ports, and the real scorebook's must survive.
        app.config.update(DEMO=True, SESSION_COOKIE_NAME="scorekeeper-demo")
        importing.add(books.at_home(app.extensions["database"]), simulation.demo())
        _serve(app, host, listener, "Demo: the evenings are simulated, and nothing is kept.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy the database to FILE. Safe while serving."""
    _require_database(data)
    with _plain_errors():
        back_up(data / FILE_NAME, file)
    click.echo(f"Copied the database to {file}")


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Put the backup FILE in the database's place. Stop the server first."""
    with _plain_errors():
        folder.prepare(data)
        kept = backups.restore(file, data)
    click.echo(f"Restored {file}" + (f". The database that it replaced is {kept}" if kept else ""))


@main.command()
@data_option
@public_url_option
def links(data: Path, public_url: str) -> None:
    """List every scorebook's link, to recover a lost one."""
    _require_database(data)
    with (
        _plain_errors(),
        locks.taking_turns(data),  # a server may be upgrading it
        closing(Database(data / FILE_NAME)) as database,
    ):
        for book in books.every(database):
            names = ", ".join(player.name for player in players.every(book)) or "no players yet"
            click.echo(f"{public_url}/b/{book.key}/  started {book.created[:10]}  {names}")


def _require_database(data: Path) -> None:
    with _plain_errors():
        backups.check_not_lost(data, hosted=True)
    if not (data / FILE_NAME).exists():
        raise click.ClickException(f"There is no database in {data}. Name its folder with --data.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (Unusable, server.CannotListen) as error:
        raise click.ClickException(str(error)) from error


def _serve(
    app: Flask, host: str, listener: socket.socket, about_data: str, browse: bool = False
) -> None:
    app.config["HOST"] = host
    port = listener.getsockname()[1]
    with app.extensions["opened"], suppress(KeyboardInterrupt):
        app.extensions["database"].open()  # which holds off a restore from now on
        if public_url := app.config["PUBLIC_URL"]:
            click.echo(f"Serving {public_url} from {network.origin(host, port)}")
        else:
            own = _print_links(host, port, f"/b/{books.at_home(app.extensions['database']).key}/")
            if browse and _has_desktop():
                threading.Thread(target=webbrowser.open, args=[f"{own}invite"], daemon=True).start()
        click.echo(f"{about_data}\nPress Ctrl-C to stop.")
        server.run(app, listener)


def _print_links(host: str, port: int, path: str) -> str:
    """Returns the link for this computer."""
    if hosts := network.phone_hosts(host):
        link = network.origin(hosts[0], port) + path
        click.echo(f"{_qr_code(link)}\nOn a phone, on the same Wi-Fi: {link}", color=True)
    else:
        click.echo("No phone can reach this address. Join a network, and leave out --host.")
    own = "localhost" if host in ("", "0.0.0.0") else "::1" if host == "::" else host
    click.echo(f"On this computer: {network.origin(own, port)}{path}")
    return network.origin(own, port) + path


def _qr_code(link: str) -> str:
    """Black on white, whatever the terminal's own colours."""
    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=4)]
    # Half-height blocks make a smaller code, but not every console's encoding has them.
    if "▀".encode(sys.stdout.encoding or "ascii", "ignore"):
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=True)
        lines = ["".join(" ▄▀█"[2 * a + b] for a, b in zip(*two, strict=True)) for two in pairs]
    else:
        lines = ["".join("\x1b[40m  " if dark else "\x1b[107m  " for dark in row) for row in rows]
    return "".join(f"\x1b[30;107m{line}\x1b[0m\n" for line in lines)


def _has_desktop() -> bool:
    """A person started us, and is sitting at this computer's screen."""
    screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return bool(screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
