"""What an aftermath comes to on each sheet. The preview and the real change both read this."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.roster import inventory
from arpdesk.core.roster.bulk_edits import reason
from arpdesk.core.roster.thing_names import with_count
from arpdesk.core.roster.upkeep_rules import Reward, upkeep_of
from arpdesk.core.sheet import Change
from arpdesk.core.text import halves, sentence
from arpdesk.engine import sheets
from arpdesk.engine.commands import Command
from arpdesk.engine.encounter import Outcome
from arpdesk.engine.fight import AnyCombatant
from arpdesk.engine.log import Line
from arpdesk.engine.solo import play_alone
from arpdesk.storage.campaign import SETTINGS, Documents
from arpdesk.storage.fights import spoils
from arpdesk.storage.fights.spoils import Part
from arpdesk.storage.journals import with_entries

if TYPE_CHECKING:
    from arpdesk.storage.fights.aftermath import Aftermath

PRICED_POINTS = 10  # the price of repair is for so many points
MAX_TOLD = 2000  # letters of a list in a journal


class Settlement:
    """Applies the GM's choices to copies of the sheets: fates, things, money, awards, then rest.

    Each dictionary is by a character's id.
    """

    def __init__(self, choices: "Aftermath") -> None:
        self._choices, self._game, self._terms = choices, choices.game, choices.terms
        self._upkeep, self._ended = upkeep_of(choices.game), choices.fates.outcome()
        self.linked = [self._ended.fight.combatant(each.id) for each in choices.linked]
        self.sharers = [each.character_id for each in choices.sharers]
        self.rewarded, self._members = choices.rewarded, choices.members
        ids = [*(each.character_id for each in self.linked), *self._members]
        self.before = {id: choices.campaign.character(id) for id in ids}
        self.after = dict(self.before)
        self.things: defaultdict[str, Counter[str]] = defaultdict(Counter)  # gained, by name
        self.lost: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.awards: defaultdict[str, list[str]] = defaultdict(list)
        self.paid: dict[str, int] = {}
        self.warnings: defaultdict[str, list[str]] = defaultdict(list)  # what it goes without
        self.purses = self.sales = 0
        for who in self.linked:
            self._edit(who.character_id, partial(self._meet_fate, who))
        self._deal_things()
        self._split_money()
        for reward in choices.rewards():
            for id in self.rewarded if reward.amount else ():
                self._award(id, reward)
        for who in filter(self._may_recover, self.linked):
            self._recover(who.character_id)

    # Reading

    @property
    def pot(self) -> int:
        return self._terms.money + self.purses + self.sales

    @property
    def objection(self) -> str:
        """Why the fight cannot end just yet, if it cannot."""
        if self._choices.fates.trial.state.open:
            return "Finish the rolls for the dying, or take them back."
        for id in self._choices.encounter.unsettled & self.before.keys():
            return f"Pick which of {self.before[id].name}'s two sets of wounds counts."
        return ""

    def is_left_dying(self, id: str) -> bool:
        rules = self._choices.encounter.rules
        was_dying = any(each.character_id == id for each in self._choices.fates.dying)
        return was_dying and rules.is_dying(rules.make_combatant(self.after[id]))

    def gains(self, id: str) -> list[str]:
        """Return what a character gets, in words."""
        share = self.shares.get(id)
        money = [f"{share:,} {self._money_label(id).lower()}"] if share else []
        return [*money, *_counted(self.things[id]), *self.awards[id]]

    def changes(self, id: str) -> list[str]:
        """Return what else changes on a sheet, in words."""
        before, after = self.before[id], self.after[id]
        changes = self._game.sheet(before).wear_to(self._game.sheet(after))
        moved = self.things[id] + self.lost[id]  # a sheet counts its potions too
        changes = [change for change in changes if change.label not in moved]
        changes.append(Change("Status", before.status, after.status))
        changes.append(Change(self._money_label(id), f"{before.money:,}", f"{after.money:,}"))
        lost = [f"Loses {', '.join(_counted(self.lost[id]))}"] if self.lost[id] else []
        paid = [f"Pays {self.paid[id]:,}"] if self.paid.get(id) else []
        return [*lost, *paid, *(str(each) for each in changes if each.before != each.after)]

    def outcome(self) -> Outcome:
        """Return the ended fight, whose log tells the GM who got what."""
        told = (Line("note", text, private=True) for text in self._who_got_what())
        return Outcome(self._ended.fight, [*self._ended.lines, *told])

    def documents(self) -> Documents:
        """Return the sheets that change, with the entries in their journals and the GM's."""
        changed = {id: new for id, new in self.after.items() if new != self.before[id]}
        texts = self._entries() if self._terms.writes_journals else {}
        return with_entries(self._choices.campaign, texts, changed)

    def _entries(self) -> dict[str, str]:
        """Return the journals' entries. Only the GM's names the encounter or a hidden foe."""
        choices, texts = self._choices, {}
        for who in self.linked:
            if (id := who.character_id) in self.sharers or who.is_pc:
                gains = f"Got {_listed(self.gains(id))}." if self.gains(id) else ""
                died = "Died." if choices.fates.of(who) == "dead" else ""
                took_part = who.side == "party" or who.in_duel or id in self.sharers
                story = choices.story if took_part else ""
                texts[id] = "\n".join(filter(None, [story.strip(), gains, died]))
        for id in (id for id in self._members if self.gains(id)):
            texts[id] = f"{choices.story.strip()}\nGot {_listed(self.gains(id))}.".strip()
        gms = [f"The end of “{choices.encounter.name[:500]}”.", choices.story.strip()]
        for fate in ("dead", "fled"):
            names = [c.name for c in choices.fates.listed if choices.fates.of(c) == fate]
            gms += [f"{fate.capitalize()}: {_listed(names)}."] if names else []
        gms.append("\n".join(self._who_got_what())[: 3 * MAX_TOLD])
        texts[SETTINGS] = "\n".join(filter(None, gms))
        return {key: text for key, text in texts.items() if text}

    def _who_got_what(self) -> list[str]:
        gains = ((self.before[id].name, self.gains(id)) for id in (*self.sharers, *self._members))
        return [f"{name} got {_listed(got)}." for name, got in gains if got]

    def _money_label(self, id: str) -> str:
        return self._upkeep.currencies[self.before[id].currency]

    # Working it out

    def _edit(self, id: str, change: Callable[[Character], object]) -> None:
        self.after[id] = self._game.edited(self.after[id], change)

    def _try(self, id: str, change: Callable[[Character], object], without: str) -> bool:
        """Make an edit that a character can go without, so that it holds up nobody else."""
        try:
            self._edit(id, change)
        except Refusal as refusal:
            self.warnings[id].append(sentence(f"{without}: {reason(refusal, self.before[id])}"))
            return False
        return True

    def _meet_fate(self, who: AnyCombatant, draft: Character) -> None:
        encounter, fates = self._choices.encounter, self._choices.fates
        stored = encounter.fight.combatant(who.id) if encounter.fight.status == "running" else None
        sheets.store(encounter.rules, self._ended.fight, who, draft, stored)
        fate = fates.of(fates.trial.fight.combatant(who.id))
        if fate == "dead" and not encounter.rules.is_dead(who):  # the game has no rule for death
            draft.status = "dead"
        elif fate == "fled" and draft.kind == "npc":
            draft.status = "fled"

    def _deal_things(self) -> None:
        for id, lot in self._choices.lots().items():
            for taker, part in lot.dealt(self._choices.claims_on(id)):
                if taker == spoils.SOLD:
                    self.sales += spoils.value_of(self._game, part)
                else:
                    self._edit(taker, partial(self._receive, part))
                    self.things[taker][lot.name] += part.pile.count
                if part.owner.has_sheet:
                    owner = part.owner.character.id
                    self._edit(owner, partial(inventory.remove, portions=[part.pile]))
                    self.lost[owner][lot.name] += part.pile.count

    def _receive(self, part: Part, taker: Character) -> None:
        inventory.give(self._game, part.owner.character.checked_copy(), taker, [part.pile])

    def _split_money(self) -> None:
        pay = self._upkeep.change_money
        for owner in self._choices.purses if self._terms.takes_purses and self.sharers else ():
            self.purses += (held := owner.character.money)
            if owner.has_sheet:
                self._edit(owner.character.id, partial(pay, change=-held, reason="Lost in a fight"))
        self.shares = spoils.split(self.pot, self.sharers)
        for id, share in self.shares.items():
            if share:
                self._edit(id, partial(pay, change=share, reason="Share of the treasure"))

    def _award(self, id: str, reward: Reward) -> None:
        if self._try(id, lambda draft: reward.give(draft, reward.amount), f"No {reward.label}"):
            self.awards[id].append(f"{reward.label} +{halves(reward.amount)}")

    def _may_recover(self, who: AnyCombatant) -> bool:
        """Return whether it rests with the party. The dead do not, and nor do the party's foes."""
        is_dead = self._choices.fates.of(who) == "dead" or self._choices.encounter.rules.is_dead(
            who
        )
        is_friend = who.side == "party" or who.is_pc or who.character_id in self.sharers
        return is_friend and not is_dead

    def _play(self, command: Command, draft: Character) -> None:
        play_alone(self._game, draft, command)

    def _recover(self, id: str) -> None:
        """Rest and repair. Only those pay whom it helps, and whoever cannot pay goes without."""
        game, recovery, tired = self._game, self._choices.recovery, self.after[id]
        for command in recovery.commands(tired):
            self._try(id, partial(self._play, command), "No rest")
        if not game.sheet(tired).wear_to(game.sheet(self.after[id])):
            return
        repair = ceil(recovery.points_to_mend(tired) * self._terms.repair_price / PRICED_POINTS)
        if price := self._terms.rest_price + repair:
            pay = partial(self._upkeep.change_money, change=-price, reason="Rest and repair")
            if self._try(id, pay, "No rest or repair"):
                self.paid[id] = price
            else:
                self.after[id] = tired


def _counted(things: Counter[str]) -> list[str]:
    return [with_count(name, count) for name, count in things.items()]


def _listed(words: list[str]) -> str:
    text = ", ".join(words)
    return text if len(text) <= MAX_TOLD else f"{text[:MAX_TOLD]}…"
