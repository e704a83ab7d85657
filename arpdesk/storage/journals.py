"""The journals in a campaign: each character's, and the GM's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from arpdesk.core import journal
from arpdesk.core.character import Character
from arpdesk.core.journal import Keeper
from arpdesk.storage.campaign import SETTINGS, Campaign, Documents
from arpdesk.storage.settings import Settings


@dataclass(frozen=True)
class StoredJournal:
    """Reads and edits one journal, whoever keeps it."""

    campaign: Campaign
    key: str = SETTINGS  # or a character's id

    @property
    def keeper(self) -> Character | Settings:
        return self.campaign.character(self.key) if self.key else self.campaign.settings

    def edit(self, label: str, change: Callable[[Keeper], object], run: object = None) -> None:
        """Make a change, such as `journal.write`, as one undo step."""
        change(draft := self.keeper.checked_copy())
        self.campaign.change(label, {self.key: draft}, run)


def with_entries(campaign: Campaign, texts: Mapping[str, str], changed: Documents) -> Documents:
    """Return the changed documents, with an entry added to each of several journals.

    `texts` are by character id, and the GM's is under `SETTINGS`. Give the result to
    `Campaign.change`, and the entries are one undo step together with the other changes.
    """
    documents = dict(changed)
    for key, text in texts.items():
        held = changed.get(key) or StoredJournal(campaign, key).keeper
        assert not isinstance(held, str)  # only a pack is plain text
        journal.write(draft := held.checked_copy(), text)
        documents[key] = draft
    return documents
