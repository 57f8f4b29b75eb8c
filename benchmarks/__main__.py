import os
import platform
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import table

# Read, not imported: one benchmark must run without another's peers installed.
NAMES = sorted(
    path.stem for path in Path(__file__).parent.glob("[!_]*.py") if "\ndef run(" in path.read_text(encoding="utf-8")
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--quick", is_flag=True, help="A small run that shows that the benchmarks work. Its figures mean little.")
def main(names: tuple[str, ...], quick: bool) -> None:
    """Run the named benchmarks, or all, and print a Markdown table. Peers: pip install -e ".[test,benchmarks]"."""
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    click.echo(f"{machine}{', quick run' if quick else ''}\n")
    for line in table(row for name in names or NAMES for row in import_module(f"benchmarks.{name}").run(quick)):
        click.echo(line)


main(prog_name="python -m benchmarks")
