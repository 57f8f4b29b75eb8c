"""Text for a person at a terminal."""

import sys

import click

# Piped output on Windows has a legacy encoding, which may lack these.
PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'", "“": '"', "”": '"', "×": "x"})


def say(text: str) -> None:
    encoding = sys.stdout.encoding
    click.echo(text.translate(PLAIN).encode(encoding, "replace").decode(encoding))
