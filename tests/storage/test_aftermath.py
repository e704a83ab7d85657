"""The end of a fight: fates, spoils, awards, rest and journals, as one step."""

import pytest

from arpdesk import systems
from arpdesk.core.errors import Refusal
from arpdesk.core.roster.treasure import Treasure, TreasurePile
from arpdesk.core.roster.upkeep_rules import Reward, upkeep_of
from arpdesk.engine import groups, log
from arpdesk.engine.commands import AddNote, ApplyTyped, Edit, EndTurn, Hide, Revive, SetTreasure
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import stat_edits
from arpdesk.storage.fights.aftermath import Aftermath, reopen
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.fights.spoils import SOLD
from arpdesk.systems import sheet_of
from tests.support import make


def start(campaign, sheets, copies=()):
    campaign.add("add", sheets)
    setup = EncounterSetup(campaign)
    setup.join(fight := setup.new(campaign.game(sheets[0].system), "zqplot"), sheets)
    if copies:
        setup.join(fight, copies, 1, "foes")
    campaign.fights.step(fight, setup.start)
    while fight.state.open:
        campaign.fights.step(fight, type(fight).roll)
    return fight


def do(campaign, fight, command):
    campaign.fights.step(fight, lambda encounter: encounter.do("a step", command))


def owned(character):
    return {character.content[id].name: count for id, count in character.counts().items()}


def lot(aftermath, name):
    return next(id for id, each in aftermath.lots().items() if each.name == name)


@pytest.fixture
def fight(campaign):
    """Ann (c1) is hurt, and Bo (c2) is well. Maur (c3, with a sheet) and two goblins are out."""
    ann, bo = make("Ann", id="a", head="medium", money=10), make("Bo", id="b", willpower=1, money=0)
    maur = make("Maur", id="m", kind="npc", items="Healing potion", money=7)
    goblin = make("Goblin", kind="npc", weapons="Dagger", money=2)
    fight = start(campaign, [ann, bo, maur], [goblin, goblin])
    do(campaign, fight, ApplyTyped(["c1"], "-15 head"))
    do(campaign, fight, ApplyTyped(["c3", "c4", "c5"], "-999"))
    return fight


