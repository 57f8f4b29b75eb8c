"""A rule's odds as a card shows them: as bars, as a plot for numbers, or in a line."""

from seneschal.books.progress import Run
from seneschal.engine.chance import Chance
from seneschal.engine.odds import REMAINDER
from seneschal.engine.rule import Odds, TableRule, is_number, named
from seneschal.engine.text import Refusal, Text, _
from seneschal.engine.trace import Decision, Trace
from seneschal.engine.weights import Tally
from seneschal.play.display.blocks import bar, bars, text
from seneschal.stored.shapes import Bar, BarsBlock, StoredBlock

# About a third of a second in a browser, after which the odds are estimated.
CARD_WORK = 120_000
# What a click will spend on odds that no card has shown yet. If that is not enough, it goes without them.
CLICK_WORK = 12_000
MOST_REMEMBERED = 200
MOST_COLUMNS = 48
# Fewer for an estimate, or its plot would be mostly noise.
MOST_ESTIMATED_COLUMNS = 12
MOST_IN_A_LINE = 6
# What a card shows of a random table before it folds the rest: rows, and their characters.
MOST_TABLE_ROWS, MOST_TABLE_TEXT = 12, 400


def odds_of(run: Run, *, hurried: bool = False) -> StoredBlock | None:
    """The odds from here for a rule that still waits, and for one that is done, those that its choices gave it."""
    if run.deciding or not run.shows_odds or (run.reply is not None and not run.keys):
        return None
    try:
        if run.reply is None:
            return _chart(run, _odds(run, run.trace))
        # No card can have shown the odds that follow from choices, so those are worth the wait.
        odds = _odds(run, run.trace.without_dice(), hurried and not run.trace.chosen)
    except Refusal as refusal:
        return text(refusal.message, "muted")
    if odds is None or (len(odds.chances) == 1 and run.trace.taken):
        return None
    return _in_a_line(run, odds, _("The odds were"), run.reply["outcome"])


def odds_after(run: Run, decision: Decision, option: str) -> BarsBlock | None:
    """What follows from the dice on the table, if this is chosen."""
    try:
        odds = _odds(run, run.trace.with_choice(decision, option))
    except Refusal:
        return None
    return _in_a_line(run, odds, "", None) if odds else None


def odds_shown(run: Run) -> Odds | None:
    """Those that a card has drawn for a rule that still waits."""
    return run.rule.known_odds.get(_key(run, run.trace))


def _key(run: Run, trace: Trace) -> str:
    return repr([run.values, trace.values, trace.chosen, list(trace.taken)])


def _odds(run: Run, trace: Trace, hurried: bool = False) -> Odds | None:
    known, key = run.rule.known_odds, _key(run, trace)
    if key not in known:
        odds = (
            run.rule.exact_odds(run.values, trace, CLICK_WORK)
            if hurried
            else run.rule.odds(run.values, trace, CARD_WORK)
        )
        if odds is None:
            return None
        if len(known) == MOST_REMEMBERED:
            known.clear()
        known[key] = odds
    return known[key]


def _row(label: Text, chance: Chance, odds: Odds) -> Bar:
    row = bar(label, chance)
    return {**row, "percent": f"≈{(chance.per_mille() + 5) // 10}%", "exact": ""} if odds.trials else row


def _rows(run: Run, odds: Odds) -> dict[str, Bar]:
    rows: dict[str, Bar] = {}
    for outcome, chance in odds.chances.items():
        if outcome != REMAINDER:
            known = named(run.rule.outcomes, outcome)
            rows[outcome] = {**_row(known.label, chance, odds), "tone": known.tone}
        elif chance.per_mille():
            rows[outcome] = bar(_("Explodes further"), chance)
    return rows


def _marked(block: BarsBlock, odds: Odds, *, is_over: bool = False) -> BarsBlock:
    """With a note if the odds are an estimate, or assume a choice that is still to come."""
    if odds.trials:
        margin = Chance(odds.margin, 1000).percent()
        if "mean" in block:
            block["mean"] = "≈" + block["mean"]
        block["note"] = _("An estimate from {n} trial rolls, within {margin}", n=odds.trials, margin=margin)
    if odds.assumed and not is_over:
        condition = odds.condition()
        block["note"] = _("{first} · {second}", first=condition, second=block["note"]) if odds.trials else condition
    return block


def _numbers(run: Run, odds: Odds) -> Tally | None:
    """The weight of each number, if all the outcomes are numbers with no names."""
    outcomes = [outcome for outcome in odds.chances if outcome != REMAINDER]
    if len(outcomes) < 2 or [each for each in outcomes if each in run.rule.outcomes or not is_number(each)]:
        return None
    tally = Tally()
    for outcome in outcomes:
        tally.add(int(outcome), *odds.chances[outcome].ratio)
    return tally


