"""A character has one state, on its sheet and in a running fight."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arpdesk.core.errors import Refusal
from arpdesk.engine import lines
from arpdesk.engine.answering import Answers
from arpdesk.engine.commands import ApplyTyped, Edit, EndTurn, Hide, SetStandingAnswer, Use
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.solo import SELF, solo_encounter
from arpdesk.storage import archive, character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights.aftermath import Aftermath
from arpdesk.storage.fights.setup import EncounterSetup
from arpdesk.storage.fights.sheet_play import SheetPlay
from arpdesk.systems import installed, sheet_of
from arpdesk.systems.arpijia import SYSTEM
from arpdesk.systems.arpijia.play.combat import RULES
from tests.support import make
from tests.table import ScriptedFight, played
from tests.test_formats import FOLDERS


class Evening:
    """Terron, with two potions, is first to act in a running fight against an Ogre."""

    def __init__(self, campaign, **fields):
        potions = "Healing potion, Healing potion"
        hero = make(id="t", class_="Battle Breaker", health=100, damage=1, items=potions, **fields)
        ogre = make("Ogre", kind="npc", evasion=0, abilities="Taunt")
        campaign.add("add", [hero])
        self.campaign, setup = campaign, EncounterSetup(campaign)
        self.fight = fight = setup.new(campaign.game("arpijia"))
        setup.join(fight, [hero])
        setup.join(fight, [ogre], copies=1)
        campaign.fights.step(fight, setup.start)
        campaign.fights.step(fight, lambda encounter: encounter.enter_dice("4"))

    def gm(self, command):
        self.campaign.fights.step(self.fight, lambda encounter: encounter.do("step", command))

    def undo(self):
        self.campaign.fights.move(self.fight, Encounter.undo)

    def play(self, line, *dice):
        return SheetPlay(self.campaign, "t").run_line(line, Answers.unattended(dice))

    @property
    def terron(self):
        return self.fight.fight.combatant("c1")

    @property
    def sheet(self):
        return sheet_of(self.campaign.character("t"))

    @property
    def potions(self):
        return sum(thing.count for thing in self.sheet.carried if thing.used_up)


@pytest.fixture
def evening(campaign):
    return Evening(campaign)


def test_the_sheet_shows_each_step_of_the_fight_and_its_undo(evening):
    evening.gm(ApplyTyped(["c1"], "-30"))
    evening.gm(Edit("c1", toggles={"knocked-down": True}))
    assert (evening.sheet.life.current, evening.sheet.conditions[0].name) == (70, "Knocked Down")
    evening.undo()
    evening.undo()
    assert (evening.sheet.life.current, evening.sheet.conditions) == (100, [])


def test_play_on_the_sheet_is_a_step_of_the_fight(evening):
    evening.gm(ApplyTyped(["c1"], "-60"))
    evening.play("-10")
    evening.play("use healing potion")
    evening.play("use plain attack", 12)
    assert (evening.terron.body.health, evening.terron.ap, evening.potions) == (70, 3, 1)
    assert "12 to hit, 10 Blunt" in [line.text for line in evening.fight.log]
    evening.play("end")
    assert evening.fight.fight.active.name == "Ogre"
    Aftermath(evening.campaign, evening.fight).end()
    assert (evening.sheet.life.current, evening.potions) == (70, 1)


def test_undo_brings_back_the_last_potion(evening):
    for _ in range(2):
        evening.gm(Use("c1", f"use {evening.terron.stats.hero.gear[0].id}", ["c1"]))
    counts = [evening.potions]
    for _ in range(2):
        evening.undo()
        counts.append(evening.potions)
    assert counts == [0, 1, 2]


def test_a_change_of_build_takes_effect_in_the_fight_and_keeps_its_wounds(evening):
    evening.gm(ApplyTyped(["c1"], "-30"))
    evening.play("use healing potion")
    evening.play("use plain attack")
    evening.gm(ApplyTyped(["c1"], "-30"))
    evening.campaign.edit("level up", "t", lambda hero: setattr(hero, "level", 5))
    evening.gm(ApplyTyped(["c1"], "-1"))
    body, maximum = evening.terron.body, evening.sheet.life.max
    assert maximum > 100 and (body.max_health, body.health) == (maximum, maximum - 31)
    assert (evening.terron.attacks, evening.potions) == (1, 1)
    for _ in range(3):  # the wound, the change of sheet, and the wound before it
        evening.undo()
    assert (evening.sheet.level, evening.sheet.life.current, evening.potions) == (5, maximum, 1)
    evening.gm(ApplyTyped(["c1"], "-2"))
    assert evening.terron.body.health == evening.sheet.life.current == maximum - 2


def test_the_command_line_plays_in_the_fight_and_both_files_are_saved(evening, cli):
    evening.campaign.save()
    cli("play", "Terron", "-25", "gain snared")
    again = Campaign()
    terron = again.encounters.open(evening.fight.id).fight.combatant("c1")
    assert terron.body.health == sheet_of(again.character("t")).life.current == 75
    assert [active.condition.name for active in terron.conditions] == ["Snared"]


def test_a_sheet_does_not_skip_the_others_turns(evening):
    with pytest.raises(Refusal, match="others have not"):
        evening.play("turn")
    evening.gm(EndTurn())
    evening.gm(EndTurn())  # the GM's page now waits for Terron's AP roll
    evening.play("turn", 3)
    assert (evening.terron.ap, evening.fight.fight.round) == (7, 2)


def test_a_line_leaves_the_gms_open_question_open(evening):
    evening.gm(Use("c1", "plain-attack", ["c2"]))
    key = evening.fight.state.open.key
    evening.play("-d6", 5)
    assert (evening.fight.state.open.key, evening.sheet.life.current) == (key, 95)


def test_a_hidden_giver_is_not_named_on_the_sheet(evening):
    evening.gm(Hide(["c2"], on=True))
    evening.gm(SetStandingAnswer(["c2"], "hiding", "stays"))
    evening.gm(Use("c2", "taunt", ["c1"], allowed_by_gm=True))
    assert [each.name for each in evening.sheet.conditions] == ["Taunted"]
    assert b"Ogre" not in character_file.export(evening.campaign.character("t"))
    assert not any("Ogre" in line.text for line in SheetPlay(evening.campaign, "t").log)


def test_the_end_of_a_fight_ends_what_would_run_out(evening):
    for line in ("gain rage", "gain Cursed: -1 evasion", "+9 shielding"):
        evening.play(line)
    Aftermath(evening.campaign, evening.fight).end()
    assert ([each.name for each in evening.sheet.conditions], evening.sheet.shielding) == (
        ["Cursed"],
        0,
    )


def old_fight(id="arpijia"):
    """Open a campaign that the first release left in mid-fight, with its linked combatants."""
    campaign = Campaign(archive.restore(FOLDERS[id] / "campaign-1.zip"))
    fight = campaign.encounters.open(campaign.encounters.listed()[0].id)
    return campaign, fight, [each for each in fight.fight.combatants if each.character_id]


@pytest.mark.parametrize("id", installed())
def test_an_old_fights_wounds_reach_the_sheets_that_were_left_alone(id):
    campaign, fight, linked = old_fight(id)
    asked, position = fight.state.open.key, fight.position
    campaign.settle_old_fights()
    lives = [sheet_of(campaign.character(who.character_id)).life.current for who in linked]
    assert lives == [next(iter(fight.rules.pools(who).values())).current for who in linked] != []
    assert (fight.unsettled, fight.state.open.key, fight.position) == (set(), asked, position)


@pytest.mark.parametrize("keep", ["fight", "sheet"])
def test_an_old_fight_keeps_both_sets_of_wounds_until_the_gm_picks(keep):
    campaign, _, linked = old_fight()
    who = min(linked, key=lambda each: each.body.health - each.body.max_health)
    id, in_fight = who.character_id, who.body.health
    campaign.edit("", id, lambda hero: setattr(hero, "health_lost", 3))
    on_sheet = sheet_of(campaign.character(id)).life.current
    campaign.settle_old_fights()
    campaign.save()
    play = SheetPlay(campaign := Campaign(campaign.folder), id)
    with pytest.raises(Refusal, match="keep fight"):
        play.run_line("-1", Answers.unattended())
    assert (
        play.who.body.health
        == in_fight
        != on_sheet
        == sheet_of(campaign.character(id)).life.current
    )
    play.run_line(f"keep {keep}", Answers.unattended())
    kept = in_fight if keep == "fight" else on_sheet
    assert play.who.body.health == sheet_of(campaign.character(id)).life.current == kept


def test_undo_on_a_lone_sheet_offers_the_same_die_and_its_reroll_again(campaign):
    campaign.add("add", [make(id="t", willpower=1)])
    play = SheetPlay(campaign, "t")
    first = play.run_line("roll d1000", Answers.in_person())
    play.run_line("-5", Answers.in_person())
    campaign.undo()
    play.follow()
    assert play.last_reroll and play.who.body.health == 50
    campaign.undo()
    assert play.run_line("roll d1000", Answers.in_person()) == first


def test_a_command_that_waits_on_a_lone_sheet_has_changed_nothing_yet(campaign):
    campaign.add("add", [hero := make(id="t")])
    play = SheetPlay(campaign, "t")
    play.run_line("turn", Answers.in_person(asks_for_dice=True))
    assert play.waiting and campaign.character("t") == hero
    play.cancel()
    assert not play.waiting and not play.log


LINES = st.one_of(
    st.builds(
        "-{} {}".format, st.integers(0, 60), st.sampled_from(["blade", "burning", "soul head"])
    ),
    st.builds("{} for {} blade 3 necrotic".format, st.integers(1, 25), st.integers(0, 40)),
    st.builds("+{} {}".format, st.integers(0, 40), st.sampled_from(["", "ap", "shielding"])),
    st.builds(
        "{} {}".format,
        st.sampled_from(["gain", "gain", "lose"]),
        st.sampled_from(["rage", "snared", "brace", "frozen", "+2 willpower", "-8 ap max"]),
    ),
    st.sampled_from(["use Healing potion", "use Quickening draught", "-1 willpower", "revive"]),
)


@settings(max_examples=60)
@given(st.lists(LINES, max_size=12), st.sampled_from(["basic", "advanced"]))
def test_a_lone_sheet_and_a_combatant_end_in_the_same_state(typed, armor_rules):
    """The sheet goes through its file after every line. The combatant stays in the fight."""
    items = "Healing potion, Healing potion, Quickening draught"
    build = {"lineage": "Emberkin", "abilities": "Primal Fury", "armor": "light", "willpower": 1}
    hero = make(options={"armor_rules": armor_rules}, items=items, **build)
    table = ScriptedFight(make("Foe", kind="npc", evasion=99), hero, armor_rules=armor_rules).start(
        1
    )

    def state(who):
        conditions = [(each.condition.id, each.turns) for each in who.conditions]
        left = {i.id: n - who.consumed.get(id, 0) for id, (i, n) in who.stats.items.items()}
        return who.body, who.ap, who.willpower, conditions, {id: n for id, n in left.items() if n}

    for line in map(str.strip, typed):
        with suppress(Refusal):
            fight = table.encounter.fight
            table.do(lines.command_for(RULES, fight, table["Terron"], line))
            Answers.unattended([7] * 5).give(table.encounter)
        with suppress(Refusal):
            alone = solo_encounter(SYSTEM, hero).fight
            command = lines.command_for(RULES, alone, alone.combatant(SELF), line)
            hero = character_file.decode(character_file.encode(played(hero, command, dice=[7] * 5)))
        assert state(RULES.make_combatant(hero)) == state(table["Terron"])
        pools = sheet_of(hero).pools
        assert {
            id: pool for id, pool in RULES.pools(table["Terron"]).items() if id in pools
        }.items() <= pools.items()


def test_the_pack_changes_in_a_running_fight(campaign):
    evening = Evening(campaign, money=50)
    campaign.add("add", [make("Mira", id="m")])
    for line in (
        "-90 psychic",
        "use healing potion",
        "buy 2 healing potions",
        "give potion to Mira",
    ):
        evening.play(line)
    assert [count for _, count in evening.terron.stats.items.values()] == [2]
    campaign.undo()
    assert not campaign.character("m").gear
    for line in ("use healing potion", "sell all potions"):
        evening.play(line)
    terron = campaign.character("t")
    assert (terron.health_lost, terron.money, terron.gear) == (10, 30, [])  # 90 − 2 × 40
    assert not evening.terron.stats.items
