import sqlite3
from contextlib import closing

import pytest

from app.actions import entities
from app.actions.search import search
from app.core.entities import Note, Party
from app.core.random_table import RandomTable, TableRow
from app.systems.blood_reigns.case import Case, Clue
from app.systems.blood_reigns.person import Suspect
from app.systems.mythic.adventure import Thread
from app.systems.mythic.character import MythicCharacter
from app.systems.mythic.scenes import Scene
from app.systems.ringworld.encounter import Encounter
from app.systems.ringworld.explorer import Explorer

WORDS = "Owes Łucja a zeppelin"


@pytest.mark.parametrize(
    "entity",
    [
        Explorer(notes=WORDS),
        Encounter(notes=WORDS),
        MythicCharacter(summary=WORDS),
        Thread(notes=WORDS),
        Scene(twist=WORDS),
        Suspect(alibi=WORDS),
        Case(clues=(Clue(text="Mud"), Clue(text=WORDS))),
        Party(notes=WORDS),
        Note(text=WORDS),
        RandomTable(rows=(TableRow(low=1, high=6, text=WORDS),)),
    ],
    ids=lambda entity: entity.KIND,
)
def test_the_gms_words_are_found_wherever_they_were_written(campaign, entity):
    campaign.run(entities.add, entity)
    (hit,) = search(campaign, "ZEPPEL lucja")
    assert (hit.kind, hit.key) == (entity.KIND, entity.id)
    assert WORDS in hit.detail


def test_neither_a_solution_nor_the_files_own_keys_are_found(campaign):
    campaign.run(entities.add, Case(solution=WORDS, clues=(Clue(text="Mud"),)))
    assert search(campaign, "zeppelin") == search(campaign, "suspect_ids") == []


@pytest.mark.parametrize("damage", ["data = 'oops'", "kind = 'gone.thing'"])
def test_a_damaged_record_does_not_stop_a_search(campaign, damage):
    campaign.run(entities.add, Encounter(notes=WORDS))
    note = campaign.run(entities.add, Note(text=WORDS))
    with closing(sqlite3.connect(campaign.path)) as file, file:
        file.execute(f"UPDATE record SET {damage}")
    campaign.notice_outside_changes()
    assert [hit.key for hit in search(campaign, "zeppelin")] == [note.id]
