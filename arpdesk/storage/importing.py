"""Bringing characters from files into a campaign."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from arpdesk import systems
from arpdesk.core.character import Character, Options
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.journal import drop_overruled_levels
from arpdesk.core.merging import stamping
from arpdesk.core.merging.merge import Conflict, Merge, Path, Pick
from arpdesk.core.merging.wording import Worded, excerpt, names_in, worded
from arpdesk.core.model import new_id
from arpdesk.core.sheet import Change
from arpdesk.core.statblock import differences
from arpdesk.core.system import System
from arpdesk.core.text import fold, named_or_counted
from arpdesk.core.timeline import timeline
from arpdesk.storage import option_mismatches, secret_tags
from arpdesk.storage.campaign import SETTINGS, Campaign

Take = Literal["merge", "both", "build", "wear", "copy"]
MAX_ENTRIES_NAMED = 20
NO_COMMON_PAST = "The two copies have no common past, so arpdesk cannot tell who changed what."


@dataclass
class CharacterImport:
    """A character about to be imported, and what importing it would change.

    A character has a build and a present state, such as its damage, which `--take` calls "wear". If
    the campaign has the character already, the user may merge the two copies, or take either part
    of the incoming one, or both.
    """

    game: System[Any]
    sent: Character
    incoming: Character  # the same, with the campaign's options and its packs' secrets
    existing: Character | None
    secret_tags: Collection[str]  # the campaign's, folded
    take: Take = "both"  # what to take if it is already here. "copy" adds it beside that one
    picks: dict[Path, Pick] = field(default_factory=dict)  # for the conflicts of a merge

    @property
    def result(self) -> Character:
        """Return the character as the campaign would hold it after the import."""
        if not self.existing:
            return self.incoming.checked_copy()
        if self.take == "copy":
            return self.incoming.checked_copy().model_copy(update={"id": new_id()})
        return self._taken(self.take)

    @property
    def merge(self) -> Merge:
        assert self.existing
        return Merge(self.existing, self.incoming, self.picks)

    @property
    def conflicts(self) -> list[tuple[Conflict, Worded]]:
        """Return what both copies have changed, or nothing unless they are to be merged."""
        if not self.existing or self.take != "merge" or not (found := self.merge.conflicts):
            return []
        names = names_in([self.existing, self.incoming], self.game.sheet(self.existing))
        return [(conflict, worded(conflict, names)) for conflict in found]

    @property
    def build_changes(self) -> list[Change]:
        """Return what taking the build would change."""
        return changes_between(self.existing, self._taken("build")) if self.existing else []

    @property
    def wear_changes(self) -> list[Change]:
        """Return what taking the present state would change, on the build that is kept."""
        if not self.existing:
            return []
        if self.take == "wear":
            pair = self.existing, self._taken("wear")
        else:
            pair = self._taken("build"), self._taken("both")
        before, after = map(self.game.sheet, pair)
        return before.wear_to(after) or differences(before, after)  # a spare item may be damaged

    @property
    def changes(self) -> list[Change]:
        """Return the changes from the campaign's character to the result."""
        if self.existing and self.take == "merge":
            return changes_between(self.existing, self.result)
        return [
            *(self.build_changes if self.take in ("both", "build") else ()),
            *(self.wear_changes if self.take in ("both", "wear") else ()),
        ]

    @property
    def option_changes(self) -> list[Change]:
        """Return how the campaign's options differ from the file's, and what that changes."""
        changed = option_mismatches.changes(self.sent.options, self.incoming.options)
        return changed + changes_between(self.sent, self.incoming) if changed else []

    def _taken(self, take: Take) -> Character:
        assert self.existing
        ours, theirs = self.existing.model_copy(), self.incoming
        ours.hide_tags(self.secret_tags)  # the player never saw these, so did not remove them

        def finish(draft: Character) -> None:
            if take in ("build", "wear"):
                _take_present_state(draft, theirs if take == "wear" else ours)
            _keep_what_is_ours(draft, ours, ours if take == "wear" else theirs, take == "merge")
            if take == "merge":
                drop_overruled_levels(draft, draft.journal_level)
            draft.hide_tags([fold(tag) for tag in theirs.secret_tags])

        start = self.merge.result if take == "merge" else ours if take == "wear" else theirs
        taken: Character = self.game.edited(start, finish)
        return taken


