"""A kill at any moment loses at most the action under way. TABLESIDE_KILLS sets how many."""

import multiprocessing
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from app.actions import campaigns
from app.systems.registry import GAMES
from tests.crashing_player import fingerprint, play_until_killed

KILLS = int(os.environ.get("TABLESIDE_KILLS", "8"))
KILLS_A_CAMPAIGN = 4

# A fork server spares each child the second that its imports take.
PROCESSES = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload(["tests.crashing_player"])


def kill_in_mid_play(path, chance):
    """Gives the last state that the player acknowledged, and whether it died while writing."""
    journal, (reports, sender) = Path(f"{path}-journal"), PROCESSES.Pipe(duplex=False)
    player = PROCESSES.Process(
        target=play_until_killed, args=(path, chance.random(), sender), daemon=True
    )
    player.start()
    sender.close()
    acknowledged = [reports.recv() for _ in range(chance.randint(2, 12))]
    # Half of the kills wait for a write to begin, as most of an action is not that.
    aimed = chance.random() < 0.5
    while aimed and not journal.exists() and player.is_alive():
        time.sleep(0.0002)
    time.sleep(chance.uniform(0, 0.004 if aimed else 0.03))
    assert player.is_alive(), "the player died by itself"
    player.kill()
    player.join()
    with reports, suppress(EOFError, OSError):
        while True:
            acknowledged.append(reports.recv())
    return acknowledged[-1], journal.exists()


@pytest.mark.parametrize("seed", range(KILLS // KILLS_A_CAMPAIGN))
def test_a_kill_loses_at_most_the_action_under_way(tmp_path, seed, record_property):
    path, chance = tmp_path / "crash.tableside", Random(seed)
    campaigns.new_campaign(path, chance.choice(list(GAMES)), sample=True)
    for _ in range(KILLS_A_CAMPAIGN):
        acknowledged, in_mid_write = kill_in_mid_play(path, chance)
        record_property("in_mid_write", in_mid_write)
        assert campaigns.faults(path) == []
        with campaigns.open_campaign(path) as campaign:
            # One more action may have been saved just before it could be reported.
            if fingerprint(campaign)[0] == acknowledged[0] + 1:
                campaign.undo()
            assert fingerprint(campaign) == acknowledged
