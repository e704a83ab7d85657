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
from arpdesk.storage import secret_tags
from arpdesk.storage.campaign import SETTINGS, Campaign, Documents

Take = Literal["both", "build", "wear", "copy"]
MAX_QUOTED = 200


@dataclass
class CharacterImport:
    """A character about to be imported, and what importing it would change."""

    game: System[Any]
    sent: Character
    incoming: Character  # the same, with the campaign's options and its packs' secrets
    existing: Character | None
    take: Take = "both"  # of a character that is already here; "copy" keeps the two

    @property
    def result(self) -> Character:
        if not self.existing:
            return self.incoming.checked_copy()
        if self.take == "copy":
            return self.incoming.checked_copy().model_copy(update={"id": new_id()})
        return self._merged(self.take)

    @property
    def build_changes(self) -> list[Change]:
        """What taking the build changes."""
        return changes_between(self.existing, self._merged("build")) if self.existing else []

    @property
    def wear_changes(self) -> list[Change]:
        """What taking the wear changes: on the campaign's build if only the wear is taken."""
        if not self.existing:
            return []
        if self.take == "wear":
            pair = self.existing, self._merged("wear")
        else:
            pair = self._merged("build"), self._merged("both")
        before, after = map(self.game.sheet, pair)
        return before.wear_to(after) or differences(before, after)  # such as a spare's dents

    @property
    def changes(self) -> list[Change]:
        """What is taken, from the campaign's character to the result."""
        return [
            *(self.build_changes if self.take in ("both", "build") else ()),
            *(self.wear_changes if self.take in ("both", "wear") else ()),
        ]

    @property
    def option_changes(self) -> list[Change]:
        """From the file's options to the campaign's."""
        before, after = self.sent.options, self.incoming.options
        changes = [
            Change(field.title or name, _word(getattr(before, name)), _word(getattr(after, name)))
            for name, field in type(after).model_fields.items()
        ]
        changed = [change for change in changes if change.before != change.after]
        return changed + changes_between(self.sent, self.incoming) if changed else []

    def _merged(self, take: Take) -> Character:
        ours, theirs = self.existing, self.incoming
        assert ours

        def merge(draft: Any) -> None:
            if take != "both":
                _take_wear(draft, theirs if take == "wear" else ours)
            # What is the GM's survives a player's file.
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


def _take_wear(draft: Any, other: Character) -> None:
    """With the entries of any items that come with it, and no others."""
    draft.take_wear(other)
    needed = list(draft.references())
    for id, _ in needed:  # the list grows as it is read
        if id not in draft.content:
            draft.keep_copy(other.content[id])
            needed += other.content[id].references()


def _word(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)


def _excerpt(text: str, other: str) -> str:
    """From just before the first word that differs: notes mostly grow at their end."""
    words = text.split()
    same = takewhile(bool, map(str.__eq__, words, other.split()))
    start = max(0, sum(same) - 3)
    rest = " ".join(words[start:])
    return f"“{'…' * bool(start)}{rest[:MAX_QUOTED]}{'…' * (len(rest) > MAX_QUOTED)}”"


def changes_between(before: Character, after: Character) -> list[Change]:
    changes = differences(systems.sheet_of(before), systems.sheet_of(after))
    for field in ("kind", "player", "notes"):
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            changes.append(Change(field.title(), _excerpt(old, new), _excerpt(new, old)))
    if before.portrait != after.portrait:
        changes.append(Change("Portrait", "the old one", "another" if after.portrait else "none"))
    return changes


def plan(campaign: Campaign, characters: Iterable[Character]) -> list[CharacterImport]:
    """A campaign that does not yet play a game takes the options of its first character."""
    arrivals: dict[str, CharacterImport] = {}
    adopted: dict[str, Options] = {}
    for sent in secret_tags.marked(campaign, characters):
        game = campaign.game(sent.system)
        adopted.setdefault(
            game.id, campaign.options(game) if campaign.plays(game) else sent.options
        )
        incoming = sent.model_copy(update={"options": adopted[game.id], "in_trash": False})
        if sent.id in arrivals and arrivals[sent.id].sent != sent:  # two versions in one import
            incoming.id = new_id()
        existing = campaign.get(incoming.id)
        incoming.content = _with_pack_secrets(game.library, sent, existing)
        arrivals[incoming.id] = CharacterImport(game, sent, incoming, existing)
    return list(arrivals.values())


def _with_pack_secrets(library: Library, sent: Character, existing: Character | None) -> Library:
    """Return the sent entries. One that a player took from a pack regains that pack's secret."""
    held = existing.content if existing else {}
    return Library(
        (id, entry if id in held else entry.or_secret_of(library.get(id)))
        for id, entry in sent.content.items()
    )


def apply(campaign: Campaign, arrivals: list[CharacterImport]) -> list[Character]:
    """Import them, as one step."""
    for arrival in arrivals:
        if campaign.get(arrival.incoming.id) != arrival.existing:
            raise Refusal(
                f"Another program changed {arrival.sent.name} while the dialog was open, so "
                "nothing was imported. Import the file again to see the new differences."
            )
    results = [arrival.result for arrival in arrivals]
    settings = campaign.settings.checked_copy()
    for character in results:
        if character.options != campaign.options(systems.system(character.system)):
            settings.options[character.system] = character.options.model_dump(mode="json")
    documents: Documents = {character.id: character for character in results}
    if settings != campaign.settings:
        documents = {SETTINGS: settings, **documents}
    what = named_or_counted([each.name for each in results], "character")
    campaign.change(f"import {what}", documents)
    return results
