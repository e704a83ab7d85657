"""What the GM decides after a fight. Nothing changes in the campaign until `Aftermath.end`."""

from contextlib import suppress
from functools import cache, partial
from typing import Annotated, Any

from pydantic import Field, ValidationError

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.ledger import MAX_MONEY
from arpdesk.core.model import LARGEST, Count, Model
from arpdesk.core.roster.rewards import rewards_for
from arpdesk.core.roster.treasure import Treasure
from arpdesk.core.roster.upkeep_rules import Reward
from arpdesk.engine import line_up, naming, posts, sheets
from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.fights import ending, spoils
from arpdesk.storage.fights.fates import Fates, SavedFates
from arpdesk.storage.fights.settlement import Settlement
from arpdesk.storage.fights.spoils import Lot, Owner

Money = Annotated[int, Field(ge=0, le=MAX_MONEY)]


class Terms(Model):
    """The numbers and ticks that every game's aftermath has."""

    money: Money = 0  # in the treasure
    takes_purses: bool = True  # of the fallen NPCs among the foes
    rest_price: Money = 0  # for each who recovers anything
    repair_price: Money = 0  # for ten points
    writes_journals: bool = True


class _Saved(Model):
    """The choices as the encounter's file keeps them. `Aftermath` describes each."""

    prepared: Treasure  # the fight's, from which `treasure` and the money started
    treasure: Treasure
    terms: Terms
    fates: SavedFates = Field(default_factory=SavedFates)
    recovery: dict[str, Any] = Field(default_factory=dict)
    claims: dict[str, dict[str, Count]] = Field(default_factory=dict)
    amounts: dict[str, Count | Annotated[float, Field(ge=0, le=LARGEST)]] = Field(
        default_factory=dict
    )
    ticks: dict[str, bool] = Field(default_factory=dict)
    story: str | None = None  # unless it is still the suggested one
    looted: list[str] = Field(default_factory=list, fail_fast=True)

    @classmethod
    def of(cls, encounter: Encounter) -> "_Saved":
        """Return an encounter's choices. A treasure that has been edited since replaces theirs."""
        treasure = encounter.fight.treasure
        saved = cls(prepared=Treasure(), treasure=Treasure(), terms=Terms())
        with suppress(ValidationError):  # there are none, or they are damaged
            saved = cls.model_validate(encounter.aftermath)
        if saved.prepared != treasure:
            saved.prepared = saved.treasure = treasure
            saved.terms.money = min(treasure.money, MAX_MONEY)
        return saved


