"""A campaign is ruined on disk between two evenings, and play goes on from its backup."""

from app.actions import campaigns, recovery
from app.core.entities import Character


def test_restoring_the_offered_backup_and_playing_on(gm):
    gm.start_campaign("ringworld", "Ring of Fire")
    gm.click("Create Random Explorer")
    gm.fill("Dice or a note", "We landed.")
    path, (explorer,) = gm.campaign.path, gm.campaign.all(Character)
    gm.quit()

    ruined = path.read_bytes()[:20_000]
    path.write_bytes(ruined)
    gm.launch()
    assert gm.workspace is None
    assert "Ring of Fire.tableside is truncated" in gm.text()
    assert path.read_bytes() == ruined

    gm.click("Restore a Backup…")
    latest = gm.find("Backups").lines[0]
    assert latest.cells[2] == "1 character, 1 journal entry. Last: Write in the journal"
    gm.click("Restore")
    gm.activate(gm.window)
    assert gm.campaign.all(Character) == [explorer]
    assert gm.journal == ["We landed."]

    gm.use_real_dice()
    gm.fill("Dice or a note", "2d6")
    gm.throw("3 4")
    gm.restart()
    assert gm.journal == ["We landed.", "2D6 = 7"]
    gm.undo()
    gm.undo()
    assert gm.journal == []
    assert campaigns.faults(path) == []
    kept = recovery.backups_of(path)[0].path.parent.glob("*damaged.tableside")
    assert [file.read_bytes() for file in kept] == [ruined]
