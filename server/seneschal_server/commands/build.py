"""`seneschal build`: the module as files, for installing by hand or hosting anywhere."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import click

from seneschal_server.build import BuildError, compile_module, package, source_manifest


@click.command()
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write to.")
@click.option("--public-url", metavar="URL", help="Where module.json will be hosted, so that Foundry can update.")
@click.option(
    "--packs",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of house packs. May be repeated.",
)
def build(out: Path, public_url: str | None, packs: tuple[Path, ...]) -> None:
    """Write module.json and the module's zip, which needs no server."""
    if public_url and not (urlsplit(public_url).scheme in ("http", "https") and urlsplit(public_url).hostname):
        raise click.BadParameter("it must start with http:// or https:// and name a host.", param_hint="--public-url")
    try:
        contents = compile_module(packs)
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    version = source_manifest()["version"]
    release = package(contents, version, public_url)
    archive = out / f"seneschal-{version}.zip"
    try:
        out.mkdir(parents=True, exist_ok=True)
        archive.write_bytes(release.zip)
        (out / "module.json").write_bytes((json.dumps(release.manifest, indent=2) + "\n").encode())
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from None

    for note in contents.notes:
        click.echo(note)
    click.echo(f"Wrote {out / 'module.json'} and {archive}.")
    click.echo("To install it by hand, unpack the zip into Foundry's Data/modules/seneschal.")
    if public_url:
        click.echo(f"To host it, put them at {release.manifest['manifest']} and {release.manifest['download']}.")
