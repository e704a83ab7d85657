"""A step of play against an edit, in each game. Run: python benchmarks/play.py"""

import statistics
from itertools import count, cycle

from measure import report, scratch_home, to_the_repaint

LOG_LINES = 2000


def step_against_edit(window, game) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    window.characters.add_examples(game)
    editor, campaign, amounts = window.characters.editor, window.session.campaign, count()
    editor.go_to_command_box()
    box, sheet = editor.log_panel.box, editor.controller.player.sheet
    actions = sheet.encounter.rules.actions(sheet.encounter.fight, sheet.who)
    attack = next(action.name for action in actions if action.aim == "enemy")
    lines = cycle(["turn", f"use {attack} miss anyway", "-1", "+20", "end"])
    pool, life = next(iter(editor.sheet.pools.items()))

    def step() -> None:
        box.setText("n" if editor.controller.player.sheet.waiting else next(lines))
        QTest.keyClick(box, Qt.Key.Key_Return)
        assert not box.text(), f"“{box.text()}” was refused: {editor.log_panel.refusal.text()}"

    def edit() -> None:
        """Change a total, which every game can do, with its Build tab and live sheet in view."""
        wanted, present = life.max + next(amounts) % 7 + 1, editor.sheet.life.max
        editor.controller.edit("an edit", lambda who: who.set_total(pool, wanted, present), "run")

    for _ in range(2 * LOG_LINES):
        if len(sheet.log) < LOG_LINES:
            step()
    assert len(sheet.log) >= LOG_LINES, f"The log has stopped at {len(sheet.log)} lines."
    steps, edits = [], []
    for _ in range(8):  # taking turns evens out the machine's moods
        editor.tabs.setCurrentIndex(1)
        edits += [to_the_repaint(edit) for _ in range(12)][2:]
        while campaign.history.done[-1].label == "an edit":  # a pause parts a run of them
            campaign.undo()  # which brings back the long log, as an edit starts a new one
        editor.go_to_command_box()
        steps += [to_the_repaint(step) for _ in range(12)][2:]
        assert len(editor.controller.player.sheet.log) >= LOG_LINES
    step_time, edit_time = statistics.median(steps), statistics.median(edits)
    detail = f"{step_time * 1000:.1f} ms / {edit_time * 1000:.1f} ms"
    report(
        f"A step of play, to the repaint: {game.name}", step_time / edit_time, 2, "× edit", detail
    )


def main() -> None:
    with scratch_home():
        from arpdesk import systems
        from arpdesk.gui import app

        app.make_application()
        window = app.open_window()
        window.resize(1280, 720)
        for id in systems.installed():
            step_against_edit(window, window.session.campaign.game(id))
        window.close()


if __name__ == "__main__":
    main()
