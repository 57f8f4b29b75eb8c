"""The editor's Compare tab."""

import re

import pytest
from playwright.sync_api import expect

from seneschal.editor.compare.comparison import Comparison
from seneschal.engine import Dice, Number, Pack, Result, d6
from seneschal.engine.text import in_english
from seneschal.library import Library
from support.editor import Editor
from support.manual import ROOT, code

SETS = """from seneschal.engine import Dice, Number, Pack, Result
pack = Pack("sets", "Sets")
@pack.rule("Sets", {"dice": Number("Dice", 1, 10, 10)})
def sets(table, dice):
    pool = table.pool(Dice(dice, 10), "Pool")
    import operator
    return Result(operator.pos(max(map(pool.faces.count, pool.faces))))
"""
LOOP_HEAD = """from seneschal.engine import Number, Pack, Result, Table
pack = Pack("loop", "Loop")
"""
LOOP = """@pack.rule("Flurry", {"attacks": Number("Attacks", 1, 30)})
def flurry(table, attacks):
    return Result(sum(table.roll("d8 + 3", "") for _ in range(attacks) if table.check("d20", "", 10).passed))
"""


def test_a_designer_finds_where_pushing_stops_paying_and_what_an_edit_does_to_that(open_table):
    gm = open_table().seat("gm")
    editor = Editor(gm)
    editor.click("Year Zero")
    editor.click("Compare")
    pane = editor.window.locator(".seneschal-compare")
    rows = pane.locator("tr:has([scope=row])")
    pane.get_by_label("Range").fill("0..3")
    pane.get_by_label("And vary").select_option(label="Push the roll?")
    expect(rows).to_have_text(["042.1% 50.8% ", "151.8% 42.6% ", "259.8% 33.4% ", "366.5% 25.3% "])

    editor.save()
    pane.get_by_label("Beside it").select_option(label="The version in use")
    editor.replace("risky.count(HARM)", "risky.count(HARM) // 2")
    expect(rows.last).to_have_text("366.5% 062.5% +37.2")
    expect(pane.locator("svg path")).to_have_count(4)
    editor.page.evaluate("void (navigator.clipboard.writeText = async (text) => (globalThis.copied = text))")
    editor.click("Copy as CSV")
    header, *lines = editor.page.wait_for_function("globalThis.copied").json_value().splitlines()
    assert header == "rule,base,Push the roll?,success,costly,failure,harm"
    saved = Library(ROOT / "examples").sweep("year_zero.attempt", {"base": [3]}, prefer=["push"]).csv()
    assert lines[-1].endswith(",3,push," + saved.splitlines()[1].removeprefix("3,"))

    pane.get_by_label("And vary").select_option(label="Skill dice")
    expect(pane.locator("svg rect")).to_have_count(4 * 11)
    pane.get_by_label("Range").first.fill("3..0")
    expect(pane.get_by_role("status")).to_have_text("The range of Base dice runs backward. Write 0..3.")

    edited = editor.code.input_value()
    editor.click("Party")
    expect(pane).to_have_count(0)
    gm.api("savePack", "year_zero", edited)
    editor.click("Editor")
    expect(pane.get_by_label("Beside it").locator(":checked")).to_contain_text("Saved")


def test_an_estimate_is_marked_and_the_editor_says_how_to_make_it_exact(open_table):
    editor = Editor(open_table().seat("gm"))
    editor.load("sets.py", SETS.encode())
    expect(editor.odds).to_contain_text("For exact odds, ask the pool with count, highest, largest_set")
    editor.click("Compare")
    pane = editor.window.locator(".seneschal-compare")
    pane.get_by_label("Range").fill("10..10")
    expect(pane.locator("td")).to_have_text([re.compile("≈2.[78]")])
    expect(pane.locator("circle[data-estimate]")).to_have_count(1)
    editor.replace("max(map(pool.faces.count, pool.faces))", "pool.largest_set()")
    expect(pane.locator("td")).to_have_text(["2.75 ± 0.72"])


def test_the_editor_leads_from_a_loop_to_the_manuals_exact_odds(open_table):
    gm = open_table().seat("gm")
    editor = Editor(gm)
    editor.load("loop.py", (LOOP_HEAD + LOOP).encode())
    attacks = editor.window.get_by_label("Attacks")
    attacks.fill("30")
    expect(editor.odds).to_contain_text("table.add_up or table.fold gives exact odds")
    attacks.fill("2")
    expect(editor.odds).to_contain_text("8.3")
    expect(editor.odds).not_to_contain_text("estimate")

    editor.replace(LOOP, next(sample for sample in code("dice", "python") if "flurry" in sample))
    attacks.fill("30")
    expect(editor.odds).to_contain_text("123.8")
    expect(editor.odds.locator(".seneschal-throw")).to_have_text(re.compile("Attack × 30"))
    expect(editor.odds).not_to_contain_text("estimate")
    editor.save()
    card = gm.ask("loop.flurry", {"attacks": 3})
    gm.load_dice(10, 5, 9, 20, 1)
    gm.click(card)
    assert gm.result(card)["outcome"] == "12"


def pack_with(question="Go on?", fails_at=None):
    pack = Pack(__name__, "")

    @pack.rule("Dare", {"n": Number("N", 0, 999, 100)})
    def dare(table, n):
        assert n != fails_at, "broken"
        total = table.roll(d6, "")
        for asked in (f"You have {total}. {question}", "Double it?"):
            if table.choose(asked, {"no": "No", f"yes {total}": "Yes"}) != "no":
                total += table.roll(Dice(1, 3), "")
        return Result(total + n)

    return pack


