"""What a character of any game holds. Each game adds its build and its state."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AwareDatetime, Field, StringConstraints, model_validator

from arpdesk.core.blocks.model import Resistances, StatBlock
from arpdesk.core.content import E, Entry, Library, Reference, of_kind
from arpdesk.core.errors import Refusal, about
from arpdesk.core.journal import Journal
from arpdesk.core.ledger import MAX_LINES, MAX_MONEY, MONEY, LedgerLine, currency_name, folded
from arpdesk.core.model import LARGEST, Amount, Count, FrozenModel, Id, Line, Model, Prose, new_id
from arpdesk.core.sheet import Value
from arpdesk.core.stamps import Stamps
from arpdesk.core.text import fold

NO_REASON = "Adjustment"
MAX_TAGS = 100  # open and secret ones together
MAX_COUNTERS = 30
MAX_LOG_LINES = 500

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Status = Literal["alive", "dead", "fled"]
Portrait = Annotated[str, Field(max_length=1_000_000, pattern=r"^[A-Za-z0-9+/=]*$")]


class Options(FrozenModel):
    """A game's campaign options. Each field has a title and a description for its form."""


class Adjustment(FrozenModel):
    """A change to a stat that was made by hand. It is listed among the stat's sources."""

    stat: Id
    amount: Amount
    reason: Line = NO_REASON


class OwnedPile(Model):
    """One thing that is owned, or several of the same. Its id lasts for as long as it is owned."""

    id: Id = Field(default_factory=new_id)
    entry: Id
    count: Annotated[int, Field(ge=1, le=LARGEST)] = 1


