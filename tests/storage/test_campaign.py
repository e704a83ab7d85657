import json
import os

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.listing import matching
from arpdesk.systems import system
from tests.support import make


def saved(campaign, *characters):
    campaign.add("add", characters)
    campaign.save()
    return characters[0]


def rename(campaign, id, name):
    campaign.edit("rename", id, lambda character: setattr(character, "name", name))


def character_files(campaign):
    return sorted((campaign.folder / "characters").glob("*.json"))


def names(campaign):
    return sorted(row.name for row in campaign.roster())


def test_any_name_works(campaign):
    awkward = ["A/B", "CON", "..", "x" * 300, "bob", "BOB", "Ёжик", "龍" * 300, 'a\\b:*?"<>|\0']
    saved(campaign, *map(make, awkward))
    assert names(Campaign()) == sorted(awkward)
    assert len({path.name.casefold() for path in character_files(campaign)}) == len(awkward)


def test_undo_and_redo_reach_the_disk(campaign):
    hero = saved(campaign, make("One"))
    rename(campaign, hero.id, "Two")
    for step, expected in (
        (campaign.undo, ["One"]),
        (campaign.undo, []),
        (campaign.redo, ["One"]),
        (campaign.redo, ["Two"]),
    ):
        step()
        campaign.save()
        assert names(Campaign()) == expected


def test_an_invalid_edit_changes_nothing(campaign):
    hero = saved(campaign, make())
    with pytest.raises(Refusal, match="level"):
        campaign.edit("level", hero.id, lambda character: setattr(character, "level", 0))
    assert (campaign.character(hero.id).level, campaign.is_saved) == (1, True)


def test_copies_share_nothing(campaign):
    hero = saved(campaign, make(armor="light"))
    copy = campaign.duplicate(hero.id)
    campaign.edit("wear", copy.id, lambda character: setattr(character.gear[0], "wear", 3))
    assert campaign.character(hero.id).gear[0].wear == 0


def test_the_trash_outlasts_a_restart(campaign):
    hero = saved(campaign, make())
    campaign.set_trashed(hero.id, True)
    campaign.save()
    reopened = Campaign()
    assert names(reopened) == []
    reopened.set_trashed(hero.id, False)
    assert reopened.character(hero.id) == hero


@pytest.mark.parametrize("surviving_renames", [0, 1])
def test_a_crash_at_any_point_of_a_save_leaves_the_previous_one(
    campaign, monkeypatch, surviving_renames
):
    hero = saved(campaign, make("One"))
    rename(campaign, hero.id, "Two")
    renames, replace = iter(range(surviving_renames)), os.replace

    def crash(*paths):
        if next(renames, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", crash)
        campaign.save()
    assert (names(Campaign()), Campaign().faults) == (["One"], [])


def test_a_damaged_file_is_named_kept_and_its_backup_offered(campaign):
    hero = saved(campaign, make("Aaa"), make("Zzz"))
    rename(campaign, hero.id, "Newer")
    campaign.save()
    path = character_files(campaign)[0]
    path.write_bytes(damaged := path.read_bytes()[:200])

    reopened = Campaign()
    [fault] = reopened.faults
    assert (names(reopened), path.read_bytes()) == (["Zzz"], damaged)
    assert path.name in fault.message
    fault.restore()
    reopened.refresh()
    assert (names(reopened), reopened.faults) == (["Aaa", "Zzz"], [])
    assert damaged in [kept.read_bytes() for kept in path.parent.glob("backups/*/*")]


def test_a_damaged_campaign_file_is_never_overwritten(campaign):
    saved(campaign, make())
    (path := campaign.folder / "campaign.json").write_text("{")
    reopened, game = Campaign(), system("arpijia")
    with pytest.raises(Refusal, match=r"campaign\.json"):
        reopened.change("options", reopened.with_options(game, game.options(block_roll=True)))
    reopened.save()
    assert (names(reopened), path.read_text()) == (["Terron"], "{")


@pytest.mark.parametrize("index", ["", "[]", '{"0.1.0": [[1]]}', '{"0.1.0": 3}'])
def test_the_index_is_disposable(campaign, index):
    saved(campaign, make())
    (campaign.folder / "index.json").write_text(index)
    assert names(Campaign()) == ["Terron"]


def test_a_warm_index_lists_without_reading_any_character(campaign, monkeypatch):
    saved(campaign, make())
    monkeypatch.delattr(character_file, "decode")
    assert names(Campaign()) == ["Terron"]


def test_options_reach_every_character_in_one_step(campaign):
    saved(campaign, make("A"), make("B"))
    game = system("arpijia")
    campaign.change("options", campaign.with_options(game, game.options(armor_rules="advanced")))
    campaign.save()
    stored = [json.loads(path.read_bytes())["options"] for path in character_files(campaign)]
    assert [options["armor_rules"] for options in stored] == ["advanced"] * 2
    campaign.undo()
    assert campaign.find("a").options.armor_rules == campaign.options(game).armor_rules == "basic"


@pytest.mark.parametrize("query", ["ZOE", "battle dwarf", "plate", "ambush", "anvil", "axe"])
def test_search_finds_more_than_names(campaign, query):
    fields = {"lineage": "Dwarf", "class_": "Battle Breaker", "head": "heavy", "tags": "Ambush"}
    saved(campaign, make("Zoë", notes="Owes an ánvil", weapons="Hand axe", **fields), make("Other"))
    assert [row.name for row in matching(campaign.roster(), query)] == ["Zoë"]
