"""`seneschal import` and `seneschal export`."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from seneschal_server.commands.storage import open_history, storage_options
from seneschal_server.database import FILE_NAME
from seneschal_server.errors import Refused
from seneschal_server.history.export import FORMATS
from seneschal_server.importing.reader import Reader
from seneschal_server.importing.sources import ACCEPTED, find_source, user_names


@click.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--campaign", "name", metavar="NAME", required=True, help="The campaign, which is made if it is new.")
@storage_options
def import_rolls(path: Path, name: str, data: Path, database: str | None) -> None:
    """Add rolls from an export or from a world's messages.

    PATH is a JSON lines export, a messages.db, a folder of unpacked messages, or a world's folder. Importing the same
    rolls again changes nothing.
    """
    try:
        for line in _import(path, name, data, database):
            click.echo(line)
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from refusal
    except OSError as error:
        raise click.FileError(str(error.filename or path), error.strerror) from error


def _import(path: Path, name: str, data: Path, database: str | None) -> list[str]:
    source = find_source(path)
    reader = Reader(user_names(source))
    progress = click.progressbar(
        length=source.size,
        label="Importing",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=source.size // 500,
    )
    with open_history(data, database) as history, progress:
        known = history.campaigns.named(name)
        campaign = known or history.campaigns.create(name)
        for receipt in history.restore(campaign.id, reader.rolls(source.read(progress.update))):
            reader.count(receipt)
        if reader.skipped and not (reader.taken or reader.without_rolls):
            # A wrong file must not leave an empty campaign behind.
            if not known:
                history.campaigns.delete(campaign.id)
            raise Refused("\n".join([f"{path} holds no rolls that can be read. {ACCEPTED}", *reader.reasons()]))
        progress.finish()
        progress.render_progress()
    made = [] if known else [f'Made the campaign "{name}". For its pairing link, replace its keys on the home page.']
    return [*reader.report(), *made]


@click.command("export")
@click.option("--campaign", "name", metavar="NAME", required=True, help="The campaign.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS)),
    default="jsonl",
    show_default=True,
    help="JSON lines import back whole. CSV is for spreadsheets.",
)
@click.option("--out", type=click.File("wb"), default="-", help="A file to write in place of standard output.")
@storage_options
def export_rolls(name: str, format_name: str, out: BinaryIO, data: Path, database: str | None) -> None:
    """Write a campaign's rolls, secret ones too, oldest first."""
    if not (database or (data / FILE_NAME).is_file()):
        raise click.ClickException(f"There is no history in {data}. Name the server's data folder with --data.")
    with open_history(data, database) as history:
        campaign = history.campaigns.named(name)
        if not campaign:
            names = ", ".join(f'"{each.name}"' for each in history.campaigns.all()) or "none"
            raise Refused(f'There is no campaign named "{name}". The campaigns are: {names}.')
        out.writelines(FORMATS[format_name].write(history.everything(campaign.id)))
        out.write(b"")  # An empty campaign still makes its file.