class Aftermath:
    """Holds the GM's choices for the end of one fight. `settle` works out what they come to."""

    def __init__(self, campaign: Campaign, encounter: Encounter) -> None:
        if encounter.fight.status == "ended":
            raise Refusal("This fight has ended.")
        self.campaign, self.encounter, self.game = campaign, encounter, encounter.game
        campaign.fights.follow(encounter, after_undo=True)
        saved, self.recovery = _Saved.of(encounter), encounter.rules.recovery()
        with suppress(ValidationError):
            self.recovery = encounter.rules.recovery.model_validate(saved.recovery)
        self.fates = Fates(encounter, saved.fates)
        self.terms, self.treasure, self._prepared = saved.terms, saved.treasure, saved.prepared
        self.claims = saved.claims  # for each lot, how many each taker gets
        self.amounts = saved.amounts  # of the rewards that the GM has set, by label
        self.ticks = saved.ticks  # who shares, where the GM has said so, by character
        self._looted = saved.looted  # the ids of those who fell before the fight was resumed
        seen = [c for c in encounter.fight.combatants if c.side == "foes" and not c.hidden]
        foes = line_up.in_words(line_up.rows(encounter.fight, seen))
        self._usual_story = f"Fought {foes}." if foes else ""
        if encounter.fight.is_duel:
            self._usual_story = posts.duel_story(encounter.rules, encounter.fight)
        self.story = self._usual_story if saved.story is None else saved.story  # players read it
        self.unknown: list[str] = []  # why some of the treasure is in no lot
        self._holder_of = cache(partial(spoils.holder_of, self.game))
        self._owners: dict[str, Owner] = {}
        self._step = encounter.step

    @property
    def is_current(self) -> bool:
        """Whether the fight is at the step from which this was last worked out."""
        return self.encounter.step is self._step

    def catch_up(self) -> None:
        """Take in a change of the fight, such as one that follows an edit of a sheet."""
        if not self.is_current:
            self.fates.catch_up()
            self._owners, self._step = {}, self.encounter.step

    def keep(self) -> bool:
        """Have the choices saved with the encounter, and return whether any had changed."""
        saved = _Saved(
            prepared=self._prepared,
            treasure=self.treasure,
            terms=self.terms,
            fates=self.fates.saved,
            recovery=self.recovery.model_dump(mode="json"),
            claims=self.claims,
            amounts=self.amounts,
            ticks=self.ticks,
            story=None if self.story == self._usual_story else self.story,
            looted=self._looted,
        ).model_dump(mode="json")
        if has_changed := saved != self.encounter.aftermath:
            self.encounter.aftermath = saved
            self.campaign.encounters.touch(self.encounter)
        return has_changed

    def count_as_shared_out(self) -> None:
        """Leave out the treasure and the fallen, which an earlier aftermath has dealt with."""
        self._looted += [each.id for each in self.fallen]
        self.treasure, self.terms.money = Treasure(), 0
        self.keep()

    # Who

    @property
    def linked(self) -> list[AnyCombatant]:
        """Those who have a sheet, with the party first, in the order in which they joined."""
        everyone = self.fates.trial.fight.combatants
        found = (c for c in everyone if c.character_id and self.campaign.get(c.character_id))
        return sorted(found, key=lambda each: (each.side == "foes", each.joined))

    def has_lost(self, who: AnyCombatant) -> bool:
        """Return whether it is a foe or, in a duel, on a side that has nobody standing."""
        fight, rules = self.encounter.fight, self.encounter.rules
        if not fight.is_duel:
            return who.side == "foes"
        ours = [each for each in fight.combatants if each.side == who.side]
        is_npcs = not any(each.in_duel for each in ours)
        return is_npcs or not any(each in ours for each in rules.standing(fight))

    @property
    def sharers(self) -> list[AnyCombatant]:
        """Those who share and are rewarded. At first they are the party's living PCs."""
        living = [each for each in self.linked if self.fates.of(each) != "dead"]
        party = [each for each in living if not self.has_lost(each)]
        usual = {each.id for each in [each for each in party if each.is_pc] or party}
        return [each for each in living if self.ticks.get(each.character_id, each.id in usual)]

    @property
    def members(self) -> list[str]:
        """The ids of the living who fought only through a sharer, as the crew of a ship do."""
        present = {each.character_id for each in self.linked}
        ids = (id for each in self.sharers for id in self.owner(each).character.members())
        rows = (self.campaign.listings.get(id) for id in dict.fromkeys(ids) if id not in present)
        living = (row for row in rows if row and row.status != "dead" and not row.in_trash)
        return [row.id for row in living if row.system == self.game.id]

    @property
    def rewarded(self) -> list[str]:
        """The ids of those who get the awards. Members get them in the place of their sharer."""
        own = [c.character_id for c in self.sharers if not self.owner(c).character.members()]
        return own + [id for id in self.members if self.ticks.get(id, True)]

    @property
    def fallen(self) -> list[AnyCombatant]:
        """The dead, and the foes who are left lying."""
        rules, of = self.encounter.rules, self.fates.of
        lasting = (each for each in self.fates.trial.fight.combatants if not each.is_summoned)
        return [
            each
            for each in sorted(lasting, key=lambda c: c.side != "foes")
            if each.id not in self._looted
            if of(each) == "dead"
            or (of(each) == "stays" and self.has_lost(each) and not rules.is_up(each))
        ]

    def owner(self, who: AnyCombatant) -> Owner:
        """Return a combatant with what it still owns."""
        if who.character_id and (sheet := self.campaign.get(who.character_id)):
            return Owner(who.name, sheet, has_sheet=True)
        if who.id not in self._owners:
            left = sheets.as_left(self.encounter.rules, self.fates.trial.fight, who)
            self._owners[who.id] = Owner(naming.stem(who.name), left)
        return self._owners[who.id]

    # What

    @property
    def purses(self) -> list[Owner]:
        """The fallen foes whose money the party can take. A PC's stays its own."""
        foes = (self.owner(c) for c in self.fallen if c.side == "foes" and not c.is_pc)
        return [each for each in foes if each.character.money > 0]

    def lots(self) -> dict[str, Lot]:
        """Return the things of the treasure and of the fallen, by id."""
        holders, self.unknown = [], []
        for pile in self.treasure.things:
            try:
                holders.append(self._holder_of(pile))
            except Refusal as refusal:  # its pack may have gone
                self.unknown.append(f"{pile}: {refusal}")
        return spoils.lots_of(self.game, [*holders, *map(self.owner, self.fallen)])

    def find(self, text: str) -> None:
        """Add things such as "2 daggers, rope" to the treasure, or refuse and add none."""
        treasure = self.treasure.with_typed(self.game, text)
        for pile in set(treasure.things) - set(self.treasure.things):
            self._holder_of(pile)
        self.treasure = treasure

    def claims_on(self, lot: str) -> dict[str, int]:
        """Return how many of a lot each gets, without those who no longer share."""
        if not (claims := self.claims.get(lot)) or not (sharers := self.sharers):
            return {}
        takers = {spoils.SOLD, *(each.character_id for each in sharers)}
        return {id: count for id, count in claims.items() if id in takers and count}

    def unclaimed(self, id: str, lot: Lot) -> int:
        return max(0, lot.count - sum(self.claims_on(id).values()))

    def claim(self, id: str, takers: list[str], count: int) -> None:
        """Split some of a lot between takers. If none of it was left, it is dealt anew."""
        lot = self.lots()[id]
        left = self.unclaimed(id, lot)
        self.claims[id] = claims = self.claims_on(id) if left else {}
        for taker, share in spoils.split(min(count, left or lot.count), takers).items():
            claims[taker] = claims.get(taker, 0) + share

    def sell_the_rest(self) -> None:
        """Sell whatever nobody has claimed, if a shop pays anything for it."""
        for id, lot in self.lots().items():
            if (left := self.unclaimed(id, lot)) and lot.value(self.game):
                self.claims[id] = claims = self.claims_on(id)
                claims[spoils.SOLD] = claims.get(spoils.SOLD, 0) + left

    def rewards(self) -> list[Reward]:
        """Return what the game can award, each with the GM's amount or else the suggested one."""

        def sheets_of(some: list[AnyCombatant]) -> list[Character]:
            return [self.owner(each).character for each in some]

        beaten = [each for each in self.fallen if self.has_lost(each)]
        offered = rewards_for(self.game, sheets_of(self.sharers), sheets_of(beaten))
        return [each._replace(amount=self.amounts.get(each.label, each.amount)) for each in offered]

    # The result

    def settle(self) -> Settlement:
        """Work out what each sheet gets, or refuse with what stands in the way."""
        self.catch_up()
        return Settlement(self)

    def end(self) -> None:
        """End the fight, and write the sheets and journals, as one step."""
        if self.encounter.fight.status == "ended":
            raise Refusal("This fight has ended.")
        settlement = self.settle()
        if settlement.objection:
            raise Refusal(settlement.objection)
        ending.end(self.campaign, self.encounter, settlement.outcome(), settlement.documents())


def reopen(campaign: Campaign, encounter: Encounter) -> None:
    """Undo the end of a fight or, once that is too late, go on with the sheets as they stand."""
    if encounter.can_cross_end:
        campaign.fights.undo_or_redo(encounter, back=True)
        return
    with campaign.saver.together():
        ending.resume(campaign, encounter)
        Aftermath(campaign, encounter).count_as_shared_out()
