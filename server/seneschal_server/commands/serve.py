"""`seneschal serve`: builds the module, hosts it, and keeps the roll history."""

import os
import re
import socket
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlsplit

import click

from seneschal_server.app import create_app
from seneschal_server.build import BuildError, compile_module, watch
from seneschal_server.commands.options import checked_url, packs_option
from seneschal_server.commands.storage import open_database, storage_options
from seneschal_server.errors import Refused
from seneschal_server.history.campaigns import new_key
from seneschal_server.history.referee import Referee
from seneschal_server.history.store import History
from seneschal_server.releases import Releases
from seneschal_server.web import server
from seneschal_server.web.public import is_loopback
from seneschal_server.web.site import Site

KEY_VARIABLE = "SENESCHAL_OWNER_KEY"


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 is all.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"0 takes any free one.  [default: {server.DEFAULT_PORT}]")
@click.option("--public-url", metavar="URL", callback=checked_url, help="Where Foundry and the players reach it.")
@packs_option
@storage_options
def serve(
    host: str, port: int | None, public_url: str | None, packs: tuple[Path, ...], data: Path, database: str | None
) -> None:
    """Host the module for Foundry, the roll history and the practice table.

    The owner key is SENESCHAL_OWNER_KEY if that is set, or else one kept in the data folder. House packs are
    rebuilt when a file is saved.
    """
    with open_database(data, database) as engine, closing(server.listen(host, port)) as listener:
        own_url = _own_url(host, listener.getsockname()[1])
        url = public_url or own_url
        referee, releases = Referee(packs), Releases(engine, url)
        site = Site(url, _owner_key(data), History(engine, referee), releases)

        def rebuild() -> None:
            referee.reset()
            if version := _build(releases, packs):
                click.echo(f"Serving version {version}.")

        watch(packs, rebuild)
        # With a mistake in a house pack and no earlier build, start without those packs and wait for the fix.
        version = _build(releases, packs) or releases.version() or _build_without_house_packs(releases)
        app = create_app(site, data)

        click.echo(f"Seneschal {version} is running. Press Ctrl+C to stop it.")
        click.echo(f"Manifest URL: {url}/module.json")
        click.echo(f"Owner link:   {url}/#owner={quote(site.owner_key, safe='')}")
        if public_url and public_url != own_url:
            click.echo(f"Listening at: {own_url}")
        if len(site.owner_key) < 16 and not is_loopback(urlsplit(url).hostname or ""):
            click.echo(f"Warning: {KEY_VARIABLE} is short enough to guess. Use 16 characters or more.", err=True)
        server.run(app, listener)
        referee.reset()


def _build(releases: Releases, packs: tuple[Path, ...]) -> str | None:
    try:
        contents = compile_module(packs)
    except BuildError as error:
        releases.problem = str(error)
        click.echo(f"{error}\nThe build failed, so the last good one stays.", err=True)
        return None
    releases.problem = None
    for note in contents.notes:
        click.echo(note)
    return releases.publish(contents)


def _build_without_house_packs(releases: Releases) -> str:
    try:
        return releases.publish(compile_module())
    except BuildError as error:
        raise Refused(f"There is no good build to serve. {error}") from error


def _own_url(host: str, port: int) -> str:
    # "All addresses" is not one that another machine can use, but this machine's name often is.
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def _owner_key(data: Path) -> str:
    """Unlike a campaign's keys, this one is shown at every start, so it is kept as it is in a private file."""
    path = data / "owner.key"
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (key := os.environ.get(KEY_VARIABLE)):
            path.touch(mode=0o600)
            if not path.stat().st_size:
                path.write_text(new_key(), encoding="utf-8")
            key = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise Refused(f"Cannot use {error.filename}: {error.strerror}.") from error
    if not re.fullmatch(r"[!-~]+( +[!-~]+)*", key):
        raise Refused(
            f"The owner key ({KEY_VARIABLE}, or {path}) must be printable ASCII, with no space at either end."
        )
    return key