def _keep_what_is_ours(draft: Character, ours: Character, sent: Character, merged: bool) -> None:
    """Keep a player's file from erasing the GM's tags, secrets, notes or status.

    The file's secrets are taken only where we have none. A merge has settled the open tags and the
    status already.
    """
    tags = [*draft.tags, *sent.secret_tags]
    draft.tags, draft.secret_tags = [] if merged else ours.tags, ours.secret_tags
    draft.add_tags(tags)
    draft.keep_secrets_of(ours)
    for entry in (*sent.secrets, *ours.secrets):
        if entry.id in draft.content:
            draft.keep_copy(draft.content[entry.id].with_secret(entry.secret))
    draft.gm_notes = ours.gm_notes or sent.gm_notes
    draft.status = draft.status if merged else ours.status
    draft.template, draft.in_trash, draft.options = ours.template, False, sent.options


def _take_present_state(draft: Character, other: Character) -> None:
    """Take another character's present state, with the entries of the items that come with it."""
    draft.take_wear(other)
    needed = list(draft.references())
    for id, _ in needed:  # the list grows as it is read
        if id not in draft.content:
            draft.keep_copy(other.content[id])
            needed += other.content[id].references()


def changes_between(before: Character, after: Character) -> list[Change]:
    """Return the differences in two characters' sheets, notes, players, portraits and journals."""
    changes = differences(systems.sheet_of(before), systems.sheet_of(after))
    for name in ("kind", "status", "player", "notes"):
        if (old := getattr(before, name)) != (new := getattr(after, name)):
            changes.append(Change(name.title(), excerpt(old, new), excerpt(new, old)))
    if before.portrait != after.portrait:
        changes.append(Change("Portrait", "the old one", "another" if after.portrait else "none"))
    return changes + _journal_changes(before, after)


def _journal_changes(before: Character, after: Character) -> list[Change]:
    """Return the latest entries that come, go or change, and a count of any others."""
    old, new = ({row.id: row for row in timeline(each)} for each in (before, after))
    alike = {(row.day, row.text) for row in old.values() if row.is_automatic}
    alike &= {(row.day, row.text) for row in new.values()}  # such as a level entered on both sides
    changes = []
    for id, row in (old | new).items():
        was, now = old.get(id), new.get(id)
        if was == now or (row.is_automatic and (row.day, row.text) in alike):
            continue
        moved = f"{was.day} → " if was and was.day != row.day else ""
        texts = (
            excerpt(one.text, other.text if other and other.text != one.text else "")
            if one
            else "none"
            for one, other in ((was, now), (now, was))
        )
        changes.append(Change(f"Journal, {moved}{row.day}", *texts))
    if (more := len(changes) - MAX_ENTRIES_NAMED) > 0:
        changes[:more] = [Change("Journal", "none", f"changes to earlier entries: {more:,}")]
    return changes


def plan(campaign: Campaign, characters: Iterable[Character]) -> list[CharacterImport]:
    """Work out what importing these characters would do, and change nothing.

    Each takes the campaign's options. A campaign that does not yet play a game takes the options of
    that game's first character instead.
    """
    imports: dict[str, CharacterImport] = {}
    adopted: dict[str, Options] = {}
    secret = secret_tags.of(campaign)
    for sent in secret_tags.marked(campaign, characters):
        game = campaign.game(sent.system)
        adopted.setdefault(
            game.id, campaign.options(game) if campaign.plays(game) else sent.options
        )
        incoming = sent.model_copy(update={"options": adopted[game.id], "in_trash": False})
        if sent.id in imports and imports[sent.id].sent != sent:  # two versions in one import
            incoming.id = new_id()
        existing = campaign.get(incoming.id)
        held = existing.content if existing else {}
        incoming.content = Library(  # an entry that a player took from a pack regains its secret
            (id, entry if id in held else entry.or_secret_of(game.library.get(id)))
            for id, entry in sent.content.items()
        )
        imports[incoming.id] = CharacterImport(game, sent, incoming, existing, secret)
    return list(imports.values())


def apply(campaign: Campaign, imports: list[CharacterImport]) -> list[Character]:
    """Carry out the planned imports as one step, and return the characters."""
    for each in imports:
        if campaign.get(each.incoming.id) != each.existing:
            raise Refusal(
                f"Another program changed {each.sent.name} while the dialog was open, so "
                "nothing was imported. Import the file again to see the new differences."
            )
    results = [each.result for each in imports]
    for each, result in zip(imports, results, strict=True):
        if each.existing and each.take != "copy":
            copies = [each.existing, each.incoming]
            result.stamps = stamping.made_from(copies, result, campaign.place)
    settings = campaign.settings.checked_copy()  # which may adopt the options of a new game
    for character in results:
        if character.options != campaign.options(systems.system(character.system)):
            settings.options[character.system] = character.options.model_dump(mode="json")
    adopted = {SETTINGS: settings} if settings != campaign.settings else {}
    what = named_or_counted([each.name for each in results], "character")
    campaign.change(
        f"import {what}", {**adopted, **{each.id: each for each in results}}, as_is=True
    )
    return results