def compared(pack, typed, last=None, earlier=None):
    comparison = Comparison(pack, typed, {"old": "Old"}, last)
    comparison.start(earlier)
    while comparison.advance():
        pass
    return comparison


def questions(comparison):
    return [field["name"] for field in comparison.shown()["form"][0]["fields"] if "yes" in field["name"]]


def test_each_choice_is_picked_apart_and_holds_for_a_version_that_words_it_otherwise():
    first = compared(pack_with(), {})
    go_on, _double = questions(first)
    chart = compared(pack_with(), {go_on: "yes", "@beside": "old"}, first, pack_with("Again?")).shown()["chart"]
    assert (chart["ticks"][0], chart["ticks"][-1]) == ("90", "110")
    assert chart["series"][0]["own"][0]["text"] == "95.5 ± 1.89"
    assert set(chart["series"][0]["differences"]) == {"0"}


def dares(*questions, options=("no", "yes")):
    pack = Pack(__name__, "")

    @pack.rule("Dare")
    def dare(table):
        answers = [table.choose(question, {each: each for each in options}) for question in questions]
        return Result(sum(10**at for at, answer in enumerate(answers) if answer == "yes"))

    return pack


@pytest.mark.parametrize("picks", [("no", "no"), ("no", "yes"), ("yes", "no")])
@pytest.mark.parametrize(
    "edited",
    [
        dares("Again?", "Twice?"),
        dares("Go on?", "Double?"),
        dares("Again?", "Double?"),
        dares("Go on?", "Twice?", options=("yes", "maybe", "no")),
    ],
)
def test_rewording_a_choice_makes_no_difference_to_the_odds(edited, picks):
    old = dares("Go on?", "Twice?")
    shown = compared(old, {})
    typed = {"@beside": "old"}
    for pack in (old, edited, edited):
        typed |= dict(zip(questions(shown), picks, strict=True))
        shown = compared(pack, typed, shown, old)
        assert shown.shown()["chart"]["series"][0]["differences"] == ["0"]


def test_a_varied_choice_names_its_column_and_has_no_chart_once_it_is_gone():
    first = compared(dares("Re-roll 2 dice?"), {})
    typed = {"@across": questions(first)[0]}
    varied = compared(dares("Re-roll 2 dice?"), typed, first)
    assert varied.csv() == "Re-roll 2 dice?,0,1\nno,1,0\nyes,0,1\n"
    shown = compared(dares("Again?"), typed, varied).shown()
    assert (shown["chart"], "never asks" in in_english(shown["problem"])) == (None, True)


def test_the_rule_beside_it_gets_fields_for_its_own_inputs():
    pack = dares()
    pack.rule("Needy", {"needed": Number("Needed", 0, 9)})(lambda table, needed: Result(needed))
    beside = {"@beside": list(pack.rules)[1]}
    assert "needed" in [field["name"] for field in compared(pack, beside).shown()["form"][0]["fields"]]
    assert compared(pack, {**beside, "needed": "4"}).shown()["chart"]["series"][0]["differences"] == ["−4"]


def weather(text):
    pack = Pack(__name__, "")
    pack.table("weather", "Weather", text)
    return pack


def test_a_tables_rows_are_compared_by_their_words_and_none_is_left_out_unsaid():
    old, new = weather("d6\n1-3 Sun\n4-5 Rain\n6 Hail"), weather("d6\n1 Rain\n2-3 Sun\n4-5 Rain\n6 Snow")
    series = compared(new, {"@beside": "old"}, None, old).shown()["chart"]["series"]
    differences = {each["label"]: each["differences"][0] for each in series}
    assert differences == {"Rain": "+16.7", "Sun": "−16.7", "Snow": "+16.7", "Hail": "−16.7"}
    long = weather("d20" + "".join(f"\n{n} Row {n}" for n in range(1, 21)))
    assert "Only the 12 likeliest" in in_english(compared(long, {}).shown()["measures"][-1]["text"])


def test_another_rule_does_not_inherit_the_last_ones_choices():
    other = Pack("other", "")
    other.rule("Needy", {"n": Number("N", 0, 1), "needed": Number("Needed", 0, 1)})(lambda table, n, needed: Result(n))
    comparison = compared(other, {}, compared(pack_with(), {}))
    assert questions(comparison) == []
    assert in_english(comparison.shown()["problem"]).startswith("Needed is needed")


def test_numbers_can_be_shown_as_the_chance_of_at_least_one():
    (series,) = compared(pack_with(), {"@range n": "0..2", "@least": "6"}).shown()["chart"]["series"]
    assert [figure["text"] for figure in series["own"]] == ["16.7%", "33.3%", "50%"]


def test_long_work_comes_in_pieces():
    comparison = Comparison(pack_with(), {"@range n": "0..999"}, {}, None)
    comparison.start(None)
    assert comparison.advance()
    assert 0 < len(comparison.shown()["chart"]["series"][0]["own"]) < 1000


@pytest.mark.parametrize(
    ("own", "earlier", "problem"),
    [
        (pack_with(fails_at=95), pack_with(), "“Dare” fails at n=95. AssertionError: broken"),
        (pack_with(), pack_with(fails_at=90), "“Old” fails at n=90. AssertionError: broken"),
        (pack_with(), None, "That version does not load"),
    ],
)
def test_a_mistake_is_told_with_its_inputs_and_its_version(own, earlier, problem):
    assert in_english(compared(own, {"@beside": "old"}, None, earlier).shown()["problem"]).startswith(problem)