def test_things_and_money_are_shared_out_and_leave_the_sheets_of_the_fallen(campaign, fight):
    fight.do("treasure", SetTreasure(Treasure(money=100).with_typed(fight.game, "5 wolf pelts")))
    aftermath = Aftermath(campaign, fight)
    aftermath.claim(lot(aftermath, "Wolf pelts"), ["a", "b"], 5)
    aftermath.claim(lot(aftermath, "Dagger"), ["b"], 1)
    aftermath.claim(lot(aftermath, "Dagger"), [SOLD], 9)
    aftermath.claim(lot(aftermath, "Healing potion"), ["a"], 1)
    aftermath.end()
    ann, bo, maur = map(campaign.character, "abm")
    assert (owned(ann)["Wolf pelts"], owned(ann)["Healing potion"]) == (3, 1)
    assert (owned(bo), owned(maur), maur.money) == ({"Wolf pelts": 2, "Dagger": 1}, {}, 0)
    pot = 100 + 7 + 2 * 2 + fight.game.library["dagger"].price // 2
    assert (ann.money, bo.money) == (10 + (pot + 1) // 2, pot // 2)


def test_rest_revives_no_foe_and_whoever_cannot_pay_goes_without(campaign, fight):
    do(campaign, fight, ApplyTyped(["c2"], "-5"))
    aftermath = Aftermath(campaign, fight)
    aftermath.recovery.minutes, aftermath.recovery.repair = 60, True
    aftermath.terms.takes_purses = False
    aftermath.terms.rest_price, aftermath.terms.repair_price = 2, 3
    assert "needs 2 more" in aftermath.settle().warnings["b"][0]
    aftermath.end()
    ann, bo, maur = map(campaign.character, "abm")
    assert (ann.health_lost, sheet_of(ann).armor_total.current, ann.money) == (0, 10, 10 - 2 - 3)
    assert (bo.health_lost, maur.life, sheet_of(maur).life.current) == (5, "out", 0)


def test_foes_are_marked_and_the_fled_keep_their_gear(campaign, fight):
    aftermath = Aftermath(campaign, fight)
    aftermath.claim(lot(aftermath, "Healing potion"), ["a"], 1)
    aftermath.fates.chosen["c3"] = "fled"
    after = aftermath.settle().after["m"]
    assert (after.status, after.money, owned(after)) == ("fled", 7, {"Healing potion": 1})
    aftermath.fates.chosen["c3"] = "dead"
    aftermath.end()
    assert campaign.listings["m"].status == "dead"
    assert "Dead: Goblin 1, Goblin 2, Maur." in campaign.settings.journal[-1].text


@pytest.mark.parametrize(("dice", "life"), [(["9", "10"], "up"), (["9", "1", "5"], "dead")])
def test_the_dying_roll_until_ten_or_three_failures(campaign, fight, dice, life):
    do(campaign, fight, ApplyTyped(["c2"], "-999"))
    (aftermath := Aftermath(campaign, fight)).fates.roll_for_the_dying()
    for die in dice:
        with pytest.raises(Refusal, match="Finish the rolls"):
            aftermath.end()
        aftermath.fates.play(lambda trial, die=die: trial.enter_dice(die))
    campaign.edit("rename", "a", lambda hero: setattr(hero, "name", "Anna"))
    campaign.fights.follow(fight)
    assert campaign.character("b").life == "dying"
    aftermath.end()
    bo = campaign.character("b")
    assert (bo.life, sheet_of(bo).life.current) == (life, int(life == "up"))
    assert ("Died." in bo.journal[-1].text, bo.money) == (
        (True, 0) if life == "dead" else (False, 5)
    )
    assert sum("Dying roll" in line.text for line in fight.log) == len(dice)


@pytest.mark.parametrize("from_the_fight", [True, False])
def test_one_undo_reopens_the_fight_with_its_history(campaign, fight, from_the_fight):
    def state():
        campaign.save()
        again = Campaign()
        stored = again.encounters.open(fight.id)
        return [*map(again.character, "abm")], again.settings, stored.fight, stored.log

    before, aftermath = state(), Aftermath(campaign, fight)
    aftermath.amounts["Level"] = 1
    aftermath.end()
    ended = state()
    assert (ended[2].status, ended[0][0].level) == ("ended", 2)
    for back, expected in ((True, before), (False, ended), (True, before)):
        if from_the_fight:
            campaign.fights.undo_or_redo(fight, back)
        else:
            campaign.undo() if back else campaign.redo()
        assert state() == expected
    campaign.fights.undo_or_redo(fight, back=True)
    assert campaign.character("m").life == "up"


def test_redo_cannot_end_a_fight_that_has_gone_on(campaign, fight):
    Aftermath(campaign, fight).end()
    campaign.undo()
    do(campaign, fight, AddNote("They wait"))
    assert (fight.redoable, campaign.history.redoable) == ("", "")


def test_undo_loses_no_later_edit(campaign, fight):
    Aftermath(campaign, fight).end()
    campaign.add("add Cy", [make("Cy", id="c")])
    campaign.edit("Ann's notes", "a", lambda hero: setattr(hero, "notes", "Rich"))
    with pytest.raises(Refusal, match="Ann's notes"):
        campaign.fights.undo_or_redo(fight, back=True)
    campaign.undo()
    campaign.fights.undo_or_redo(fight, back=True)
    assert (fight.fight.status, campaign.character("c").name) == ("running", "Cy")


def test_a_fight_is_not_reopened_while_someone_is_in_the_next(campaign, fight):
    Aftermath(campaign, fight).end()
    setup = EncounterSetup(campaign)
    setup.join(second := setup.new(fight.game), [campaign.character("a")])
    setup.start(second)
    campaign.encounters.touch(second)
    with pytest.raises(Refusal, match="Ann is still fighting"):
        campaign.undo()
    assert fight.fight.status == "ended" and campaign.character("a").journal


def test_a_game_adds_its_own_rewards(campaign, fight, monkeypatch):
    def rewards(_upkeep, party, beaten):
        return [
            Reward("Fame", lambda who, n: who.counters.update(fame=n), len(beaten) * len(party))
        ]

    monkeypatch.setattr(type(upkeep_of(fight.game)), "rewards", rewards)
    Aftermath(campaign, fight).end()
    assert [campaign.character(id).counters for id in "abm"] == [{"fame": 6}, {"fame": 6}, {}]


@pytest.mark.parametrize("id", systems.installed())
def test_every_game_has_an_aftermath_that_gives_no_secret_away(campaign, id):
    game = campaign.game(id)
    hero, other = systems.examples(game, game.options())[:2]
    hero = hero.model_copy(update={"kind": "pc"})
    foes = [other.model_copy(update={"kind": "npc", "name": n}) for n in ("zqtrue", "zqhidden")]
    fight = start(campaign, [hero], foes)
    do(campaign, fight, Edit("c2", name="Old man"))
    do(campaign, fight, Hide(["c3"], on=True))
    fight.do("treasure", SetTreasure(Treasure(money=30, things=(TreasurePile(name="Odd key"),))))
    aftermath, upkeep = Aftermath(campaign, fight), upkeep_of(game)
    aftermath.fates.chosen |= {"c2": "dead", "c3": "dead"}
    aftermath.amounts = {each.label: 0 for each in aftermath.rewards()} | {upkeep.unit.name: 1}
    lots = aftermath.lots()
    for each in lots:
        aftermath.claim(each, [hero.id], lots[each].count)
    aftermath.end()
    after = campaign.character(hero.id)
    assert upkeep.advancement(after) == upkeep.advancement(hero) + 1
    assert after.money == hero.money + 30 + 2 * other.money
    gained = after.counts().total() - hero.counts().total()
    assert gained == 2 * other.counts().total() + 1 - len(aftermath.unknown)
    told = character_file.export(after).decode() + str(log.public(fight.log, fight.fight))
    assert "Fought Old man." in told and "zq" not in told.replace(fight.id, "")
    assert "zqplot" in campaign.settings.journal[-1].text


def test_the_roster_lists_the_armor_that_is_left(campaign, fight):
    assert campaign.listings["a"].numbers["Armor"] == 0  # a helm of 10 took 15
    (aftermath := Aftermath(campaign, fight)).recovery.repair = True
    aftermath.end()
    assert campaign.listings["a"].numbers["Armor"] == 10


def restarted(campaign, fight):
    campaign.save()
    return (again := Campaign()), again.encounters.open(fight.id)


def test_choices_and_rolls_outlast_a_restart_and_further_steps(campaign, fight):
    do(campaign, fight, ApplyTyped(["c2"], "-999"))
    (aftermath := Aftermath(campaign, fight)).fates.roll_for_the_dying()
    aftermath.fates.play(lambda trial: trial.enter_dice("9"))
    aftermath.fates.chosen |= {"c3": "fled", "c4": "fled"}
    aftermath.find("ruby")
    aftermath.claim(lot(aftermath, "Ruby"), ["a"], 1)
    aftermath.amounts["Level"], aftermath.story, aftermath.terms.money = 1, "We won.", 50
    aftermath.recovery.repair = True
    aftermath.keep()
    do(campaign, fight, Revive(["c4"]))
    campaign, fight = restarted(campaign, fight)
    fates = (aftermath := Aftermath(campaign, fight)).fates
    assert "1 of 3" in fates.trial.state.open.question.title and fates.chosen == {"c3": "fled"}
    fates.play(lambda trial: trial.enter_dice("10"))
    aftermath.end()
    ann = campaign.character("a")
    assert (ann.level, owned(ann)["Ruby"], sheet_of(ann).armor_total.current) == (2, 1, 10)
    assert ann.money == 10 + (50 + 2) // 2 and any("We won." in e.text for e in ann.journal)


@pytest.mark.parametrize("junk", [{"claims": 7}, {"recovery": {"minutes": "x"}}])
def test_damaged_choices_do_not_hold_up_the_end(campaign, fight, junk):
    Aftermath(campaign, fight).keep()
    fight.aftermath |= junk
    Aftermath(campaign, fight).end()
    assert campaign.character("b").money == (7 + 2 * 2) // 2


def test_a_fight_reopens_after_a_restart_and_nothing_is_shared_twice(campaign, fight):
    do(campaign, fight, SetTreasure(Treasure(money=100).with_typed(fight.game, "ruby")))
    (aftermath := Aftermath(campaign, fight)).amounts["Level"] = 1
    active, aftermath.recovery.repair = fight.fight.active_id, True
    aftermath.end()
    campaign, fight = restarted(campaign, fight)
    purse, health = campaign.character("b").money, sheet_of(campaign.character("a")).life.current
    reopen(campaign, fight)
    assert (fight.fight.status, fight.fight.active_id) == ("running", active)
    do(campaign, fight, ApplyTyped(["c1"], "-12 head"))  # the mended helm takes 10
    campaign, fight = restarted(campaign, fight)
    aftermath = Aftermath(campaign, fight)
    assert not aftermath.lots()
    aftermath.end()
    ann = campaign.character("a")
    assert (ann.level, sheet_of(ann).life.current) == (2, health - 2)
    assert campaign.character("b").money == purse == (100 + 7 + 2 * 2) // 2


@pytest.mark.parametrize("id", systems.installed())
def test_every_games_fight_goes_on_after_a_restart(campaign, id):
    game = campaign.game(id)
    hero, other = systems.examples(game, game.options())[:2]
    fight = start(campaign, [hero], [other.model_copy(update={"kind": "npc"})])
    Aftermath(campaign, fight).end()
    campaign, fight = restarted(campaign, fight)
    reopen(campaign, fight)
    first = fight.fight.active_id
    do(campaign, fight, EndTurn())
    assert first and fight.fight.active_id not in ("", first)


def test_the_spoils_of_an_edited_copy_are_its_new_ones(campaign, fight):
    stat_edits.set_fields(campaign, fight, ["c5"], {"money": "40", "weapons": "Longbow"})
    campaign, fight = restarted(campaign, fight)
    aftermath = Aftermath(campaign, fight)
    counts = {each.name: each.count for each in aftermath.lots().values()}
    assert counts == {"Healing potion": 1, "Dagger": 1, "Longbow": 1}
    assert [groups.title(run) for run in groups.runs(fight.fight)][-1] == "Goblin ×2"
    aftermath.claim(lot(aftermath, "Healing potion"), ["a"], 1)
    aftermath.sell_the_rest()
    settlement, library = aftermath.settle(), fight.game.library
    assert settlement.purses == 7 + 2 + 40
    assert settlement.sales == library["dagger"].price // 2 + library["longbow"].price // 2
