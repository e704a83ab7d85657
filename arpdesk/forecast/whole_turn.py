"""Letting a tactic play the turns of NPCs in the GM's own fight."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

from arpdesk.core.errors import Refusal
from arpdesk.core.records import record
from arpdesk.engine import groups, turns
from arpdesk.engine.commands import Command
from arpdesk.engine.fight import AnyCombatant, AnyFight, C
from arpdesk.engine.prompts import A, Opportunity, PlainOffers, PlainRoll, Prompt, Roll
from arpdesk.engine.rules import AnyRules, CombatantSummary, StandingAnswer
from arpdesk.engine.table import Event, Fields, Table
from arpdesk.forecast.tactic import AnyTactic, Tactics, TacticTable

TACTIC = "tactic"  # the standing answer that names a combatant's tactic


@record
class PlayWholeTurn(Command, kind="whole_turn"):
    """Play and end the active NPC's turn, and then those of the others among `ids` that follow."""

    can_interrupt, is_one_step = False, True
    ids: Sequence[str]

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        actor, open_table = fight.active, _OpenTable(rules, fight, table)
        if not actor or actor.id not in self.ids or actor.is_pc:
            raise Refusal("The program plays only an NPC whose turn it is.")
        if reason := open_table.why_it_stops(actor):
            raise Refusal(reason)
        before = {who.id: rules.summarize(who) for who in fight.combatants}
        fight.tactic_plays = True
        goes_on = self._play_each(rules, fight, open_table, actor)
        fight.tactic_plays = False
        if losses := " · ".join(_changes(rules, fight, before)):
            table.note(f"In all: {losses}", private=True)
        table.end_step()
        if goes_on:
            turns.next_turn(rules, fight, table)

    def _play_each(
        self, rules: AnyRules, fight: AnyFight, table: "_OpenTable", actor: AnyCombatant
    ) -> bool:
        """Play up to the end of the last turn. Return False if the GM has to go on from earlier."""
        while True:
            table.play(actor)
            if not fight.tactic_plays:
                return False
            if reason := table.why_it_stops(actor):
                table.note(reason, private=True)
                return False
            following = turns.next_to_act(rules, fight)
            if not following or following.id not in self.ids:
                return True
            table.set_offers_aside(f"In {actor.name}'s turn")
            turns.next_turn(rules, fight, table)
            actor = fight.combatant(fight.active_id)
            if actor.id not in self.ids:  # the end of the last turn has put it out of the fight
                return False


