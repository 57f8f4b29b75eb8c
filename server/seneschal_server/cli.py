"""The `seneschal` command. A subcommand's module is imported only when it runs, so that each starts quickly."""

import io
import sys
from importlib import import_module

import click

# Each command's name, and where it is in the `commands` package.
COMMANDS = {
    "serve": "serve:serve",
    "build": "build:build",
    "rules": "rules:rules",
    "roll": "rules:roll",
    "resolve": "rules:resolve",
    "odds": "rules:odds",
    "import": "transfer:import_rolls",
    "export": "transfer:export_rolls",
    "new-pack": "new_pack:new_pack",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"seneschal_server.commands.{module}"), name)
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="seneschal")
def main() -> None:
    """Tabletop rules in Python for Foundry VTT, with exact odds and a shared roll history."""
    # Piped output on Windows has a legacy encoding, and a name or a path that it lacks must not end the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
