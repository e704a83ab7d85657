"""The drop-down that chooses the pack in which entries are saved."""

from pathlib import Path

from arpdesk.core.errors import Refusal
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.entry_box import Choice, EntryBox
from arpdesk.storage.content.pack_editor import HOUSE_RULES, PackEditor


class PackBox(EntryBox):
    """Lists the campaign's own packs, and remembers the last one that was chosen."""

    _session: Session | None = None

    def list_packs(self, session: Session, pack_editor: PackEditor, entry_id: str = "") -> None:
        """List the packs to save in. An entry of the campaign's own stays in its pack."""
        if not self._session:
            self.chosen.connect(lambda path: session.preferences.setValue("pack", path))
        self._session, self._pack_editor, self._entry_id = session, pack_editor, entry_id
        own = pack_editor.own_packs()
        holding = [pack for pack in own if entry_id in pack.entries][-1:]
        choices = [Choice(str(pack.path), pack.header.name) for pack in holding or own]
        house = next((each for each in choices if each.text == HOUSE_RULES), None)
        if not holding and not house:
            choices.insert(0, house := Choice("", HOUSE_RULES))
        last = session.preference("pack")
        current = next((each for each in choices if each.id == last), house or choices[0])
        self.show_choices(choices, current.id)
        self.setEnabled(len(choices) > 1)

    def destination(self) -> Path | str:
        """Return the chosen pack for `PackEditor.save`, or refuse if it has gone."""
        assert self._session
        packs = {str(pack.path): pack.path for pack in self._pack_editor.packs.loaded}
        if (chosen := self.currentData()) and chosen not in packs:
            self.list_packs(self._session, self._pack_editor, self._entry_id)
            raise Refusal("Another program has removed or damaged that pack. Choose another.")
        return packs.get(chosen) or HOUSE_RULES
