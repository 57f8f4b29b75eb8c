"""What the commands that use the database share."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click
import sqlalchemy as sa

from seneschal_server.database import connect
from seneschal_server.errors import Refused
from seneschal_server.history.referee import Referee
from seneschal_server.history.store import History

Command = TypeVar("Command", bound=Callable[..., object])


def storage_options(command: Command) -> Command:
    data = click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        default="seneschal-data",
        show_default=True,
        help="The folder that holds the server's data.",
    )
    database = click.option(
        "--database",
        metavar="URL",
        envvar="SENESCHAL_DATABASE",
        show_envvar=True,
        help="A PostgreSQL database to use in place of the SQLite file in that folder.",
    )
    return data(database(command))


@contextmanager
def open_database(data: Path, url: str | None) -> Iterator[sa.Engine]:
    """The database, with whatever goes wrong in it reported as a plain message."""
    try:
        try:
            engine = connect(data, url)
        except OSError as error:
            raise Refused(f"Cannot use the data folder {data}: {error.strerror}.") from error
        except (sa.exc.ArgumentError, ValueError) as error:
            raise Refused("The database URL must look like postgresql://user:password@host/name.") from error
        try:
            yield engine
        finally:
            engine.dispose()
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from refusal
    except sa.exc.DBAPIError as error:
        place = "" if url else f" in {data}"
        raise click.ClickException(f"The database{place} failed: {error.orig}") from error
    except sqlite3.Error as error:
        raise click.ClickException(f"The practice table's file in {data} failed: {error}") from error


@contextmanager
def open_history(data: Path, url: str | None) -> Iterator[History]:
    referee = Referee()
    try:
        with open_database(data, url) as engine:
            yield History(engine, referee)
    finally:
        referee.reset()
