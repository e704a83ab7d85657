"""Asks which wounds count, when a sheet and its running fight hold different ones."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QLabel

from arpdesk.engine.encounter import Encounter
from arpdesk.engine.fight import AnyCombatant
from arpdesk.gui.base.forms import Form
from arpdesk.gui.base.session import Session
from arpdesk.gui.widgets.chip_row import Chip, ChipRow


class UnsettledBar(Form):
    """Shows both sets of wounds of one unsettled character at a time, and keeps the one picked."""

    FORM = "play/unsettled"
    text: QLabel
    picks: ChipRow

    def show_fight(self, session: Session, encounter: Encounter, only: str = "") -> None:
        """Ask about the first unsettled character, or about the one with the id `only`."""
        campaign, wanted = (
            session.campaign,
            encounter.unsettled & ({only} if only else encounter.unsettled),
        )
        unsettled = (c for c in encounter.fight.combatants if c.character_id in wanted)
        who = next((c for c in unsettled if campaign.get(c.character_id)), None)
        self.setVisible(bool(who))
        if who:
            changes = campaign.fights.fight_changes, campaign.fights.sheet_changes
            in_fight, on_sheet = (", ".join(map(str, each(encounter, who))) for each in changes)
            self.text.setText(
                f"{who.name} has two sets of wounds.\n"
                f"In the fight: {in_fight or 'none'}.\nOn the sheet: {on_sheet or 'none'}."
            )
            keep = partial(_keep, session, encounter, who)
            self.picks.show_chips(
                [
                    Chip("Keep the fight's", lambda: keep("fight")),
                    Chip("Keep the sheet's", lambda: keep("sheet")),
                ]
            )


def _keep(
    session: Session, encounter: Encounter, who: AnyCombatant, which: Literal["fight", "sheet"]
) -> None:
    with session.reporting():
        session.campaign.fights.settle(encounter, who, which)
        session.save_soon()
        session.changed.emit()
