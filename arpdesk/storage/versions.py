"""A character's earlier versions, and going back to one."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from arpdesk.core.character import Character
from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import Change
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign
from arpdesk.storage.disk import backups
from arpdesk.storage.importing import changes_between


class Version(NamedTuple):
    """A character as one of its backups holds it."""

    saved: datetime
    character: Character  # as it would be restored

    def changes_from(self, now: Character) -> list[Change]:
        """Return what restoring this version would change."""
        then = self.character
        changes = changes_between(now, then)
        for label, after, before in (
            ("Tags", ", ".join(then.tags), ", ".join(now.tags)),
            ("Secret tags", ", ".join(then.secret_tags), ", ".join(now.secret_tags)),
        ):
            if before != after:
                changes.append(Change(label, before or "none", after or "none"))
        if now.gm_notes != then.gm_notes:
            changes.append(Change("GM notes", "the current ones", "the earlier ones"))
        if _secrets(now) != _secrets(then):
            changes.append(Change("Secrets", "the current ones", "the earlier ones"))
        return changes


def _secrets(character: Character) -> dict[str, str]:
    return {entry.id: entry.secret for entry in character.secrets}


def earlier(campaign: Campaign, now: Character) -> Iterator[Version]:
    """Yield a character's backups, newest first, without damaged ones and repeats."""
    path, later = campaign.path(now.id), now
    as_now = {"id": now.id, "options": now.options, "in_trash": False, "stamps": now.stamps}
    for backup in backups.of(path) if path else ():
        with suppress(Refusal):
            then = character_file.read_json(backup.path)
            if then.system == now.system and (then := then.model_copy(update=as_now)) != later:
                yield Version(backup.saved, later := then)


def restore(campaign: Campaign, version: Version, as_a_copy: bool = False) -> Character:
    character = then = version.character
    if as_a_copy:  # it keeps the journal, as a lost entry may be what is wanted back
        character = then.duplicate()
        character.journal, character.journal_start = then.journal, then.journal_start
    campaign.change(f"restore an earlier {then.name}", {character.id: character}, as_is=True)
    return character
