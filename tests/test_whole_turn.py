"""Groups, and turns that a tactic plays in the GM's own fight."""

from functools import cache

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.engine import groups, log
from arpdesk.engine.commands import Flee, Hide, Join, Remove, SetStandingAnswer, Start, Tie
from arpdesk.forecast.simulation import Simulation, tactics_of
from arpdesk.forecast.whole_turn import PlayWholeTurn, TakeOver, yet_to_play
from arpdesk.storage.fights.encounter_file import Writer, decode
from tests.support import make
from tests.table import ScriptedFight

TACTICS = list(tactics_of(systems.system("arpijia")).kinds)


@cache
def hero(name, **fields):
    return make(name, **{"health": 5000, "evasion": 0} | fields)


def goblins(count=6, *heroes, **fields):
    """Goblin 1 has begun its turn. The heroes hold no AP, so they are asked nothing."""
    table = ScriptedFight(*heroes or [hero("Wren"), hero("Odile")])
    goblin = hero("Goblin", **{"kind": "npc", "health": 50, "evasion": 9} | fields)
    table.do(Join([table.encounter.add_source(goblin)], count))
    return table.start()


def play(table):
    encounter = table.encounter
    return table.do(PlayWholeTurn([c.id for c in yet_to_play(encounter.rules, encounter.fight)]))


def actions(table):
    """Return the ids of the actor and the targets of each action so far."""
    return [line.about for line in table.encounter.log if line.kind == "head"]


def names(table):
    return [groups.title(run) for run in groups.runs(table.encounter.fight)]


def test_neighbouring_namesakes_are_a_group_and_the_hidden_are_another():
    table = goblins()
    assert names(table) == ["Goblin ×6", "Wren", "Odile"]
    table.do(Hide([table["Goblin 5"].id, table["Goblin 6"].id], True))
    assert names(table) == ["Goblin ×4", "Goblin ×2", "Wren", "Odile"]
    assert play(table).active == "Goblin 5"


def test_tied_npcs_stay_together_in_later_rounds():
    table = goblins(2, hero("Wren", evasion=5), hero("Wolf", kind="npc"))
    assert names(table) == ["Goblin ×2", "Wren", "Wolf"]
    table.do(Tie([table[name].id for name in ("Goblin 1", "Goblin 2", "Wolf")], True))
    table.always("Wolf", "dice", "program").always("Wren", "dice", "program")
    play(table).end_turn()
    assert (table.encounter.fight.round, names(table)) == (2, ["Goblin 1 and 2 more", "Wren"])
    table.do(Tie([table["Wolf"].id], False))
    assert names(table) == ["Goblin ×2", "Wolf", "Wren"]
    with pytest.raises(Refusal, match="player's character"):
        table.do(Tie([table["Wolf"].id, table["Wren"].id], True))


@pytest.mark.parametrize("id", systems.installed())
def test_a_group_plays_through_restarts_as_one_step_in_every_game(id):
    game = systems.system(id)
    first, second, *_ = systems.examples(game, game.options())
    table = ScriptedFight(first.model_copy(update={"kind": "pc"}))
    foe = second.model_copy(update={"kind": "npc"})
    table.do(Join([table.encounter.add_source(foe)], 3, standing_answers={"dice": "ask"}))
    table.do(Tie(ids := ["c2", "c3", "c4"], True))
    table.do(Join([table[first.name].source_key], 3, standing_answers={"dice": "ask"}))
    table.do(Start())
    while table.encounter.state.open:
        table.encounter.roll()
    while table.encounter.fight.active_id not in ids:
        table.end_turn()
        while table.encounter.state.open:
            table.encounter.roll()
    before = table.encounter.fight.copy(), table.encounter.log
    pauses, encounter = 0, play(table).encounter
    while encounter.fight.tactic_plays:
        waiting, lines = encounter.state.open, encounter.log
        encounter = decode(Writer(encounter).encode())
        assert (encounter.state.open.key, encounter.log) == (waiting.key, lines)
        assert not encounter.notice
        if waiting.program_roll:
            encounter.answer([waiting.prompt.count])  # low dice, so that the fight goes on
        else:
            assert waiting.prompt.who.is_pc
            encounter.answer(waiting.question.values[-1])
        pauses += 1
    after = encounter.fight.copy(), encounter.log
    new = after[1][len(before[1]) :]
    assert pauses and {line.about[0] for line in new if line.kind == "head"} >= set(ids)
    assert encounter.fight.active.is_pc and encounter.undoable == "whole_turn"
    encounter.undo()
    assert (encounter.fight, encounter.log) == before
    encounter.redo()
    assert (encounter.fight, encounter.log) == after


