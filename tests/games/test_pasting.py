"""Lists as GMs bring them."""

import pytest

from games.parties import LISTS, form
from support.hall import Hall, Refused

PASTE = "kreuzritter.paste:gear"


def listed(text):
    gm = Hall().seat("gm")
    gm.post(PASTE, {"text": text})
    return [(row["name"], row["tn"], row["stock"]) for row in gear(gm)]


def gear(gm):
    catalogue = gm.worker.seat.catalogue
    return catalogue.record(catalogue.campaign("kreuzritter"), "world", truth=True)["gear"]


@pytest.mark.parametrize(
    "text",
    [
        "Rope,,1200\nSmoke egg,10",
        'Rope,,"1,200"\r\n\r\nSmoke egg,10.0,\r\n,,\r\n',
        "\ufeffName;TN;In store\nRope;;1.200\nSmoke egg;10,00;",
        "My gear\n\n\tIn store\tName\tTarget number\n\t1 200\tRope\t-\n\t\tSmoke  egg\t10",
        "| Item | TN | Stock | Page |\n|---|:-:|---|---|\n| Rope | | 1200 | 3 |\n| Smoke egg | 10 | | 4 |",
        "```csv\nRope,,1200\nSmoke egg,10\nTotal,10,1200\n```",
        "- Rope, –, 1200\n- Smoke egg, TN 10",
        'Rope,,1200,,"long; thin; strong"\nSmoke egg,10,,,"hot; grey\nand loud"\nSmoke egg,10,,,"hot; grey and loud"',
    ],
)
def test_the_same_list_in_many_spellings(text):
    assert listed(text) == [("Rope", None, 1200), ("Smoke egg", 10, None)]


def test_a_list_typed_with_colons():
    assert listed("Rope: 5\n__proto__: TN 10") == [("Rope", 5, None), ("__proto__", 10, None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rope,5\nEgg,ten", "Line 2: Target number must be a whole number.* It is “ten”"),
        ("Rope,5.5", "Line 1: Target number"),
        ('Rope\n"Egg,5', "Line 2: A quotation mark"),
        ("Rope,5,1,no,long,thin", "Line 1: It has more than 5 cells"),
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
