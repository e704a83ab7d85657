"""Seeded fights in which everything is tried, in any order."""

import random
import re
from contextlib import suppress

import pytest

from arpdesk.core.errors import Refusal
from arpdesk.engine.commands import (
    ApplyTyped,
    Edit,
    EndTurn,
    Flee,
    Join,
    Reorder,
    Revive,
    SetStandingAnswer,
    Start,
    Use,
)
from arpdesk.engine.encounter import Encounter
from arpdesk.storage.fights import encounter_file
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.build import levels
from arpdesk.systems.arpijia.content.entries import Armor, Class, Lineage, Specialty, Weapon
from tests.support import edited, make
from tests.table import random_answer

STEPS = 120


def random_character(chance, number):
    def some(kind, count=1):
        return ",".join(entry.id for entry in chance.sample(SYSTEM.library.of(kind), count))

    def pick_everything(hero):
        for level in levels.open_picks(hero):
            levels.pick(hero, level, chance.choice(levels.class_level(hero, level).choose))

    build = {"lineage": some(Lineage), "class_": some(Class), "specialties": some(Specialty, 2)}
    gear = {"weapons": some(Weapon, 2), "armor": some(Armor, 5), "items": "Healing potion"}
    kind = "pc" if number % 2 else "npc"
    hero = make(f"Hero {number}", kind=kind, level=chance.randint(1, 20), **build, **gear)
    return edited(hero, pick_everything)


def random_step(chance, encounter):
    state, fight, luck = encounter.state, encounter.fight, chance.random()
    someone = chance.choice(fight.combatants)
    if state.offers and luck < 0.2:
        encounter.take(chance.choice(state.offers))
    elif luck > 0.9:
        commands = [
            ApplyTyped([someone.id], chance.choice(["-60 blade", "-40 soul", "+50"])),
            Edit(someone.id, {"ap": 20}, {"knocked-down": True}),
            Flee([someone.id], not someone.fled),
            Revive([someone.id]),
            Reorder(someone.id, chance.randrange(6)),
            Join([someone.source_key], copies=1),
            SetStandingAnswer([someone.id], "evade", "always"),
        ]
        encounter.do("by hand", chance.choice(commands))
    elif state.open:
        random_answer(chance, encounter)
    elif luck < 0.7 and (
        moves := [m for m in encounter.rules.actions(fight, fight.active) if not m.barred]
    ):
        move = chance.choice(moves)
        targets = chance.sample(fight.combatants, 2 if move.aim in ("enemies", "allies") else 1)
        how = {"targets": [f.id for f in targets], "boost": chance.randint(0, move.max_boost or 0)}
        encounter.do("use", Use(actor=fight.active_id, action=move.id, allowed_by_gm=True, **how))
    else:
        encounter.do("next", EndTurn())


def seen(encounter):
    waiting = encounter.state.open
    offers = [opening.offer for opening in encounter.state.offers]
    return (
        encounter.fight,
        encounter.log,
        offers,
        waiting and (waiting.key, waiting.question, waiting.program_roll),
    )


def played(seed):
    chance = random.Random(seed)
    switches = {name: chance.random() < 0.5 for name in SYSTEM.options.model_fields}
    options = SYSTEM.options(**switches | {"armor_rules": ["basic", "advanced"][seed % 2]})
    encounter = Encounter(SYSTEM, "Random", options, seed=str(seed))
    cast = [encounter.add_source(random_character(chance, number)) for number in range(5)]
    encounter.do("join", Join(cast))
    encounter.do("start", Start())
    states = {encounter.position: seen(encounter)}
    for _ in range(STEPS):
        with suppress(Refusal):
            random_step(chance, encounter)
        now = seen(encounter)
        assert states.setdefault(encounter.position, now) == now  # a refusal changes nothing
    return encounter, states


@pytest.mark.parametrize("seed", range(20))
def test_invariants_undo_and_resuming(seed):
    encounter, states = played(seed)
    assert len(states) > STEPS // 2
    for fight, *_ in states.values():
        assert len(set(fight.acted)) == len(fight.acted)
        for who in fight.combatants:  # or some rule has gone round `set_stats` or `set_conditions`
            assert who.current.stats is who.stats
            assert who.current.conditions == [active.condition for active in who.conditions]
        for combatant in fight.combatants:
            body, sheet = combatant.body, combatant.stats.sheet
            assert 0 <= combatant.ap <= sheet.pools["ap"].max
            assert 0 <= combatant.willpower <= sheet.pools["willpower"].max
            assert 0 <= body.health <= sheet.life.max
            assert (body.health > 0) == (body.life == "up")
            assert all(0 <= left <= sheet.pools[slot].max for slot, left in body.armor.items())

    for at in sorted(states, reverse=True):
        assert (encounter.position, seen(encounter)) == (at, states[at])
        encounter.undo()

    raw = encounter_file.Writer(encounter).encode()
    resumed = encounter_file.decode(raw)
    for at in sorted(states):
        resumed.redo()
        assert seen(resumed) == states[at]


@pytest.mark.parametrize("seed", range(10))
def test_damage_is_conserved_between_shielding_armor_and_health(seed, monkeypatch):
    from arpdesk.systems.arpijia.play.body import Body

    suffer, landings = Body.suffer, []

    def watched(body, harms, slots):
        def total():
            return body.shielding + sum(body.armor.values()) + body.health

        before, losses = total(), suffer(body, harms, slots)
        landings.append((sum(harm.amount for harm in harms), before - total(), body.health))
        return losses

    monkeypatch.setattr(Body, "suffer", watched)
    played(seed)
    assert landings
    for dealt, lost, health in landings:
        assert lost == dealt or (lost < dealt and health == 0)


@pytest.mark.parametrize("seed", range(5))
def test_every_roll_in_the_log_adds_up(seed):
    log = "\n".join(line.text for line in played(seed)[0].log).replace("−", "-")
    rolls = re.findall(r"d20 \((\d+)\)([^=]*)= (-?\d+)", log)
    assert rolls
    for natural, terms, total in rolls:
        bonuses = [int(sign + amount) for sign, amount in re.findall(r" ([-+]) (\d+)", terms)]
        assert int(natural) + sum(bonuses) == int(total)