def _mean(numbers: Tally) -> str:
    total, ways = sum([number * weight for number, weight in numbers.weights.items()]), sum(numbers.weights.values())
    tenths = (20 * abs(total) + ways) // (2 * ways)
    return ("−" if total < 0 and tenths else "") + (
        f"{tenths // 10}.{tenths % 10}" if tenths % 10 else f"{tenths // 10}"
    )


def _chart(run: Run, odds: Odds | None) -> BarsBlock | None:
    if odds is None:
        return None
    title, numbers = _("Estimated odds") if odds.trials else _("Odds"), _numbers(run, odds)
    if isinstance(run.rule, TableRule):
        return _table(run, odds, title)
    if numbers is None:
        return _marked(bars(title, list(_rows(run, odds).values())), odds)
    return _marked({**bars(title, _columns(numbers, odds)), "mean": _mean(numbers)}, odds)


def _table(run: Run, odds: Odds, title: Text) -> BarsBlock:
    """Most of a long table stays folded, and one text crosses to the page far faster than a bar for each row."""
    outcomes, chances = run.rule.outcomes, list(odds.chances.items())
    shown = len(chances) if len(chances) <= MOST_TABLE_ROWS else MOST_TABLE_ROWS // 2
    while shown > 1 and sum([len(outcomes[rolls].label) for rolls, _chance in chances[:shown]]) > MOST_TABLE_TEXT:
        shown -= 1
    block = bars(title, [{**bar(outcomes[rolls].label, chance), "rolls": rolls} for rolls, chance in chances[:shown]])
    more = [f"{rolls}\t{chance.percent()}\t{outcomes[rolls].label}" for rolls, chance in chances[shown:]]
    return {**block, "more": "\n".join(more)} if more else block


def _columns(numbers: Tally, odds: Odds) -> list[Bar]:
    """From the lowest number up, at even steps. A wide plot leaves out the ends that are too unlikely to see."""
    weights, out_of = numbers.weights, numbers.denominator
    shown = sorted(weights)
    most = MOST_ESTIMATED_COLUMNS if odds.trials else MOST_COLUMNS
    if shown[-1] - shown[0] >= most:
        likeliest = max(weights.values())
        shown = [number for number in shown if weights[number] * 500 >= likeliest]
    width = (shown[-1] - shown[0]) // most + 1
    columns = [0] * ((shown[-1] - shown[0]) // width + 1)
    for number, weight in weights.items():
        if 0 <= (number - shown[0]) // width < len(columns):
            columns[(number - shown[0]) // width] += weight
    at_least = out_of - sum([weight for number, weight in weights.items() if number < shown[0]])
    rows: list[Bar] = []
    for index, weight in enumerate(columns):
        first = shown[0] + index * width
        label = (str(first) if width == 1 else f"{first} … {first + width - 1}").replace("-", "−")
        row = _row(label, Chance(weight, out_of), odds)
        rows.append({**row, "at_least": _row("", Chance(at_least, out_of), odds)["percent"]})
        at_least -= weight
    return rows


def _in_a_line(run: Run, odds: Odds, title: Text, outcome: str | None) -> BarsBlock:
    """Many outcomes are cut down to the one that came, or else to the likeliest."""
    numbers = _numbers(run, odds)
    if numbers:
        block: BarsBlock = {**bars(title, [], compact=True), "mean": _mean(numbers)}
        if outcome is not None and is_number(outcome):
            lower = sum([weight for number, weight in numbers.weights.items() if number < int(outcome)])
            chance = Chance(numbers.denominator - lower, numbers.denominator)
            block["rows"] = [_row(_("a result of {n} or more", n=outcome), chance, odds)]
        return _marked(block, odds, is_over=outcome is not None)
    if isinstance(run.rule, TableRule) and outcome in odds.chances:
        # The card has the row's text already.
        row = _row(_("this row"), odds.chances[outcome or ""], odds)
        return _marked(bars(title, [row], compact=True), odds, is_over=True)
    rows = _rows(run, odds)
    if outcome is not None and outcome not in rows:
        # No trial roll gave it, or it lay past the explosions that were followed.
        rows[outcome] = {**bar(named(run.rule.outcomes, outcome).label, Chance(0)), "percent": "≈0%", "exact": ""}
    if len(rows) > MOST_IN_A_LINE:
        likeliest = sorted(rows, key=lambda each: -rows[each]["share"])[: MOST_IN_A_LINE // 2]
        rows = {each: row for each, row in rows.items() if each in ([outcome] if outcome else likeliest)}
    return _marked(bars(title, list(rows.values()), compact=True), odds, is_over=outcome is not None)
