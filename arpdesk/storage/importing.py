"""Bringing characters from files into a campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal

from arpdesk import systems
from arpdesk.core.character import Character, Options
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.sheet import Change
from arpdesk.core.statblock import differences
from arpdesk.core.system import System
from arpdesk.core.text import fold, named_or_counted
from arpdesk.storage import option_mismatches, secret_tags
from arpdesk.storage.campaign import SETTINGS, Campaign

Take = Literal["both", "build", "wear", "copy"]
MAX_QUOTED = 200


@dataclass
class CharacterImport:
    """A character about to be imported, and what importing it would change.

    A character has a build and a present state, such as its damage, which `--take` calls "wear". If
    the campaign has the character already, the user may take either part or both.
    """

    game: System[Any]
    sent: Character
    incoming: Character  # the same, with the campaign's options and its packs' secrets
    existing: Character | None
    take: Take = "both"  # what to take if it is already here. "copy" adds it beside that one

    @property
    def result(self) -> Character:
        """Return the character as the campaign would hold it after the import."""
        if not self.existing:
            return self.incoming.checked_copy()
        if self.take == "copy":
            return self.incoming.checked_copy().model_copy(update={"id": new_id()})
        return self._merged(self.take)

    @property
    def build_changes(self) -> list[Change]:
        """Return what taking the build would change."""
        return changes_between(self.existing, self._merged("build")) if self.existing else []

    @property
    def wear_changes(self) -> list[Change]:
        """Return what taking the present state would change, on the build that is kept."""
        if not self.existing:
            return []
        if self.take == "wear":
            pair = self.existing, self._merged("wear")
        else:
            pair = self._merged("build"), self._merged("both")
        before, after = map(self.game.sheet, pair)
        return before.wear_to(after) or differences(before, after)  # a spare item may be damaged

    @property
    def changes(self) -> list[Change]:
        """Return the changes from the campaign's character to the result."""
        return [
            *(self.build_changes if self.take in ("both", "build") else ()),
            *(self.wear_changes if self.take in ("both", "wear") else ()),
        ]

    @property
    def option_changes(self) -> list[Change]:
        """Return how the campaign's options differ from the file's, and what that changes."""
        changed = option_mismatches.changes(self.sent.options, self.incoming.options)
        return changed + changes_between(self.sent, self.incoming) if changed else []

    def _merged(self, take: Take) -> Character:
        ours, theirs = self.existing, self.incoming
        assert ours

        def merge(draft: Character) -> None:
            if take != "both":
                _take_present_state(draft, theirs if take == "wear" else ours)
            # A player's file must not erase the GM's tags, secrets, notes or status.
            sent_tags = [*draft.tags, *draft.secret_tags]
            draft.tags, draft.secret_tags = ours.tags, ours.secret_tags
            draft.add_tags(sent_tags)
            draft.hide_tags([fold(tag) for tag in theirs.secret_tags])
            for entry in (entry for entry in ours.secrets if entry.id in draft.content):
                draft.keep_copy(draft.content[entry.id].with_secret(entry.secret))
            draft.gm_notes = ours.gm_notes or draft.gm_notes
            draft.status, draft.template, draft.in_trash = ours.status, ours.template, False

        merged: Character = self.game.edited(ours if take == "wear" else theirs, merge)
        return merged


def _take_present_state(draft: Character, other: Character) -> None:
    """Take another character's present state, with the entries of the items that come with it."""
    draft.take_wear(other)
    needed = list(draft.references())
    for id, _ in needed:  # the list grows as it is read
        if id not in draft.content:
            draft.keep_copy(other.content[id])
            needed += other.content[id].references()


def _excerpt(text: str, other: str) -> str:
    """Quote a text from just before it differs from the other, as notes mostly grow at the end."""
    words = text.split()
    same = takewhile(bool, map(str.__eq__, words, other.split()))
    start = max(0, sum(same) - 3)
    rest = " ".join(words[start:])
    return f"“{'…' if start else ''}{rest[:MAX_QUOTED]}{'…' if len(rest) > MAX_QUOTED else ''}”"


def changes_between(before: Character, after: Character) -> list[Change]:
    """Return the differences in two characters' sheets, notes, players and portraits."""
    changes = differences(systems.sheet_of(before), systems.sheet_of(after))
    for field in ("kind", "player", "notes"):
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            changes.append(Change(field.title(), _excerpt(old, new), _excerpt(new, old)))
    if before.portrait != after.portrait:
        changes.append(Change("Portrait", "the old one", "another" if after.portrait else "none"))
    return changes


def plan(campaign: Campaign, characters: Iterable[Character]) -> list[CharacterImport]:
    """Work out what importing these characters would do, and change nothing.

    Each takes the campaign's options. A campaign that does not yet play a game takes the options of
    that game's first character instead.
    """
    imports: dict[str, CharacterImport] = {}
    adopted: dict[str, Options] = {}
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
        imports[incoming.id] = CharacterImport(game, sent, incoming, existing)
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
    settings = campaign.settings.checked_copy()  # which may adopt the options of a new game
    for character in results:
        if character.options != campaign.options(systems.system(character.system)):
            settings.options[character.system] = character.options.model_dump(mode="json")
    adopted = {SETTINGS: settings} if settings != campaign.settings else {}
    what = named_or_counted([each.name for each in results], "character")
    campaign.change(f"import {what}", {**adopted, **{each.id: each for each in results}})
    return results
