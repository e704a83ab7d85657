"""Fights in any game: scripted, or with every outcome enumerated."""

from collections import Counter
from fractions import Fraction
from functools import partial

from arpdesk.core import dice
from arpdesk.engine import sheets, table
from arpdesk.engine.acting import take_action
from arpdesk.engine.actions import Plan
from arpdesk.engine.commands import (
    ApplyTyped,
    Edit,
    EndTurn,
    Join,
    Revive,
    SetStandingAnswer,
    Start,
    Use,
)
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.prompts import Roll
from arpdesk.engine.solo import play_alone
from arpdesk.systems import installed, system


def played(character, *commands, **answers):
    """Return a character after these commands on its lone sheet."""
    game = system(character.system)
    return game.edited(character, lambda draft: play_alone(game, draft, *commands, **answers))


class ScriptedFight:
    """A fight in which the test types every die. Combatants are looked up by name."""

    def __init__(self, *characters, **options):
        game = system(characters[0].system if characters else next(iter(installed())))
        self.encounter = Encounter(game, "Test", game.options(**options), seed="test")
        for character in characters:
            self.join(character)

    def __getitem__(self, name):
        return next(f for f in self.encounter.fight.combatants if f.name == name)

    @property
    def active(self):
        return self.encounter.fight.active.name

    @property
    def asked(self):
        """Say who is being asked, and the prompt's id."""
        waiting = self.encounter.state.open
        return waiting and f"{waiting.prompt.who.name}: {waiting.prompt.id}"

    @property
    def offers(self):
        return [each.offer.label for each in self.encounter.state.offers]

    @property
    def log(self):
        return "\n".join(line.text for line in self.encounter.log)

    def sheet_after(self, name):
        """Return the combatant's character, with what the fight has left on it."""
        encounter, who = self.encounter, self[name]
        store = partial(sheets.store, encounter.rules, encounter.fight, who)
        return encounter.game.edited(encounter.sources[who.source_key], store)

    def do(self, command, *answers):
        self.encounter.do(command.kind, command)
        return self.answer(*answers)

    def join(self, character):
        key = self.encounter.add_source(character)
        self.do(Join([key], standing_answers={"dice": "ask"}))

    def answer(self, *answers):
        """Each answer is the dice of a roll, or the value of a choice."""
        for answer in answers:
            if isinstance(self.encounter.state.open.prompt, Roll):
                self.encounter.enter_dice(str(answer))
            else:
                self.encounter.answer(answer)
        return self

    def start(self, *answers, opening=""):
        return self.do(Start(opening), *answers)

    def end_turn(self, *answers):
        """End the turn. The answers are for the next turn's start, such as its AP roll."""
        return self.do(EndTurn(), *answers)

    def set(self, name, toggles=None, **pools):
        """Set pools, and conditions by their ids. Any other key is a condition with no effect."""
        return self.do(Edit(self[name].id, pools, toggles or {}))

    def type(self, name, text, *answers):
        return self.do(ApplyTyped([self[name].id], text), *answers)

    def always(self, name, prompt, answer):
        return self.do(SetStandingAnswer([self[name].id], prompt, answer))

    def use(self, action, *answers, at=(), stack=0, by=None, allowed_by_gm=False, **circumstances):
        """Take the action of this name, `at` these names, and answer its prompts in order."""
        actor = self[by or self.active]
        actions = self.encounter.rules.actions(self.encounter.fight, actor)
        id = next(each.id for each in actions if each.name == action)
        targets = [self[name].id for name in ([at] if isinstance(at, str) else at)]
        return self.do(Use(actor.id, id, targets, stack, circumstances, allowed_by_gm), *answers)

    def take(self, label, *answers):
        self.encounter.take(next(o for o in self.encounter.state.offers if label in o.offer.label))
        return self.answer(*answers)


class _NeedsDice(Exception):
    pass


class _Scripted(table.Table):
    def __init__(self, totals, fixed):
        self.totals, self.fixed = iter(totals), fixed

    def dice(self, roll):
        if (total := self.fixed.get(roll.id) or next(self.totals, None)) is None:
            raise _NeedsDice(roll.count, roll.sides)
        return [total]

    def ask(self, prompt):
        return self.fixed[prompt.id]


def losses(scripted, action, fixed=None, boost=0, **circumstances):
    """Return the exact chance of each loss of life, from the first one's action on the second."""
    rules, start = scripted.encounter.rules, scripted.encounter.fight
    loss, scripts = Counter(), [((), Fraction(1))]
    while scripts:
        (totals, chance), fight = scripts.pop(), start.copy()
        target = fight.combatant("c2")
        before = rules.summarize(target).life.current
        try:
            plan = Plan(fight.combatant("c1"), action, [target], boost, circumstances)
            take_action(rules, fight, _Scripted(totals, fixed or {}), plan)
        except _NeedsDice as needed:
            scripts += [((*totals, n), chance * p) for n, p in dice.chances(*needed.args).items()]
        else:
            loss[before - rules.summarize(target).life.current] += chance
    return dict(loss)


def switched(game, on):
    """A game's options, with every switch on or every one off."""
    fields = game.options.model_fields
    return game.options(**{name: on for name in fields if fields[name].annotation is bool})


def random_answer(chance, encounter):
    possible = encounter.state.open.question.values
    encounter.answer(chance.choice(possible)) if possible else encounter.roll()


def random_step(chance, encounter):
    state, fight, luck = encounter.state, encounter.fight, chance.random()
    ids = [chance.choice(fight.combatants).id]
    if state.offers and luck < 0.25:
        encounter.take(chance.choice(state.offers))
    elif luck > 0.92:
        command = chance.choice([ApplyTyped(ids, "-9"), ApplyTyped(ids, "+30"), Revive(ids)])
        encounter.do(command.kind, command)
    elif state.open:
        random_answer(chance, encounter)
    elif luck < 0.75 and (
        actions := [a for a in encounter.rules.actions(fight, fight.active) if not a.barred]
    ):
        action = chance.choice(actions)
        asked = action.circumstances.items()
        how = {id: str(chance.choice(list(each.choices)[:25])) for id, each in asked}
        boost = chance.randint(0, action.max_boost or 0)
        encounter.do("use", Use(fight.active_id, action.id, ids, boost, how, allowed_by_gm=True))
    else:
        encounter.do("next", EndTurn())
