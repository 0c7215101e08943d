import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from app.actions import campaigns, journal, recovery
from app.store.backups import ALWAYS_KEPT, Backup, Occasion, surplus


def test_a_plain_copy_of_an_open_campaign_is_whole(campaign, tmp_path):
    campaign.run(journal.write, "Just now")
    with campaigns.open_campaign(shutil.copy(campaign.path, tmp_path / "stick.tableside")) as copy:
        assert copy.journal(1)[0].text == "Just now"


def test_restoring_keeps_the_present_state_as_a_backup(campaign):
    backup = recovery.back_up(campaign.path, Occasion.OPENING)
    campaign.run(journal.write, "Later")
    campaign.close()
    recovery.restore(campaign.path, backup.path)
    kept = recovery.backups_of(campaign.path)[0]
    assert kept.occasion is Occasion.RESTORE
    assert (
        recovery.contents_of(kept.path)
        == "0 characters, 1 journal entry. Last: Write in the journal"
    )
    assert recovery.contents_of(campaign.path) == "0 characters, 0 journal entries"


def test_thinning_as_a_year_goes_by_keeps_the_recent_and_a_spread_of_the_old():
    start = datetime(2026, 1, 1, tzinfo=UTC)
    kept = [upgrade := Backup(Path(), start, Occasion.UPGRADE)]
    for hours in range(0, 365 * 24, 5):
        now = start + timedelta(hours=hours)
        kept.append(Backup(Path(), now, Occasion.PLAY))
        spare = surplus(kept, now)
        kept = [backup for backup in kept if backup not in spare]
    ages = [(now - backup.taken).days for backup in kept]
    assert upgrade in kept
    assert ALWAYS_KEPT < len(kept) < 60
    assert set(range(28)) <= set(ages)
    assert {age // 60 for age in ages} >= set(range(6))
