"""Options that several commands take."""

import re
from pathlib import Path

import click

WEB_ADDRESS = re.compile(
    r"https?://([\w.-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?(/[\w.~-]+)*", re.ASCII | re.IGNORECASE
)

packs_option = click.option(
    "--packs",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of house packs. May be repeated.",
)


def checked_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    address = WEB_ADDRESS.fullmatch(url.rstrip("/"))
    if not address or int(address["port"] or 0) > 65535:
        raise click.BadParameter("it must look like https://example.org, http://host:port or https://example.org/path.")
    if address[0].endswith("/module.json"):
        raise click.BadParameter("give it without /module.json, which is added for you.")
    return address[0]
