"""A second arpdesk, or a sync program, writes to the campaign that is open."""

import multiprocessing
import shutil

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.disk import transaction
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.settings import Settings
from tests.support import make


@pytest.fixture
def campaign(campaign):
    campaign.add("add", [make("One", id="hero")])
    campaign.save()
    return campaign


def rename(campaign, name, run=None):
    campaign.edit("rename", "hero", lambda hero: setattr(hero, "name", name), run)
    return campaign


def names(campaign):
    return sorted(row.name for row in campaign.roster())


def test_a_sync_conflict_shows_both_files_and_says_so(campaign):
    path = campaign.path("hero")
    shutil.copy(path, copy := path.with_stem(path.stem + " (conflicted copy)"))
    campaign.refresh()
    [warning] = campaign.saver.take_warnings()
    assert copy.name in warning and names(campaign) == ["One", "One (other version)"]
    assert campaign.find("One").id == "hero" != campaign.find("One (other version)").id


def test_undo_refuses_to_take_back_the_others_edit(campaign):
    rename(Campaign(), "Theirs").save()
    with pytest.raises(Refusal, match=campaign.path("hero").name):
        campaign.undo()
    assert campaign.character("hero").name == "Theirs"


def test_edits_from_two_sides_at_once_are_both_kept_and_told_of_once(campaign):
    rename(campaign, "Ours")
    rename(Campaign(), "Theirs").save()
    campaign.save()
    campaign.refresh()
    assert names(campaign) == names(Campaign()) == ["Ours", "Theirs (other version)"]
    assert len(campaign.saver.take_warnings()) == 1


def test_an_edit_over_a_change_that_was_not_yet_shown_is_told_of(campaign):
    rename(campaign, "Ou", run="typing").save()
    rename(Campaign(), "Theirs").save()
    rename(campaign, "Ours", run="typing")
    assert "Undo returns to its version" in campaign.saver.take_warnings()[0]
    campaign.undo()
    assert names(campaign) == ["Theirs"]


def test_an_edit_after_the_change_was_shown_needs_no_warning(campaign):
    rename(Campaign(), "Theirs").save()
    campaign.refresh()
    rename(campaign, "Ours").save()
    assert (names(Campaign()), campaign.saver.take_warnings()) == (["Ours"], [])


def test_emptying_the_trash_spares_what_the_other_has_just_changed(campaign):
    campaign.set_trashed("hero", True)
    campaign.empty_trash()
    rename(Campaign(), "Theirs").save()
    campaign.save()
    assert names(Campaign()) == ["Theirs"]


def test_the_campaigns_own_file_keeps_both_sides(campaign, cli):
    cli("campaign", "rename", "Theirs")
    campaign.change("rename", {SETTINGS: Settings(name="Ours")})
    campaign.save()
    [other] = campaign.folder.glob("campaign-conflict-*.json")
    assert (Campaign().settings.name, Settings.decode(other.read_bytes()).name) == (
        "Ours",
        "Theirs",
    )
    assert other.name in campaign.saver.take_warnings()[0]


def call(encounters, encounter, name):
    encounter.name = name
    encounters.touch(encounter)
    encounters.saver.save()


@pytest.mark.parametrize("scans", [False, True])
def test_an_encounter_that_both_have_changed_is_kept_twice(campaign, scans):
    ours = campaign.encounters
    call(ours, encounter := EncounterSetup(campaign).new(campaign.game("arpijia")), "One")
    call(theirs := Campaign().encounters, theirs.open(encounter.id), "Theirs")
    if scans:  # while a dialog still holds the old one
        ours.scan()
        assert ours.open(encounter.id).name == "Theirs"
    call(ours, encounter, "Ours")
    assert [c.name for c in Campaign().encounters.listed()] == ["Ours", "Theirs (other version)"]
    assert campaign.saver.take_warnings()


def race(path, name, start):
    start.wait()
    for n in range(40):
        with transaction.locked(path.parent):
            change = transaction.Transaction(path.parent, on_conflict=lambda *_: None)
            change.stage(path, f"{name} {n}".encode(), expected=None)
            change.commit()


def test_two_processes_that_race_for_one_file_lose_no_save(tmp_path):
    context, path = multiprocessing.get_context("spawn"), tmp_path / "raced" / "file.json"
    start = context.Barrier(2)
    racers = [context.Process(target=race, args=(path, name, start)) for name in "ab"]
    for step in ("start", "join"):
        for racer in racers:
            getattr(racer, step)()
    held = sorted(each.read_text() for each in path.parent.glob("*.json"))
    assert held == sorted(f"{name} {n}" for name in "ab" for n in range(40))
