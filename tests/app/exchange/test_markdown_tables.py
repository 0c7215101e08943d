import pytest

from tests.app.exchange.reading import notes, rows, spans, table, tables

SKY = [(1, 3, "Rain"), (4, 6, "Sun")]


@pytest.mark.parametrize(
    "text",
    [
        "| d6 | Result |\n|---|---|\n| 1-3 | Rain |\n| 4-6 | Sun |",
        "d6 | Result\n:-: | ---\n1-3 | Rain\n4-6 | Sun",
        "| dice: 1d6 | Result |\n|---|---|\n| 1-3 | Rain |\n| 4-6 | Sun |\n^sky",
        "| | |\n|-|-|\n| **d6** | **Result** |\n| **1-3** | Rain |\n| **4-6** | Sun |",
        "| d6 | Result |\n| 1-3 | Rain |\n   | 4-6 | Sun |",
        "> | d6 | Result |\n> |---|---|\n> | 1-3 | Rain |\n> | 4-6 | Sun |",
        "- **1–3:** Rain\n- **4–6:** *Sun*",
    ],
)
def test_forms_of_one_table(text):
    read = table(f"---\ntags: weather\n---\n## Sky\n\n{text}\n")
    assert (read.name, read.formula, spans(read)) == ("Sky", "1D6", SKY)


def test_tables_among_prose_and_those_that_cannot_be_rolled():
    page = (
        "# Travel\nProse, with a | in it.\n\n"
        "| Level | Pay |\n|-|-|\n| 1 | 5 |\n| 2 | 9 |\n\n"
        "## Sky\n| d6 | Result |\n|-|-|\n| 1-3 | Rain |\n| 4-6 | Sun |\n\n"
        "| Beasts |\n|-|\n| Wolf |\n| Bear |\n"
    )
    assert {each.name: spans(each) for each in tables(page)} == {
        "Sky": SKY,
        "Beasts": [(1, 1, "Wolf"), (2, 2, "Bear")],
    }
    assert "The table at line 4 has no rolls" in notes(page)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("[A map](maps/one.png)", "A map"),
        ("One<br>Two", "One\nTwo"),
        (r"This \| that", "This | that"),
        ("**Bold** &amp; `code`", "Bold & code"),
        ("2*3*4 snake_case_name", "2*3*4 snake_case_name"),
        ("`dice: 2d6` rats", "[[2d6]] rats"),
        ("[[Inn|the inn]]", "the inn"),
    ],
)
def test_markup_in_a_cell(cell, text):
    assert rows(f"| d2 | Result |\n|-|-|\n| 1 | {cell} |\n| 2 | x |")[0][2] == text


def test_a_roll_on_a_block_becomes_a_link_to_that_table():
    page = "| Road |\n|-|\n| `dice: [[Page^b]]` |\n| Mud |\n\n| Beasts |\n|-|\n| Wolf |\n^b\n"
    assert tables(page)[0].rows[0].text == "[[Beasts]]"


@pytest.mark.parametrize(
    "page",
    [
        "# Inn\nIt is warm.\n\n## Drinks\n1. Ale\n2. **Mead**\n\n## Food\n1. Stew\n2. [Pie](x)",
        "# Inn\nIt is warm.\n\n## Drinks\n- Ale\n- **Mead**\n\n## Food\n* Stew\n* [Pie](x)",
        "**Drinks**\n\n1. Ale\n1. Mead\n\n**Food**\n\n1. Stew\n1. Pie",
    ],
)
def test_lists_under_headings_are_tables(page):
    assert {each.name: spans(each) for each in tables(page)} == {
        "Drinks": [(1, 1, "Ale"), (2, 2, "Mead")],
        "Food": [(1, 1, "Stew"), (2, 2, "Pie")],
    }
