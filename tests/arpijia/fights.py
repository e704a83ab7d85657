"""Fights whose every die is called out by the test."""

from arpdesk.core.combat.encounter import Encounter
from arpdesk.systems.arpijia import SYSTEM
from tests.support import make


def foe(name="Foe", **fields):
    return make(name, **{"kind": "npc", "health": 500, "evasion": 0} | fields)


class Table:
    """Those who join first act first, unless their Evasion says otherwise."""

    def __init__(self, *characters, **options):
        self.encounter = Encounter(SYSTEM, "Test", SYSTEM.options(**options), seed="test")
        for character in characters:
            self.join(character)

    def __getitem__(self, name):
        return next(f for f in self.encounter.fight.fighters if f.name == name)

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

    def use(self, move, *answers, at=(), stack=0, by=None, overruled=False):
        actor = self[by or self.active]
        moves = self.encounter.rules.moves(self.encounter.fight, actor)
        id = next(each.id for each in moves if each.name == move)
        targets = [self[name].id for name in ([at] if isinstance(at, str) else at)]
        how = {"targets": targets, "boost": stack, "overruled": overruled}
        return self.do("use", *answers, actor=actor.id, move=id, **how)

    def take(self, label, *answers):
        self.encounter.take(
            next(o for o in self.encounter.scene.openings if label in o.offer.label)
        )
        return self.answer(*answers)

    def lost(self, name):
        return self[name].body.max_health - self[name].body.health

    def conditions(self, name):
        return [held.condition.name for held in self[name].conditions]


def duel_of(attacker, target=None, ap=10, **options):
    """The attacker's turn, with AP to spend, against a foe that has none."""
    table = Table(attacker, target or foe(), **options)
    table.do("reorder", id=table[attacker.name].id, place=0)
    table.start()
    return table.answer(table.encounter.scene.open.question.dice).set(attacker.name, ap=ap)
