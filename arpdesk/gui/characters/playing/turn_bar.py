"""The buttons that start and end a turn, rest, and begin the next fight."""

from PySide6.QtWidgets import QPushButton

from arpdesk.gui.base.theme import px, set_role
from arpdesk.gui.characters.playing.part import PlayPart
from arpdesk.gui.widgets.labels import ElidedLabel


class TurnBar(PlayPart):
    """Starts and ends the character's turn, and says how it stands."""

    FORM = "play/turn_bar"
    start_turn: QPushButton
    end_turn: QPushButton
    state: ElidedLabel
    revive: QPushButton
    copy_post: QPushButton
    rest: QPushButton
    new_fight: QPushButton
    shows_points = True  # or else the game shows them in its own way

    def wire(self) -> None:
        self.start_turn.setFixedWidth(px(92))  # or it would widen a little when it turns bold
        for button, line in (
            (self.start_turn, "turn"),
            (self.end_turn, "end"),
            (self.revive, "revive"),
            (self.rest, "rest"),
            (self.new_fight, "new fight"),
        ):
            button.clicked.connect(lambda _=False, line=line: self.play.run_line(line))
        self.copy_post.clicked.connect(self._copy_post)

    def _copy_post(self) -> None:
        from arpdesk.gui.sharing import posting  # it is not needed at the start

        is_for_a_forum = self.rules.post_style == "bbcode"
        posting.copy_log(self.play.session, "", self.play.sheet.post, is_for_a_forum)

    def refresh(self) -> None:
        sheet, summary = self.play.sheet, self.rules.summarize(self.who)
        is_active = bool((active := self.fight.active) and active.is_played_by(self.who.id))
        is_my_turn = is_active and not sheet.is_starting_turn
        set_role(self.start_turn, "" if is_my_turn else "primary")
        self.end_turn.setEnabled(is_my_turn)
        for button in (self.rest, self.new_fight):
            button.setEnabled(sheet.is_alone)
        self.revive.setVisible(bool(summary.state))
        points = summary.points if self.shows_points else None
        is_a_pool = points in self.rules.pools(self.who).values()
        left = f"{points.label} {points.text}" if points and not is_a_pool else ""
        self.state.setText(summary.state or left)
        set_role(self.state, "danger" if summary.state else "muted")
