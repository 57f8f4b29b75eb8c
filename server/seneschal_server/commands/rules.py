"""The rules at a terminal: JSON lines for programs, and plain words for people."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from seneschal.discovery import PackError, rulebook
from seneschal.engine import Data, Refusal, Rule
from seneschal.engine.inputs import REQUIRED, checked
from seneschal.engine.rule import named
from seneschal.engine.rulebook import Rulebook
from seneschal.engine.spoken import spoken
from seneschal.engine.table import Trace
from seneschal.engine.text import in_english
from seneschal.engine.typed import parse, spell

LONGEST_REQUEST = 1_000_000
BAR_WIDTH = 30

packs_option = click.option(
    "--packs", multiple=True, type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder of packs."
)


def _fault(error: Exception) -> str:
    """A mistake in a pack, with its file and line."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in reversed(frames) if Path(frame.filename).parent.name != "engine"), frames[-1])
    return f"{frame.filename}:{frame.lineno}: {type(error).__name__}: {error}"


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (Refusal, PackError) as error:
        raise click.ClickException(str(error)) from None
    except (OSError, click.ClickException):
        raise
    except Exception as error:
        raise click.ClickException(_fault(error)) from None


def _reply(line: bytes, answer: Callable[[object], Data]) -> Data:
    if len(line) > LONGEST_REQUEST:
        return Refusal("request", f"A request can be {LONGEST_REQUEST} bytes at most.").reply()
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return Refusal("request", f"This line is not JSON in UTF-8: {error}").reply()
    try:
        return answer(request)
    except Exception as error:  # One broken house rule must not cost the lines after it.
        return Refusal("rule", _fault(error)).reply()


def _answer_lines(answer: Callable[[object], Data]) -> None:
    failed = False
    for line in sys.stdin.buffer:
        if line.strip():
            reply = _reply(line, answer)
            failed |= "error" in reply and "outcome" not in reply
            # Flushed, because a bot waits for each reply before it sends the next request.
            print(json.dumps(reply), flush=True)
    sys.exit(failed)


def _typed_request(book: Rulebook, rule_id: str, pairs: tuple[str, ...]) -> tuple[Rule, Data]:
    rule = book.rule(rule_id)
    given = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise click.UsageError(f"Write each input as NAME=VALUE, not {pair!r}.")
        given[name] = parse(rule.inputs[name], text) if name in rule.inputs else text
    return rule, checked(rule.inputs, given)


@click.command()
@packs_option
def resolve(packs: tuple[Path, ...]) -> None:
    """Answer a JSON request on each line of standard input."""
    with _plain_errors():
        _answer_lines(rulebook(packs).resolve)


@click.command()
@click.argument("rule_id", metavar="[RULE]", required=False)
@click.argument("inputs", metavar="[NAME=VALUE]...", nargs=-1)
@packs_option
def odds(rule_id: str | None, inputs: tuple[str, ...], packs: tuple[Path, ...]) -> None:
    """Chart a rule's exact odds. With no RULE, answer JSON requests as `resolve` does."""
    with _plain_errors():
        book = rulebook(packs)
        if rule_id is None:
            return _answer_lines(book.odds)
        rule, values = _typed_request(book, rule_id, inputs)
        rows = {in_english(named(rule.outcomes, o).label): chance for o, chance in rule.chances(values).items()}
    for label, chance in rows.items():
        bar = "#" * round(BAR_WIDTH * chance.ways / chance.out_of)
        click.echo(f"{label:<{max(map(len, rows))}}  {bar:.<{BAR_WIDTH}}  {chance.percent():>6}  {chance}")
    return None


@click.command()
@click.argument("rule_id", metavar="RULE")
@click.argument("inputs", metavar="[NAME=VALUE]...", nargs=-1)
@packs_option
def roll(rule_id: str, inputs: tuple[str, ...], packs: tuple[Path, ...]) -> None:
    """Roll a rule, and show its dice and outcome."""
    with _plain_errors():
        book = rulebook(packs)
        rule, values = _typed_request(book, rule_id, inputs)
        trace = Trace(book.draw)
        reply = rule.reply(values, trace)
    for line in trace.lines:
        who = "" if line["member"] is None else f"[{line['member'] + 1}] "
        click.echo(who + in_english(spoken(line)))
    click.secho(in_english(named(rule.outcomes, reply["outcome"]).label), bold=True)


@click.command()
@packs_option
def rules(packs: tuple[Path, ...]) -> None:
    """List the rules and their inputs."""
    with _plain_errors():
        book = rulebook(packs)
        listed = [rule for name in book.sources for rule in book.pack(name).rules.values()]
    for rule in listed:
        click.echo(f"{click.style(rule.id, bold=True)}  {in_english(rule.title)}")
        for name, spec in rule.inputs.items():
            default = "" if spec.default is REQUIRED else f" (default: {spell(spec.default) or 'none'})"
            click.echo(f"    {name:<17} {in_english(spec.label)}: {in_english(spec.expects())}{default}")