@record
class TakeOver(Command, kind="take_over"):
    """Stop the tactic once the action that is waiting for an answer is over."""

    def run(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        if fight.tactic_plays:
            fight.tactic_plays = False
            table.note("The GM takes over after this action.", private=True)


def yet_to_play(rules: AnyRules, fight: AnyFight) -> list[AnyCombatant]:
    """Return the active NPC, and those of its group who have their turns straight after it."""
    if not (actor := fight.active) or actor.is_pc:
        return []
    group = next(run for run in groups.runs(fight) if any(who is actor for who in run))
    members, playing = {who.id for who in group}, [actor]
    for who in (each for each in fight.combatants if turns.next_to_act(rules, fight, [each])):
        if who.id not in members:
            break
        playing.append(who)
    return playing


def choice_of_tactic(rules: AnyRules) -> dict[str, StandingAnswer]:
    """Return the standing answer that picks a tactic, if the game has several."""
    titles = {id: kind.title for id, kind in _tactics(rules).kinds.items()}
    return {TACTIC: StandingAnswer("Tactic", titles)} if len(titles) > 1 else {}


def _tactics(rules: AnyRules) -> Tactics:
    """Find a game's tactics beside its rules, which are all that a command knows of the game."""
    package = type(rules).__module__.removesuffix(".play.combat")
    tactics: Tactics = import_module(f"{package}.tactics").TACTICS
    return tactics


def _changes(
    rules: AnyRules, fight: AnyFight, before: dict[str, CombatantSummary]
) -> Iterator[str]:
    """Yield, for each combatant, how its life and its armor differ from what remained before."""
    for who in fight.combatants:
        now = rules.summarize(who)
        pools = zip(before.get(who.id, now).bars, now.bars, strict=True)
        moved = ((a, b) for a, b in pools if a and b and a.current != b.current)
        if changed := [f"{b.label} {a.current} → {b.current}" for a, b in moved]:
            yield f"{who.name}'s {', '.join(changed)}"


class _OpenTable(TacticTable):
    """Seats a tactic at the GM's table, which keeps the dice, the log and the players' prompts."""

    def __init__(self, rules: AnyRules, fight: AnyFight, table: Table) -> None:
        self._rules, self._fight, self._table = rules, fight, table
        self._has_acted = False

    def play(self, actor: AnyCombatant) -> None:
        """Take the actor's turn. The log names each action, so only doing nothing needs a note."""
        if self._fight.tactic_plays and self._rules.is_up(actor):
            tactic, self._has_acted = self._tactic_of(actor), False
            names = " and ".join(who.name for who in self._must_attack(actor, self._seen_by(actor)))
            self.note(names and f"{actor.name} has to go for {names}", private=True)
            tactic.take_turn(self._fight, self, actor)
            if not self._has_acted:
                points = self._rules.summarize(actor).points
                kept = f", and keeps {points.current} {points.label}" if points else ""
                self.note(f"{actor.name} takes no action{kept}", private=True)

    def why_it_stops(self, actor: AnyCombatant) -> str:
        if self._seen_by(actor):
            return ""
        are_hidden = self._rules.standing(self._fight, but=actor.side)
        return f"{actor.name} has no foe left {'in sight' if are_hidden else 'standing'}."

    # What the tactic asks

    def within_reach(self, actor: C, enemies: list[C]) -> list[C]:
        fight = self._fight
        if not fight.tactic_plays or actor.fled or fight.active is not actor:
            return []
        seen = {who.id for who in self._seen_by(actor)}
        forced = self._rules.must_attack(actor)
        return sorted((e for e in enemies if e.id in seen), key=lambda e: e.id not in forced)

    def any_of(self, combatants: Sequence[C]) -> C:
        """Pick by a die of the table's, so that each replay and each Undo picks the same."""
        actor = self._fight.combatant(self._fight.active_id)
        among = self._must_attack(actor, combatants) or combatants
        pick = PlainRoll(actor, "pick", "pick", len(among), is_automatic=True)
        return among[self._table.roll(pick) - 1]

    # What the rules ask

    def dice(self, roll: Roll[AnyCombatant]) -> Sequence[int]:
        return self._table.dice(roll)

    def ask(self, prompt: Prompt[AnyCombatant, A]) -> A:
        who = prompt.who
        is_settled = who.standing_answers.get(prompt.id) in prompt.question().standing
        if is_settled or not self._decides_for(who):
            return self._table.ask(prompt)
        return self._tactic_of(who).answer(self._fight, prompt)  # type: ignore[return-value]

    def offer(self, opportunity: Opportunity) -> str | None:
        """Let the tactic take an offer of its own, and leave the others open as buttons."""
        offers, who = opportunity.offers(), opportunity.reactor
        own = {o.value for o in offers if self._decides_for(self._fight.get(o.owner))}
        if own and who and (taken := self._tactic_of(who).react(self._fight, opportunity)) in own:
            return taken
        others = [offer for offer in offers if offer.value not in own]
        return self._table.offer(PlainOffers(opportunity.id, others))

    def set_offers_aside(self, group: str) -> None:
        self._table.set_offers_aside(group)

    # What the rules report

    def emit(self, event: Callable[[*Fields], Event], *fields: *Fields) -> None:
        event(*fields).write(self)

    def section(self, text: str, *about: AnyCombatant) -> None:
        self._table.section(text, *about)

    def heading(self, text: str, *about: AnyCombatant) -> None:
        self._has_acted = True
        self._table.heading(text, *about)

    def note(
        self, text: str, *about: AnyCombatant, private: bool = False, public: str = ""
    ) -> None:
        self._table.note(text, *about, private=private, public=public)

    def announce(self, text: str) -> None:
        self._table.announce(text)

    def hit(self, attacker: AnyCombatant, target: AnyCombatant) -> None:
        self._table.hit(attacker, target)

    def _decides_for(self, who: AnyCombatant | None) -> bool:
        """An NPC of the party may be a player's companion, so it is asked outside its own turn."""
        fight = self._fight
        if not who or who.is_pc or not fight.tactic_plays:
            return False
        return who.side == "foes" or who.id == fight.active_id

    def _tactic_of(self, who: AnyCombatant) -> AnyTactic:
        kinds = _tactics(self._rules).kinds
        kind = kinds.get(who.standing_answers.get(TACTIC, "")) or next(iter(kinds.values()))
        return kind(self._rules)

    def _seen_by(self, actor: AnyCombatant) -> list[AnyCombatant]:
        return [who for who in self._rules.standing(self._fight, but=actor.side) if not who.hidden]

    def _must_attack(self, actor: AnyCombatant, among: Sequence[C]) -> list[C]:
        forced = self._rules.must_attack(actor)
        return [who for who in among if who.id in forced]
