import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.dice.source import DiceSource, TypedDice
from app.errors import Refusal
from app.systems.blood_reigns.game import GAME
from app.systems.blood_reigns.invention import random_case
from app.systems.blood_reigns.pack import Use

RULES = GAME.default_rules()


def test_a_new_detective_rolls_health_strength_and_defense():
    rolled = GAME.random_character(RULES, TypedDice([5, 3, 2]), ())
    assert (rolled.health, rolled.strength, rolled.defense) == (5, 3, 2)
    assert (rolled.dice, rolled.experience, rolled.damage) == (1, 0, 0)


@given(st.integers(0, 10**6))
def test_only_the_killer_fits_every_clue_and_nothing_else_marks_them_out(seed):
    case, cast = random_case(RULES.pack, DiceSource(seed))
    assert set.intersection(*(set(clue.suspect_ids) for clue in case.clues)) == {case.killer_id}
    assert len({case.victim, *(each.name for each in cast)}) == 6
    shown = [[t.name in each.description for each in cast[:4]] for t in RULES.pack.traits.rows]
    assert sorted(sum(holders) for holders in shown if any(holders)) == [3, 3, 3, 3]
    for clue in case.clues:
        (trait,) = [trait for trait in RULES.pack.traits.rows if trait.clue == clue.text]
        assert set(clue.suspect_ids) == {each.id for each in cast if trait.name in each.description}


def test_the_smallest_pack_that_is_accepted_still_makes_a_case():
    pack = GAME.pack_from(
        {
            "ideas": {"rows": [{"name": use.ljust(200, "x"), "use": use} for use in Use]},
            "traits": {"rows": [{"name": name} for name in "ABCD"]},
        }
    )
    case, cast = random_case(pack, DiceSource(1))
    assert len({each.name for each in cast}) == 5
    assert all(clue.text for clue in case.clues)


@pytest.mark.parametrize(
    ("table", "rows", "cause"),
    [
        ("figures", [{"name": "Turns between awards", "value": 0}], "must be from 1"),
        ("figures", [{"name": "Starting dice", "value": 0}], "must be from 1"),
        ("rolls", [{"name": "Health", "dice": "1D6-1"}], "roll for health"),
        ("ideas", [], "at least one row"),
        ("traits", [{"name": "Tall"}], "at least 4 rows"),
    ],
)
def test_a_pack_that_would_break_the_game_is_refused(table, rows, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.pack_from({table: {"rows": rows}})
