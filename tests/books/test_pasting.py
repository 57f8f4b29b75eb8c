"""Lists as GMs bring them."""

import pytest

from support.parties import LISTS, fields, form
from support.simulator import Refused, Simulator

PASTE = "kreuzritter.paste:gear"


def listed(text):
    gm = Simulator().seat("gm")
    gm.post(PASTE, {"text": text})
    return [(row["name"], row["tn"], row["stock"]) for row in gear(gm)]


def gear(gm):
    return world(gm)["gear"]


def world(gm):
    catalogue = gm.worker.seat.catalogue
    return catalogue.record(catalogue.campaign("kreuzritter"), "world")


@pytest.mark.parametrize(
    "text",
    [
        "Rope,,1200\nSmoke egg,10",
        'Rope,,"1,200"\r\n\r\nSmoke egg,10.0,\r\n,,\r\n',
        "\ufeffName;TN;In store\nRope;;1.200\nSmoke egg;10,00;",
        "My gear\n\n\tIn store\tName\tTarget number\n\t1 200\tRope\t-\n\t\tSmoke  egg\t10",
        "| Item | TN | Stock | Page |\n|---|:-:|---|---|\n| Rope | | 1200 | 3 |\n| Smoke egg | 10 | | 4 |",
        "```csv\nRope,,1200\nSmoke egg,10\nTotal,10,1200\n```",
        '"Name"\t"TN"\t"In store"\n"Rope"\t""\t"1200"\n"Smoke egg"\t"10"\t""',
        "My gear\n\nItem        TN   In store\n---------   --   --------\nRope         -      1,200\nSmoke egg   10",
        "Rope  -  1200  no  long, thin\nSmoke egg  10  -  no  hot, grey",
        "Rope         -  1200\nSmoke egg   10".replace(" ", "\xa0"),
        "1.  Rope:  -:  1200\n2.  Smoke  egg:  10",
        "- Rope, –, 1200\n- Smoke egg, TN 10",
        'Rope,,1200,,"long; thin; strong"\nSmoke egg,10,,,"hot; grey\nand loud"\nSmoke egg,10,,,"hot; grey and loud"',
    ],
)
def test_the_same_list_in_many_spellings(text):
    assert listed(text) == [("Rope", None, 1200), ("Smoke egg", 10, None)]


def sanctuaries(text, **typed):
    gm = Simulator().seat("gm")
    gm.post("kreuzritter.paste:sanctuaries", {"text": text, **{f"text/{name}": each for name, each in typed.items()}})
    return [(row["name"], row["income"], row["balance"]) for row in world(gm)["sanctuaries"]]


@pytest.mark.parametrize(
    "text",
    [
        "Freiburg, 12,000\nTannen, 1,250",
        "Freiburg: 12,000\nTannen: 1,250",
        "Freiburg,12,000\nTannen,1250",
        "Freiburg, 12000\t\nTannen, 1250",
        "\tFreiburg, 12000\n\tTannen, 1250",
        "Freiburg:\t12,000\nTannen:\t1,250",
        "1. Freiburg: 12 000\n2) Tannen: 1’250",
        "No.,Sanctuary,Income\n1,Freiburg,12000\n2,Tannen,1250",
        "#,Place,Income\n1,Freiburg,12000\n2,Tannen,1250",
        "Nation | Sanctuary | Income\nEisen | Freiburg | 12,000\nEisen | Tannen | 1,250",
        "Sanctuary, Annual income\nFreiburg, 12000\nTannen, 1250",
        "Town;Income (Guilders)\nFreiburg;12.000\nTannen;1.250",
        "Freiburg, 12000\nTannen, 1250\nGrand total, 13250",
        "Sanctuary;Income\nFreiburg;12000\nEisen subtotal;12000\nTannen;1250\nTOTAL INCOME:;13250",
        "Sanctuaries\nFreiburg, 12000\nTannen, 1250\nSum, 13250",
        "Income\n\nSanctuary name,Yearly income\nFreiburg,12000\nTannen,1250",
    ],
)
def test_numbers_and_headers_as_people_write_them(text):
    assert sanctuaries(text) == [("Freiburg", 12000, None), ("Tannen", 1250, None)]


@pytest.mark.parametrize(
    ("first", "is_a_name"), [("Sanctuary", False), ("SANCTUARIES:", False), ("Sanctum", True), ("Total Eclipse", True)]
)
def test_a_lone_header_is_not_a_name(first, is_a_name):
    assert [name for name, *_money in sanctuaries(f"{first}\nFreiburg")] == [first] * is_a_name + ["Freiburg"]


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("Smoke egg, -, -, used up", ("Smoke egg", None, None)),
        ("Smoke egg, TN 10, 3 in store, used up", ("Smoke egg", 10, 3)),
        ("Smoke egg,,,,Notes", ("Smoke egg", None, None)),
    ],
)
def test_a_row_that_uses_a_columns_title_is_a_row_wherever_it_stands(line, row):
    assert listed(f"{line}\nRope, 5") == [row, ("Rope", 5, None)] == listed(f"Rope, 5\n{line}")[::-1]


