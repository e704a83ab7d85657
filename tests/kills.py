"""Kill arpdesk in mid-save, again and again: python -m tests.kills [NUMBER]

After each kill the campaign must open, and be wholly as it was before a change or wholly as after.
"""

import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from arpdesk.storage import character_file, importing
from arpdesk.storage.campaign import SETTINGS, Campaign
from arpdesk.storage.fights import ending
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.settings import Settings

IDS = ["a", "b", "c", "d"]


def signed(character, number):
    return character.model_copy(update={"notes": str(number)})


def save(campaign, number):
    campaign.add("edit", [signed(campaign.character("a"), number)])


def bulk_edit(campaign, number):
    edited = {id: signed(campaign.character(id), number) for id in IDS}
    campaign.change("edit", {SETTINGS: Settings(name=str(number)), **edited})


def import_(campaign, number):
    """Updates the four, and puts two new characters in the place of the last two."""
    sent = [signed(character_file.read_json(campaign.path(id)), number) for id in IDS]
    sent += [sent[0].model_copy(update={"id": f"guest-{number}-{n}"}) for n in range(2)]
    with campaign.saver.together():
        campaign.change("remove", {id: None for id in campaign.listings if id not in IDS})
        importing.apply(campaign, importing.plan(campaign, sent))


def end_a_fight(campaign, number):
    setup = EncounterSetup(campaign)
    fight = setup.new(campaign.game("arpijia"), str(number))
    fight.id = f"fight-{number}"
    setup.join(fight, map(campaign.character, "bc"))
    settled = Aftermath(campaign, fight).settle()
    after = {id: signed(each, number) for id, each in settled.after.items()}
    with campaign.saver.together():
        for old in list(campaign.encounters.summaries):
            campaign.encounters.put(old, None)
        ending.end(campaign, fight, settled.outcome(), after)


# Each job, with the parts of the campaign into which it writes its number.
JOBS = {
    save: ["a"],
    bulk_edit: [*IDS, "campaign"],
    import_: [*IDS, "guests"],
    end_a_fight: ["b", "c", "fight"],
}


def numbers(folder):
    """Return the number that each part of the campaign holds. Every file must open."""
    campaign = Campaign(folder)
    [fight] = campaign.encounters.listed()
    guests = [campaign.character(id).notes for id in campaign.listings if id not in IDS]
    assert (campaign.faults, campaign.saver.take_warnings()) == ([], [])
    assert len(guests) == 2 and len(set(guests)) == 1, guests
    assert not list(folder.glob(".change-*"))
    held = {id: campaign.character(id).notes for id in IDS}
    held |= {"campaign": campaign.settings.name, "guests": guests[0]}
    held |= {"fight": campaign.encounters.open(fight.id).name}
    return {part: int(number) for part, number in held.items()}


def work(folder, job, first, pipe):
    campaign = Campaign(folder)
    for number in count(first):
        job(campaign, number)
        if number == first:
            pipe.send("saving")
        campaign.save()
        pipe.send(number)


def kill_at_work(folder, job, first, wait):
    """Return the number of the last change whose save was finished, if there was one."""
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


def kill_again_and_again(folder, kills):
    """Return how many kills left a change staged (".tmp"), and how many recorded (".json")."""
    campaign = Campaign(folder)
    blank = campaign.game("arpijia").new("Hero")
    campaign.add("add", [blank.model_copy(update={"id": id}) for id in IDS])
    for job in JOBS:
        job(campaign, 0)
        campaign.save()
    before, left, random = numbers(folder), Counter(), Random(7)
    for kill in range(kills):
        job, first = list(JOBS)[kill % len(JOBS)], max(before.values()) + 1
        finished = kill_at_work(folder, job, first, random.uniform(0, 0.04))
        left.update(path.suffix for path in folder.glob(".change-*"))
        possible = [finished, finished + 1] if finished else [first]
        wholes = [before | dict.fromkeys(JOBS[job], number) for number in possible]
        after = numbers(folder)
        assert after in wholes or (not finished and after == before), (kill, job, before, after)
        before = after
    return left


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as folder:
        left = kill_again_and_again(Path(folder), kills)
    print(f"After each of {kills} kills, the campaign was wholly before a change or wholly after.")
    print(f"The next start dropped {left['.tmp']} changes, and finished {left['.json']}.")