@pytest.mark.parametrize("tactic", TACTICS)
def test_every_tactic_goes_for_its_taunter_and_never_for_the_hidden(tactic):
    table = goblins(6, hero("Wren"), hero("Odile", health=900), hero("Brakka", abilities="Taunt"))
    everyone = [f"Goblin {n}" for n in range(1, 7)]
    for name in everyone:
        table.always(name, "tactic", tactic)
    table.use("Taunt", at=everyone[:3], by="Brakka", allowed_by_gm=True)
    table.do(Hide([table["Odile"].id], True))
    aimed = actions(play(table))[1:]
    taunted = {table[name].id for name in everyone[:3]}
    assert {target for actor, target in aimed if actor in taunted} == {table["Brakka"].id}
    assert len({actor for actor, _ in aimed}) == 6
    assert table["Odile"].id not in {target for _, target in aimed}


def waiting_for_wren(tactic="careful"):
    table = goblins(3, hero("Wren")).set("Wren", ap=5).set("Goblin 1", ap=10)
    return play(table.always("Goblin 1", "tactic", tactic))


@pytest.mark.parametrize("tactic", TACTICS)
def test_the_gm_takes_over_after_the_waiting_action(tactic):
    table = waiting_for_wren(tactic)
    assert table.asked == "Wren: evade"
    so_far = actions(table)
    table.do(TakeOver(), 0)
    assert (table.asked, table.active, actions(table)) == (None, "Goblin 1", so_far)
    assert table["Wren"].body.health < 5000


def test_undo_takes_back_one_answer_while_the_turn_waits():
    table = waiting_for_wren().answer(1)
    assert table.asked == "Wren: evasion_roll"
    table.encounter.undo()
    assert (table.asked, table["Wren"].ap) == ("Wren: evade", 5)


def test_a_standing_answer_replaces_the_question():
    table = waiting_for_wren().always("Wren", "evade", "never")
    assert (table.asked, table["Wren"].ap) == ("Wren: ap_roll", 5)


def test_a_players_reroll_stays_on_offer_while_the_others_play():
    table = goblins(3, hero("Wren", willpower=3), willpower=3).set("Wren", ap=1)
    play(table).answer(1, 1)  # an Evasion Roll of 1 takes her last AP
    assert table.asked == "Wren: ap_roll"
    (reroll,) = (each for each in table.encounter.state.offers if each.offer.is_reroll)
    table.encounter.take(reroll)
    assert (table.asked, table["Wren"].willpower) == ("Wren: evasion_roll_reroll", 2)


@pytest.mark.parametrize("leave", [lambda ids: Flee(ids, True), Remove])
def test_the_rest_go_on_if_the_gm_takes_the_actor_away(leave):
    table = waiting_for_wren()
    table.do(leave([table["Goblin 1"].id])).always("Wren", "evade", "never")
    assert table.active == "Wren"
    assert {"c3", "c4"} <= {about[0] for about in actions(table)}


def test_it_stops_when_no_foe_stands():
    table = play(goblins(6, hero("Wren", health=1)))
    assert table.encounter.log[-2].text == f"{table.active} has no foe left standing."
    assert table.encounter.log[-1].text == "In all: Wren's Health 1 → 0"
    assert len(table.encounter.fight.acted) < 6
    with pytest.raises(Refusal, match="no foe left standing"):
        play(table)


def test_the_players_read_nothing_of_a_hidden_group_or_of_its_tactic():
    table = goblins()
    table.do(Hide(ids := [table[f"Goblin {n}"].id for n in range(1, 7)], True))
    table.do(SetStandingAnswer(ids, "hiding", "stays"))
    encounter = play(table).encounter
    told = " ".join(line.text for line in log.public(encounter.log, encounter.fight))
    assert "Something unseen hits" in told and "Goblin" not in told and "In all" not in told


def test_a_hidden_group_comes_out_one_by_one_as_it_attacks():
    table = goblins(3)
    table.do(Hide([table[f"Goblin {n}"].id for n in (1, 2, 3)], True))
    encounter = play(table).encounter
    told = [line.text for line in log.public(encounter.log, encounter.fight)]
    assert [text for text in told if "hiding" in text] == [
        f"Goblin {n} comes out of hiding" for n in (1, 2, 3)
    ]


def test_a_forecast_starts_from_a_turn_that_waits():
    result = Simulation.of(waiting_for_wren().encounter).run(1, range(2))
    assert result.fights == 2