class Character(Model):
    """What is stored of a character in any game: its choices and its state, and no totals.

    Each game subclasses it. It holds a copy of every entry that it uses, so its file needs no pack.
    Change one through `System.edited`, which keeps those copies in step.
    """

    # The fields that each hold the id of one chosen entry, with that entry's kind.
    chosen_fields: ClassVar[tuple[tuple[str, type[Entry]], ...]] = ()
    # The fields that change in play, and are no part of the build.
    wear_fields: ClassVar[tuple[str, ...]] = ()
    currency: ClassVar[str] = MONEY  # the ledger's id for what is in the purse
    starting_money: ClassVar[int] = 0
    # Fields that make sense only together, so that a merge takes all of them from one copy.
    merged_as_one: ClassVar[tuple[tuple[str, ...], ...]] = ()

    system: Id
    id: Id = Field(default_factory=new_id)
    name: Name
    kind: Literal["pc", "npc"] = "pc"
    status: Status = "alive"
    template: bool = False  # whether it is only a pattern for making NPCs
    player: Line = ""
    tags: list[Line] = Field(default_factory=list, max_length=MAX_TAGS)
    secret_tags: list[Line] = Field(default_factory=list, max_length=MAX_TAGS)
    notes: Prose = ""
    gm_notes: Prose = ""
    in_trash: bool = False
    counters: dict[Id, Count] = Field(default_factory=dict, max_length=MAX_COUNTERS)  # by name
    in_turn: bool = False  # whether its turn has started and not ended
    # The latest lines of play on its sheet. Each starts with a mark: see `engine.log.as_stored`.
    log: list[Line] = Field(default_factory=list, max_length=MAX_LOG_LINES)
    adjustments: list[Adjustment] = Field(default_factory=list, max_length=1000)
    block: StatBlock | None = None  # an NPC's final numbers, which take the place of a build
    resistances: Resistances = Field(default_factory=dict)  # beyond what its entries give
    # One more than the limit fits, since a full ledger of version 1 gains an opening line.
    ledger: list[LedgerLine] = Field(default_factory=list, max_length=MAX_LINES + 1)
    journal: Journal = Field(default_factory=list)  # read it through `core/timeline.py`
    journal_start: AwareDatetime | None = None  # the ledger's lines up to then only built it
    options: Options = Field(default_factory=Options)
    # Copies of the entries in use, so that the character needs no pack. Games narrow the type.
    content: dict[str, Any] = Field(default_factory=dict)
    stamps: Stamps | None = None  # `Campaign.change` keeps these, for merges
    portrait: Portrait = ""  # a JPEG in base64

    @model_validator(mode="after")
    def _check_tag_count(self) -> Self:
        if len(self.tags) + len(self.secret_tags) > MAX_TAGS:
            raise ValueError(f"it has more than the limit of {MAX_TAGS} tags")
        return self

    def duplicate(self, template: bool = False) -> Self:
        """Return a copy with a new id. With `template`, the copy is a pattern for making NPCs."""
        copy = self.checked_copy()
        copy.id, copy.name = new_id(), self.name if template else f"{self.name[:490]} (copy)"
        copy.log, copy.in_turn, copy.stamps = [], False, None
        copy.journal = []
        copy.start_journal()
        if template:
            copy.template, copy.kind, copy.player = True, "npc", ""
        return copy

    def start_journal(self) -> None:
        """Keep the ledger's present lines out of the journal, since they built the character."""
        self.journal_start = max((line.date for line in self.ledger if line.date), default=None)

    @property
    def journal_level(self) -> int:
        """The level for the journal to follow. It is 0 if a game has none, or buys them."""
        return 0

    def for_players(self) -> Self:
        """Return the copy that players may see: no GM notes, secret tags or secrets of entries.

        Every export, attachment and print is made from this, unless GM notes are asked for.
        """
        copy = self.model_copy()
        copy.hide_tags()
        copy.gm_notes, copy.secret_tags = "", []
        if self.stamps:  # a tag's stamp is stored under its name
            copy.stamps = self.stamps.only("tags", [f"/{tag}" for tag in copy.tags])
        copy.content = {id: entry.with_secret("") for id, entry in self.content.items()}
        return copy

    def keep_secrets_of(self, ours: Self) -> None:
        """Put back the state of play that `for_players` left out of a copy which has come home."""

    def shared(self, gm_notes: bool) -> Self:
        """Return what leaves the campaign: all of this character, or only the players' copy."""
        return self if gm_notes else self.for_players()

    @property
    def secrets(self) -> list[Entry]:
        """The entries that have a secret."""
        return [entry for entry in self.content.values() if entry.secret]

    def add_tags(self, tags: Iterable[str]) -> None:
        """Add as many of these open tags as there is room for."""
        new = (tag for tag in tags if tag not in self.secret_tags)
        self.tags = list(dict.fromkeys([*self.tags, *new]))[: MAX_TAGS - len(self.secret_tags)]

    def hide_tags(self, elsewhere: Collection[str] = ()) -> None:
        """Move to the secret tags each open tag that is secret here or, folded, `elsewhere`."""
        own = {fold(tag) for tag in self.secret_tags}
        secret = own.union(elsewhere)
        moved = {fold(tag): tag for tag in self.tags if fold(tag) in secret - own}
        self.secret_tags = [*self.secret_tags, *moved.values()]
        self.tags = [tag for tag in self.tags if fold(tag) not in secret]

    def references(self) -> Iterator[Reference]:
        """Yield the id and kind of each entry that the build names."""
        return ((id, kind) for name, kind in self.chosen_fields if (id := getattr(self, name)))

    def members(self) -> list[str]:
        """Return the ids of the campaign's characters that act through this one, as a crew does."""
        return []

    def follow(self, member: Self) -> None:
        """Bring up to date what this character copies from one of its `members`."""

    def take_wear(self, other: Self) -> None:
        """Copy the damage and spent points of another version, and keep this one's build."""
        for name in (*self.wear_fields, "counters", "in_turn", "log"):
            setattr(self, name, deepcopy(getattr(other, name)))

    @property
    def money(self) -> int:
        """What is in its purse."""
        return self.balance(self.currency)

    def balance(self, currency: str) -> int:
        """Return the sum of the ledger's lines in a currency."""
        return int(sum(line.amount for line in self.ledger if line.currency == currency))

    def record(self, line: LedgerLine) -> None:
        """Add a line to the ledger, and fold the oldest lines of money if there are too many."""
        with about("The ledger"):
            ledger = folded([*self.ledger, line], self.currency)
        if len(ledger) > MAX_LINES:
            raise Refusal(f"the ledger is full at {MAX_LINES:,} lines. Remove some first.")
        self.ledger = ledger

    def award(self, currency: str, amount: float, text: str) -> None:
        """Record an amount that was earned or lost, and that bought nothing."""
        if amount:
            self.record(LedgerLine(text=text[:500], currency=currency, amount=amount))

    def transact(self, currency: str, change: int, reason: str) -> None:
        """Record a change of a balance, and refuse one that cannot be paid or does not fit."""
        held = self.balance(currency)
        if change < 0 and held + change < 0:
            raise Refusal(
                f"{self.name} has {held:,} {currency_name(currency)}, "
                f"and needs {-change - held:,} more to pay {-change:,}."
            )
        if change > 0 and max(change, held + change) > MAX_MONEY:
            raise Refusal(f"{currency_name(currency)} must be at most {MAX_MONEY:,}.")
        self.award(currency, change, reason or ("Received" if change > 0 else "Spent"))

    def piles(self) -> list[Any]:
        """Return the list itself that holds its gear, in which each item is a `OwnedPile`."""
        raise NotImplementedError

    def pile(self, id: str) -> OwnedPile:
        """Return the pile with this id, or refuse if it has gone."""
        piles: list[OwnedPile] = self.piles()
        if found := next((pile for pile in piles if pile.id == id), None):
            return found
        raise Refusal(f"{self.name} no longer has that.")

    def counts(self) -> Counter[str]:
        """Return how many it owns of each entry, by the entry's id."""
        counts: Counter[str] = Counter()
        for pile in self.piles():
            counts[pile.entry] += pile.count
        return counts

    def use_up(self, id: str, count: int, earlier: Self) -> None:
        """Take some from a pile. A negative count puts them back, as `earlier` had them."""
        piles = self.piles()
        if pile := next((pile for pile in piles if pile.id == id), None):
            pile.count -= count
            piles[:] = [pile for pile in piles if pile.count > 0]
        elif count < 0:
            place = [pile.id for pile in earlier.piles()].index(id)
            piles.insert(place, earlier.piles()[place].model_copy(update={"count": -count}))
            self.embed(earlier.content)

    def apply_adjustments(self, stats: Mapping[str, Value]) -> None:
        """Add each adjustment to the sources of its stat, if the stat is among these."""
        for adjustment in self.adjustments:
            if adjustment.stat in stats:
                stats[adjustment.stat].add(adjustment.reason, adjustment.amount)

    def set_total(self, stat: str, wanted: int, present: int) -> None:
        """Set a stat block's number, or else bring a stat to a total with one adjustment."""
        if self.block:
            self.block = self.block.with_number(stat, wanted)
        elif amount := wanted - present:
            earlier = [a for a in self.adjustments if (a.stat, a.reason) == (stat, NO_REASON)]
            self.adjustments = [a for a in self.adjustments if a not in earlier]
            if amount := amount + sum(adjustment.amount for adjustment in earlier):
                self.adjustments.append(Adjustment(stat=stat, amount=amount))

    def entry(self, id: str, kind: type[E]) -> E:
        """Return the character's copy of an entry that it uses."""
        entry = self.content[id]
        assert isinstance(entry, kind)  # embed() has checked it
        return entry

    def entries(self, kind: type[E]) -> list[E]:
        """Return the character's copies of all entries of one kind."""
        return of_kind(self.content.values(), kind)

    def keep_copy(self, entry: Entry) -> None:
        """Store this copy of an entry in place of any other, for as long as it is used."""
        self.content[entry.id] = entry

    def choose(self, field: str, entry: Entry | None) -> None:
        """Set one of the `chosen_fields` to this entry, or to nothing."""
        setattr(self, field, entry and entry.id)
        if entry:
            self.keep_copy(entry)

    def available_entries(self, library: Library) -> Library:
        """Return the entries that it can choose from. Its own copies replace the library's."""
        return Library(library | self.content)

    def embed(self, library: Mapping[str, Entry]) -> None:
        """Keep copies of exactly the entries in use, and take any new one from the library."""
        known = {**library, **self.content}
        needed: list[Reference] = [(id, Entry) for id, e in known.items() if e.is_declaration]
        needed += self.references()
        held: dict[str, Entry] = {}
        for id, kind in needed:  # the list grows as it is read
            entry = known.get(id)
            if not isinstance(entry, kind) or entry.id != id:
                raise Refusal(f"it uses “{id}”, and holds no such entry.")
            if id not in held:
                held[id] = entry
                needed += entry.references()
        # Entries keep their places, so that an edit changes few lines of the file.
        self.content = {id: held[id] for id in (*self.content, *held) if id in held}
        self.check_limits()

    def check_limits(self) -> None:
        """Refuse a character whose fields are valid, but whose sheet would take too long."""