@pytest.mark.parametrize("line", ["Smoke egg, TN 10, used up", "Smoke egg, no TN, , yes", "Forged notes, a bundle"])
def test_a_bad_first_row_is_refused_and_not_passed_over(line):
    with pytest.raises(Refused, match="Line 1"):
        listed(f"{line}\nRope, 5")


def test_a_blank_among_columns_of_spaces_is_refused_and_not_closed_up():
    with pytest.raises(Refused, match=r"Line 2: .* Put a dash there"):
        listed("Item        TN   In store\nRope             12\nSmoke egg   10   3")


def test_two_spaces_in_a_name_part_nothing():
    assert listed("Smoke  egg\nRope") == [("Smoke egg", None, None), ("Rope", None, None)]


def test_a_numbered_table_is_named_by_its_items():
    assert listed("No.,Item,TN\n1,Rope,5\n2,Egg,10") == [("Rope", 5, None), ("Egg", 10, None)]


def test_a_row_is_not_taken_for_a_header_or_a_long_number():
    assert listed("Stock whip,,,no,see notes\nRope,5,100") == [("Stock whip", None, None), ("Rope", 5, 100)]
    assert sanctuaries("Name,Income,Balance\nFreiburg,400,250") == [("Freiburg", 400, 250)]


@pytest.mark.parametrize(
    ("text", "doubt", "answer", "row"),
    [
        ("Freiburg,12,500", "“12,500” may be one number or two", {"separator": "commas"}, ("Freiburg", 12, 500)),
        ("Freiburg,12,500", "one number", {"separator": "commas outside numbers"}, ("Freiburg", 12500, None)),
        ("Gate 12,500", "one number or two", {"separator": "commas"}, ("Gate 12", 500, None)),
        ("Gate: 7, 40", "“Gate: 7” may be a name, or a name and", {"separator": "commas"}, ("Gate: 7", 40, None)),
        ("Freiburg, Eisen", "Yearly income must be", {"separator": "nothing"}, ("Freiburg, Eisen", None, None)),
        ("Land,Town,Income\nEisen,Stein,9", "which column holds the names", {"column1": "name"}, ("Stein", 9, None)),
        ("Name,Income 1667,Income 1668\nStein,8,9", "read as Yearly income", {"column1": "-"}, ("Stein", 9, None)),
        ("Ort;Geld\nStein;9", "It is “Geld”", {"headed": True, "column1": "balance"}, ("Stein", None, 9)),
        ("9;Stein", "It is “Stein”", {"column0": "income", "column1": "name"}, ("Stein", 9, None)),
    ],
)
def test_what_is_unclear_is_refused_until_the_gm_settles_it(text, doubt, answer, row):
    with pytest.raises(Refused, match=doubt):
        sanctuaries(text)
    assert sanctuaries(text, **answer) == [row]


def test_the_form_shows_how_each_column_was_read(gm):
    shown = fields(gm, form(PASTE), {"text": "No.,Item,TN\n1,Rope,5"})
    assert [field["value"] for field in shown[1:]] == ["guess", "true", "-", "name", "tn"]


def test_a_list_typed_with_colons():
    assert listed("Rope: 5\n__proto__: TN 10") == [("Rope", 5, None), ("__proto__", 10, None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rope,5\nEgg,ten", "Line 2: Target number must be a whole number.* It is “ten”"),
        ("Rope,5.5", "Line 1: Target number"),
        ('Rope\n"Egg,5', "Line 2: A quotation mark"),
        ("Rope,5,1,no,long,thin", "Line 1: “thin” is in no known column. Say what column 6 is"),
        ("Rope,5,1,perhaps", "Line 1: Meant to be used up must be Yes or No. It is “perhaps”"),
        pytest.param("a," * 100_000, "Line 1: It has more than 100 cells", id="too wide"),
        ("Rope,5\nrope,6", "Line 2: rope is on an earlier line"),
        ("Name,TN", "from 1 to 2000 rows"),
        pytest.param("Rope\n" * 2001, "from 1 to 2000 rows", id="too long"),
    ],
)
def test_a_fault_names_its_line(text, cause):
    with pytest.raises(Refused, match=cause):
        listed(text)


def test_pasting_again_changes_only_the_cells_that_are_given(gm):
    gm.post(PASTE, {"text": "Rope,5,3"})
    gm.post(PASTE, {"text": "Rope,7"})
    assert [(row["tn"], row["stock"]) for row in gear(gm)] == [(7, 3)]


def test_the_preview_shows_what_was_read_and_what_was_passed_over(gm):
    preview = gm.reads(form(PASTE), {"text": "Name,TN,Cost\nRope,5,12"})
    assert "Passed over Cost" in preview
    assert "Rope added Target number 5" in preview


def test_a_long_list_is_shown_a_page_at_a_time(gm):
    gm.post(PASTE, {"text": "\n".join(f"Thing {number}" for number in range(30))})
    (more,) = [command for label, command in gm.buttons(LISTS) if label == "Show more"]
    assert "Thing 29" not in gm.reads(LISTS)
    assert "Thing 29" in gm.reads(more["route"])
