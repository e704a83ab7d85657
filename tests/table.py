"""Fights in any game: scripted, or with every outcome enumerated."""

from collections import Counter
from fractions import Fraction

from arpdesk.core import dice
from arpdesk.engine import table
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.rules import Plan
from arpdesk.systems import installed, system


class Table:
    """A fight in which the test calls out every die."""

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
        waiting = self.encounter.scene.open
        return waiting and f"{waiting.who.name}: {waiting.what}"

    @property
    def offers(self):
        return [opening.offer.label for opening in self.encounter.scene.openings]

    @property
    def log(self):
        return "\n".join(line.text for line in self.encounter.log)

    def do(self, act, *answers, **arguments):
        self.encounter.do(act, act, **arguments)
        return self.answer(*answers)

    def join(self, character):
        self.do("join", cast=[self.encounter.casting(character)])
        self.do("habit", ids=[self[character.name].id], question="dice", answer="ask")

    def answer(self, *answers):
        """Dice are called out; for a choice, a number is the AP to spend."""
        for answer in answers:
            if self.encounter.scene.open.question.sides:
                self.encounter.call_out(str(answer))
            else:
                self.encounter.answer(answer)
        return self

    def start(self, *answers, opening=""):
        return self.do("start", *answers, opening=opening)

    def end_turn(self, *answers):
        return self.do("end_turn", *answers)

    def set(self, name, toggles=None, **pools):
        return self.do("overrule", id=self[name].id, pools=pools, toggles=toggles)

    def use(self, move, *answers, at=(), stack=0, by=None, overruled=False, **asked):
        actor = self[by or self.active]
        moves = self.encounter.rules.moves(self.encounter.fight, actor)
        id = next(each.id for each in moves if each.name == move)
        targets = [self[name].id for name in ([at] if isinstance(at, str) else at)]
        how = {"targets": targets, "boost": stack, "overruled": overruled, "how": asked}
        return self.do("use", *answers, actor=actor.id, move=id, **how)

    def take(self, label, *answers):
        self.encounter.take(
            next(o for o in self.encounter.scene.openings if label in o.offer.label)
        )
        return self.answer(*answers)


class _NeedsDice(Exception):
    pass


class _Scripted(table.Table):
    def __init__(self, totals, fixed):
        self.totals, self.fixed = iter(totals), fixed

    def dice(self, who, what, count, sides, ask):
        if (total := self.fixed.get(what) or next(self.totals, None)) is None:
            raise _NeedsDice(count, sides)
        return [total]

    def choose(self, who, what, ask, at=None):
        return self.fixed[what]


def losses(scripted, move, fixed=None, boost=0, **how):
    """The exact chance of each loss of life, from the real action of the first on the second."""
    rules, start = scripted.encounter.rules, scripted.encounter.fight
    loss, scripts = Counter(), [((), Fraction(1))]
    while scripts:
        (totals, chance), fight = scripts.pop(), start.copy()
        target = fight.combatant("c2")
        before = rules.glance(target).life.current
        try:
            plan = Plan(fight.combatant("c1"), move, [target], boost, how)
            rules.use(fight, _Scripted(totals, fixed or {}), plan)
        except _NeedsDice as needed:
            scripts += [((*totals, n), chance * p) for n, p in dice.chances(*needed.args).items()]
        else:
            loss[before - rules.glance(target).life.current] += chance
    return dict(loss)


def switched(game, on):
    """A game's options, with every switch on or every one off."""
    fields = game.options.model_fields
    return game.options(**{name: on for name in fields if fields[name].annotation is bool})


def random_answer(chance, encounter):
    question = encounter.scene.open.question
    possible = [choice.value for choice in (*question.choices, question.declines) if choice]
    encounter.answer(chance.choice(possible)) if possible else encounter.roll()


def random_step(chance, encounter):
    scene, fight, luck = encounter.scene, encounter.fight, chance.random()
    someone = chance.choice(fight.combatants)
    if scene.openings and luck < 0.25:
        encounter.take(chance.choice(scene.openings))
    elif luck > 0.92:
        act, arguments = chance.choice(
            [("typed", {"text": "-9"}), ("typed", {"text": "+30"}), ("revive", {})]
        )
        encounter.do(act, act, ids=[someone.id], **arguments)
    elif scene.open:
        random_answer(chance, encounter)
    elif luck < 0.75 and (
        moves := [m for m in encounter.rules.moves(fight, fight.active) if not m.barred]
    ):
        move = chance.choice(moves)
        how = {name: str(chance.choice(choices[:25])) for name, choices in move.asks.items()}
        plan = {
            "targets": [someone.id],
            "boost": chance.randint(0, move.max_boost or 0),
            "how": how,
        }
        encounter.do("use", "use", actor=fight.active_id, move=move.id, **plan)
    else:
        encounter.do("next", "end_turn")
