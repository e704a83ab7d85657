import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from arpdesk.storage import character_file, importing
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.fights.encounters import Encounters
from arpdesk.storage.settings import Settings

KILLS = 200
IDS = ["a", "b", "c", "d"]
WRITES = {"save": ["a", "campaign", "encounter"], "bulk edit": IDS, "import": IDS}


def work(folder, job, first, pipe):
    """Each round writes its number into everything that it saves, then reports it."""
    campaign = Campaign(folder)
    ids, encounters = sorted(campaign.listings), Encounters(campaign)
    encounter = encounters.open(encounters.covers[0].id)
    for number in count(first):

        def sign(character, number=number):
            character.notes = str(number)

        if job == "save":
            campaign.edit("edit", ids[0], sign)
            campaign.change("rename", {SETTINGS: Settings(name=str(number))})
            encounter.name = str(number)
            encounters.touch(encounter)
        elif job == "bulk edit":
            campaign.edit_all("edit", ids, sign)
        else:
            sent = [character_file.read_json(campaign.path(id)) for id in ids]
            for character in sent:
                sign(character)
            importing.carry_out(campaign, importing.plan(campaign, sent))
        if number == first:
            pipe.send("saving")
        campaign.save()
        encounters.save()
        pipe.send(number)


def numbers(folder):
    """The round in which each file was last saved. All of them must open."""
    campaign = Campaign(folder)
    encounters = Encounters(campaign)
    [cover] = encounters.covers
    assert (sorted(campaign.listings), campaign.faults, encounters.faults) == (IDS, [], [])
    held = {id: campaign.character(id).notes for id in IDS}
    held |= {"campaign": campaign.settings.name, "encounter": encounters.open(cover.id).name}
    return {name: int(number) for name, number in held.items()}


def kill_at_work(folder, job, first, wait):
    """Returns the last round whose save was finished, if there was one."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    (process := context.Process(target=work, args=(folder, job, first, theirs))).start()
    theirs.close()
    assert ours.recv() == "saving"
    time.sleep(wait)
    assert process.is_alive()
    process.kill()
    process.join()
    finished = None
    with suppress(EOFError):
        while True:
            finished = ours.recv()
    return finished


def kill_again_and_again():
    """Returns how many kills left a round half saved."""
    campaign = Campaign()
    game, encounters = campaign.game("arpijia"), Encounters(campaign)
    campaign.add("add", [game.new(id).model_copy(update={"id": id, "notes": "0"}) for id in IDS])
    campaign.change("rename", {SETTINGS: Settings(name="0")})
    campaign.save()
    encounters.touch(encounters.new(game, "0"))
    encounters.save()
    before, torn, random = numbers(campaign.folder), 0, Random(7)
    for kill in range(KILLS):
        job, first = list(WRITES)[kill % 3], max(before.values()) + 1
        finished = kill_at_work(campaign.folder, job, first, random.uniform(0, 0.03))
        for name, number in (after := numbers(campaign.folder)).items():
            saves = {finished, finished + 1} if finished else {before[name], first}
            assert number in (saves if name in WRITES[job] else {before[name]}), (kill, name)
        torn += len({after[name] for name in WRITES[job]}) > 1
        before = after
    return torn


@pytest.mark.skipif(not hasattr(os, "fork"), reason="200 fresh starts would take minutes")
def test_killed_at_any_moment_everything_opens_as_its_last_or_previous_save():
    # From a process of its own: this one has Qt's threads, and is not safe to fork.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as killer:
        assert killer.submit(kill_again_and_again).result(), "no kill landed within a save"
