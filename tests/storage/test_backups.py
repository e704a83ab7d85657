import json
import os
import time

import pytest

from arpdesk.storage import versions
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import backups
from tests.support import make

MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.fixture
def save_aged(campaign):
    """Saves the hero under a name, as if so many seconds ago."""
    campaign.add("add", [make("First", id="hero")])

    def save(name, age=0):
        campaign.edit("rename", "hero", lambda hero: setattr(hero, "name", name))
        campaign.save()
        os.utime(campaign.path("hero"), (then := time.time() - age, then))
        campaign.refresh()

    return save


def earlier(campaign):
    return [each.character.name for each in versions.earlier(campaign, campaign.character("hero"))]


def test_an_evenings_saves_do_not_push_out_last_weeks(campaign, save_aged):
    old = {
        "Last year": 400 * DAY,
        "Last month": 35 * DAY,
        "Last week": 7 * DAY,
        "Morning": 12 * HOUR,
    }
    for name, age in old.items():
        save_aged(name, age)
    for n in range(120):  # every two minutes for four hours
        save_aged(f"Evening {n}", (119 - n) * 2 * MINUTE)
    kept = earlier(campaign)
    assert kept[-4:] == list(reversed(old))
    assert kept[:3] == ["Evening 118", "Evening 117", "Evening 116"]
    # Five in the last ten minutes, then twelve spans of ten minutes and three of an hour at most.
    assert len(kept) <= 4 + 5 + 12 + 3


def test_the_previous_save_is_kept_even_after_one_from_a_fast_clock(campaign, save_aged):
    save_aged("From the future", -DAY)
    for name in ("One", "Two", "Three"):
        save_aged(name)
    assert earlier(campaign)[0] == "Two"


def test_the_newest_sound_backup_is_offered(campaign, save_aged):
    for name, age in (("Sound", 2 * DAY), ("Spoilt", HOUR), ("Latest", 0)):
        save_aged(name, age)
    for path in (campaign.path("hero"), backups.of(campaign.path("hero"))[0].path):
        path.write_text("{")
    [fault] = Campaign().faults
    fault.restore()
    assert Campaign().character("hero").name == "Sound"


def test_a_newer_file_is_refused_untouched_and_no_backup_is_offered(campaign, save_aged):
    save_aged("One", HOUR)
    save_aged("Two")
    path = campaign.path("hero")
    path.write_text(newer := json.dumps(json.loads(path.read_bytes()) | {"version": 99}))
    (reopened := Campaign()).add("add", [make(id="hero")])
    reopened.save()
    [fault] = reopened.faults
    assert ("newer arpdesk" in fault.message, fault.backup, path.read_text()) == (True, None, newer)


def test_an_emptied_trash_is_still_among_the_backups(campaign, save_aged, cli):
    save_aged("Gone")
    path = campaign.path("hero")
    campaign.set_trashed("hero", True)
    campaign.empty_trash()
    campaign.save()
    assert not path.exists()
    cli("import", backups.of(path)[0].path)
    assert Campaign().character("hero").name == "Gone"
