"""Plays at random until it is killed, reporting each action once it is saved."""

import hashlib
from random import Random

from app.actions import campaigns
from app.store import schema
from tests import play


def fingerprint(campaign):
    """The number of the latest undo step, and a digest of every row."""
    sql = campaign._database.sql
    content = [sql(f'SELECT * FROM "{table.name}" ORDER BY id') for table in schema.UNDOABLE_TABLES]
    step = sql("SELECT coalesce(max(id), 0) FROM history_step WHERE NOT undone")[0][0]
    return step, hashlib.sha256(repr(content).encode()).hexdigest()


def play_until_killed(path, seed, reports):
    campaign, chance = campaigns.open_campaign(path), Random(seed)
    while True:
        reports.send(fingerprint(campaign))
        campaign.end_run()
        play.act(campaign, chance)
