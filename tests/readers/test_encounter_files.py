import json
from contextlib import suppress
from functools import cache
from random import Random

from arpdesk import systems
from arpdesk.core.errors import Refusal, about
from arpdesk.engine.commands import Join, Start
from arpdesk.engine.encounter import Encounter
from arpdesk.storage.fights import encounter_file
from tests.readers.mangling import mangle, seeded
from tests.readers.using import examples, fight_on, or_refused
from tests.storage.test_encounter_history import frozen_fight
from tests.table import random_step


@cache
def saved(id, steps):
    game, chance = systems.system(id), Random(steps)
    encounter = Encounter(game, "Ambush", game.options(), seed="1")
    encounter.do("join", Join([encounter.add_source(examples(id)[n]) for n in (0, 1, -1)]))
    encounter.do("start", Start())
    for _ in range(steps):
        with suppress(Refusal):
            random_step(chance, encounter)
    return encounter_file.Writer(encounter).encode()


def opened(path):
    with about(path.name):
        return encounter_file.decode(path.read_bytes())


def played(path, chance):
    with or_refused(path):
        encounter = opened(path)
        for at in (*range(len(encounter.history)), chance.choice([0, *[encounter.position] * 3])):
            with suppress(Refusal):
                encounter.go_to(at)
        fight_on(encounter, chance)


@seeded(4)
def test_a_spoilt_version_1_encounter_is_played_on_or_refused(game, tmp_path, chance):
    data = json.loads(frozen_fight(game.id))
    latest = [data["timeline"][-1], data["fights"][-1], data["states"][-3:]]
    mangle(chance.choice([data, *latest]), chance)
    (path := tmp_path / "fight.json").write_text(json.dumps(data))
    played(path, chance)


@seeded(12)
def test_a_spoilt_encounter_is_played_on_or_refused(game, tmp_path, chance):
    data = json.loads(saved(game.id, chance.choice([0, 3, 10, 25, 40])))
    sources = data.pop("sources")  # these are character files
    latest = [data["steps"][-1], *(part for part in data["parts"] if isinstance(part, dict))]
    mangle(chance.choice([data, data["parts"], chance.choice(latest)]), chance)
    (path := tmp_path / "fight.json").write_text(json.dumps(data | {"sources": sources}))
    played(path, chance)
