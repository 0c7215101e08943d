import json
import shutil
from pathlib import Path

import pytest

from app.actions import campaigns, exporting, importing, recovery
from app.core.entities import Character
from app.errors import DamagedFile
from app.exchange import document
from app.store import migrations
from app.systems.registry import GAMES

FROZEN = Path(__file__).parents[2] / "frozen"


@pytest.fixture
def path(tmp_path):
    campaigns.new_campaign(tmp_path / "Old.tableside", "mythic", sample=True)
    return tmp_path / "Old.tableside"


@pytest.fixture
def steps():
    """Whatever is appended is a later format, for one test."""
    count = len(migrations.STEPS)
    yield migrations.STEPS
    del migrations.STEPS[count:]


def rebuild_parties(file):
    (definition,) = file.execute("SELECT sql FROM sqlite_master WHERE name = 'party'").fetchone()
    file.execute(definition.replace("party", "party_new", 1))
    file.execute("INSERT INTO party_new SELECT * FROM party")
    file.execute("DROP TABLE party")
    file.execute("ALTER TABLE party_new RENAME TO party")


def contents(campaign, folder):
    exporting.export_campaign(campaign, folder / "now.json")
    return json.loads((folder / "now.json").read_bytes())


def test_an_upgrade_is_backed_up_keeps_children_and_clears_history(
    path, steps, tableside, tmp_path
):
    tableside("random", path)
    with campaigns.open_campaign(path) as campaign:
        before = contents(campaign, tmp_path)
    steps.append(rebuild_parties)
    old_bytes = path.read_bytes()
    assert (campaigns.faults(path), path.read_bytes()) == ([], old_bytes)
    with campaigns.open_campaign(path) as campaign:
        assert (contents(campaign, tmp_path), campaign.undo_name) == (before, None)
        assert campaign._database.pragma("user_version") == migrations.format_version()
    assert [each.occasion for each in recovery.backups_of(path)] == ["upgrade"]


@pytest.mark.parametrize("failing", ["SELECT nonsense", "DELETE FROM party"])
def test_a_failed_upgrade_is_rolled_back_even_past_an_alter(path, steps, failing):
    steps.append(lambda file: file.execute("ALTER TABLE note ADD COLUMN color"))
    steps.append(lambda file: file.execute(failing))
    before = path.read_bytes()
    with pytest.raises(DamagedFile, match="could not be upgraded"):
        campaigns.open_campaign(path)
    assert path.read_bytes() == before


def assert_holds(now, frozen):
    """A later version may add fields, but all that was there is as it was."""
    if isinstance(frozen, dict):
        for key, value in frozen.items():
            assert_holds(now[key], value)
    elif isinstance(frozen, list):
        for pair in zip(now, frozen, strict=True):
            assert_holds(*pair)
    else:
        assert now == frozen


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("version", range(1, migrations.format_version() + 1))
def test_each_frozen_version_opens_whole_with_the_same_totals(
    version, system, tmp_path, new_campaign
):
    export = FROZEN / f"v{version}" / f"{system}.json"
    frozen = json.loads(export.read_bytes())
    del frozen["version"]
    assert all(character["derived"] for character in frozen["characters"])
    copy = shutil.copy(export.with_suffix(".tableside"), tmp_path / "frozen.tableside")
    assert campaigns.faults(copy) == []
    with campaigns.open_campaign(copy) as campaign:
        assert campaign.all(Character)
        assert_holds(contents(campaign, tmp_path), frozen)
    fresh = new_campaign(system)
    fresh.run(importing.import_files, [export])
    assert_holds(contents(fresh, tmp_path), frozen)


def test_the_file_and_the_json_have_one_version():
    assert document.VERSION == len(document.UPGRADES) + 1 == migrations.format_version()
