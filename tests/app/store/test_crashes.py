"""A kill at any moment loses at most the action under way. TABLESIDE_KILLS sets how many."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from app.actions import campaigns
from app.systems.registry import GAMES
from tests.crashing_player import fingerprint

KILLS = int(os.environ.get("TABLESIDE_KILLS", "8"))
KILLS_A_CAMPAIGN = 4


def kill_in_mid_play(path, chance):
    """Gives the last state that the player acknowledged."""
    command = [sys.executable, "-m", "tests.crashing_player", path, str(chance.random())]
    root, journal = Path(__file__).parents[3], Path(f"{path}-journal")
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as player:
        lines = [player.stdout.readline() for _ in range(chance.randint(2, 12))]
        # Half of the kills wait for a write to begin, as most of an action is not that.
        aimed = chance.random() < 0.5
        while aimed and not journal.exists() and player.poll() is None:
            time.sleep(0.0002)
        time.sleep(chance.uniform(0, 0.004 if aimed else 0.03))
        assert player.poll() is None, "the player died by itself"
        player.kill()
        lines += player.stdout.readlines()
    step, digest = [line for line in lines if line.endswith("\n")][-1].split()
    return (int(step), digest), journal.exists()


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
