"""What a released arpdesk has stored opens whole, and what a later one stores is left alone."""

import re
from pathlib import Path

import pytest

from arpdesk.storage import archive, character_file, settings
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.content import pack_file
from arpdesk.storage.fights import encounter_file
from arpdesk.systems import installed

FOLDERS = {id: Path(__file__).parent / id.replace("-", "_") for id in installed()}
FROZEN = [(id, path) for id, folder in FOLDERS.items() for path in folder.glob("campaign-*.zip")]


@pytest.fixture(params=FROZEN, ids=lambda each: f"{each[0]}-{each[1].stem}")
def frozen(request):
    id, path = request.param
    return id, archive.restore(path)


def stored(folder):
    return [folder / "campaign.json", *folder.glob("*/*.json"), *folder.glob("*/*.toml")]


def is_within(old, new):
    """Whether everything that was stored is still there. More may have been added."""
    if isinstance(old, dict):
        return all(
            key in new and is_within(value, new[key])
            for key, value in old.items()
            if key != "version"
        )
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_every_game_has_a_frozen_campaign():
    assert {id for id, _ in FROZEN} == set(installed())


def test_a_frozen_campaign_opens_whole(frozen):
    id, folder = frozen
    campaign = Campaign(folder)
    assert (campaign.faults, campaign.settings.name) == ([], "Frozen")
    assert False not in campaign.settings.options[id].values()
    assert len(campaign.roster()) == len(list(folder.glob("characters/*.json"))) > 1
    for character in map(campaign.character, campaign.listings):
        old = character_file.FORMAT.decode(campaign.path(character.id).read_bytes())
        assert is_within(old, character_file.as_data(character))
        assert character_file.decode(character_file.encode(character)) == character
        assert (character.gm_notes, campaign.sheet(character).problems) == ("Zoë's spy", [])
    [pack] = campaign.packs.texts.values()
    assert set(re.findall(r"frozen-[\w-]+", pack)) <= campaign.game(id).library.keys()


def test_a_frozen_fight_reopens_on_its_question_with_all_its_undo(frozen):
    encounters = Campaign(frozen[1]).encounters
    encounter = encounters.open(encounters.listed()[0].id)
    assert encounter.state.open and encounter.position >= 60
    while encounter.position:
        assert not encounter.notice and tuple(encounter.state.answers) == encounter.step.answers
        encounter.undo()


def test_files_of_a_newer_arpdesk_are_named_and_untouched(frozen):
    paths = stored(frozen[1])
    for path in paths:
        path.write_bytes(
            re.sub(rb'(version"?(:| =) ?)\d+', rb"\g<1>99", path.read_bytes(), count=1)
        )
    before = [path.read_bytes() for path in paths]
    (campaign := Campaign(frozen[1])).save()
    faults = [*campaign.faults, *campaign.encounters.faults]
    assert {f.path for f in faults if "newer arpdesk" in f.message} == set(paths)
    assert [path.read_bytes() for path in paths] == before


def test_each_format_has_a_place_for_migrations(frozen, monkeypatch):
    def rename(data):
        return data | {"name": "Migrated"}

    for module in (settings, character_file, encounter_file, pack_file):
        migrations = [*module.FORMAT.migrations, rename]
        monkeypatch.setattr(module, "FORMAT", module.FORMAT._replace(migrations=migrations))
    monkeypatch.setattr(pack_file, "parse", pack_file.parse.__wrapped__)
    campaign = Campaign(frozen[1])
    [pack] = campaign.packs.texts.values()
    names = {each.name for each in (campaign.settings, *campaign.roster())}
    names |= {campaign.encounters.listed()[0].name, pack_file.parse(pack).header["name"]}
    assert names == {"Migrated"}
