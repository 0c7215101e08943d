"""Freezes a played campaign of each game in the present format: python -m tests.frozen.freeze

Run it once for each new format version. Files that exist are never made again.
"""

from contextlib import suppress
from pathlib import Path
from random import Random

from app.actions import campaigns, characters, entities, exporting, tables
from app.core.entities import Character, Note
from app.core.random_table import RandomTable
from app.errors import Refusal
from app.store.migrations import format_version
from tests import play

if __name__ == "__main__":
    folder = Path(__file__).with_name(f"v{format_version()}")
    folder.mkdir(exist_ok=True)
    for game in play.GAMES:
        path, chance = folder / f"{game.SYSTEM}.tableside", Random(1)
        if path.exists():
            continue
        campaigns.new_campaign(path, game.SYSTEM, sample=True)
        with campaigns.open_campaign(path) as campaign:
            for _ in range(60):
                with suppress(Refusal):
                    game.act(campaign, chance)
            campaign.run(entities.add, Note(name="Łucja", text="# <b>A & B</b>", shared=True))
            campaign.run(tables.add_row, campaign.run(entities.add, RandomTable()).id, "[[1d4]]")
            campaign.run(characters.set_portrait, campaign.listing(Character)[0].id, b"picture")
            exporting.export_campaign(campaign, path.with_suffix(".json"))
