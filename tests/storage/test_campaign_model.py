"""Random edits, undo, outside changes and restarts, checked against a few dictionaries."""

import os
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from arpdesk.core.errors import Refusal
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.systems import system

IDS = "abc"
one_id = st.sampled_from(IDS)


def hero(id, name):
    return name and system("arpijia").new(name).model_copy(update={"id": id})


class CampaignModel(RuleBasedStateMachine):
    """Each version of a character has a name of its own. A name of None is no character."""

    def __init__(self):
        super().__init__()
        self.scratch, self.numbers = tempfile.TemporaryDirectory(), count()
        self.folder = Path(self.scratch.name)
        self.campaign = Campaign(self.folder)
        self.disk = dict.fromkeys(IDS)
        self.unsaved = {}
        self.done, self.undone = [], []  # each step is a pair: the names before it, and after
        self.contested = set()  # changed outside while we had an unsaved edit

    def teardown(self):
        self.scratch.cleanup()

    @property
    def names(self):
        return self.disk | self.unsaved

    def new_name(self):
        return f"Version {next(self.numbers)}"

    def change(self, after):
        before = {id: self.names[id] for id in after}
        self.campaign.change("edit", {id: hero(id, name) for id, name in after.items()})
        if before != after:
            self.unsaved |= after
            self.done.append((before, after))
            self.undone.clear()

    @rule(ids=st.sets(one_id, min_size=1))
    def edit(self, ids):
        self.change({id: self.new_name() for id in sorted(ids)})

    @rule(id=one_id)
    def delete(self, id):
        self.change({id: None})

    def travel(self, go, source, target, expected, result):
        if any(self.names[id] != name for id, name in expected.items()):
            with pytest.raises(Refusal, match="Another program"):
                go()
        else:
            go()
            self.unsaved |= result
            target.append(source.pop())

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        before, after = self.done[-1]
        self.travel(self.campaign.undo, self.done, self.undone, after, before)

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        before, after = self.undone[-1]
        self.travel(self.campaign.redo, self.undone, self.done, before, after)

    @rule()
    def save(self):
        self.campaign.save()
        # The other side's version of a contested file is kept beside ours.
        kept = list(self.folder.glob("characters/*-conflict-*"))
        theirs = {self.disk[id] for id in self.contested} - {None}
        assert {character_file.read_json(path).name for path in kept} == theirs
        for path in kept:
            path.unlink()
        self.disk, self.unsaved, self.contested = self.names, {}, set()

    @rule(id=one_id, removes=st.booleans(), by_arpdesk=st.booleans())
    def change_outside(self, id, removes, by_arpdesk):
        if self.disk[id]:
            other, name = Campaign(self.folder), None if removes else self.new_name()
            if by_arpdesk:
                other.change("edit", {id: hero(id, name)})
                other.save()
            elif removes:
                other.path(id).unlink()
            else:
                other.path(id).write_bytes(character_file.encode(hero(id, name)))
            self.disk[id] = name
            self.contested |= {id} & self.unsaved.keys()

    @rule(id=one_id)
    def half_write_for_a_moment(self, id):
        if path := Campaign(self.folder).path(id):
            whole = path.read_bytes()
            path.write_bytes(whole[:50])
            self.campaign.refresh()
            path.write_bytes(whole)
            self.campaign.refresh()

    @rule()
    def touch_every_file(self):
        for path in self.folder.glob("characters/*.json"):
            os.utime(path, (time := 10**9 + next(self.numbers), time))

    @rule()
    def look(self):
        self.campaign.refresh()
        listed = {id: row.name for id, row in self.campaign.listings.items()}
        assert listed == {id: name for id, name in self.names.items() if name}
        assert {id: getattr(self.campaign.get(id), "name", None) for id in IDS} == self.names
        assert self.campaign.faults == []

    @rule()
    def crash_and_restart(self):
        self.campaign = Campaign(self.folder)
        self.unsaved, self.done, self.undone, self.contested = {}, [], [], set()

    @invariant()
    def the_disk_holds_what_was_saved(self):
        paths = self.folder.glob("characters/*.json")
        held = sorted((c.id, c.name) for c in map(character_file.read_json, paths))
        assert held == [(id, name) for id, name in self.disk.items() if name]

    @invariant()
    def the_history_is_as_long_as_the_models(self):
        history = self.campaign.history
        assert (len(history.done), len(history.undone)) == (len(self.done), len(self.undone))
        assert self.campaign.is_saved == (not self.unsaved)


TestCampaignModel = CampaignModel.TestCase
TestCampaignModel.settings = settings(max_examples=40, stateful_step_count=40)
