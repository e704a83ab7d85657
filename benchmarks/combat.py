"""An answer in a small and a large fight, and the odds table. Run: python benchmarks/combat.py"""

import statistics
from functools import partial

from builder import FRAME, add_examples
from measure import report, scratch_home, seconds, to_the_repaint

ANSWERS = 60


def step(encounter) -> None:
    """Answer, attack, or end the turn. Nobody drops, so the fight can be as long as is wanted."""
    fight, waiting = encounter.fight, encounter.scene.open
    if waiting:
        encounter.roll() if waiting.question.sides else encounter.answer(0)
    elif (move := encounter.rules.moves(fight, fight.active)[0]).barred:
        encounter.do("next", "end_turn")
    else:
        target = fight.fighters[fight.fighters.index(fight.active) - 1]
        encounter.do("attack", "use", actor=fight.active_id, move=move.id, targets=[target.id])


def make_fight(desk, combatants: int, lines: int):
    from arpdesk.core.fields import with_fields

    encounter = desk.encounters.new(desk.encounter.game)
    terron = desk.session.campaign.find("Terron")
    sturdy = with_fields(encounter.game, terron, {"health": "900000", "ap_max": "20"})
    for side, copies in (("party", combatants // 2), ("foes", combatants - combatants // 2)):
        desk.encounters.join(encounter, [sturdy], copies, side)
    desk.encounters.start(encounter)
    while len(encounter.log) < lines:
        step(encounter)
    return encounter


def answer_times(desk, encounter) -> list[float]:
    to_the_repaint(partial(desk.show, encounter))
    times = []
    while len(times) < ANSWERS // 3:
        is_an_answer = bool(encounter.scene.open)
        taken = to_the_repaint(partial(desk.change, step))
        desk.session.save()  # it follows the repaint, and is timed by itself below
        times += [taken] * is_an_answer
    return times


def slider(page) -> None:
    desk = page.desk
    times = []
    for _ in range(5):
        while desk.encounter.scene.open or desk.fight.active.attacks:
            desk.change(step)
        desk.do("AP", "overrule", id=desk.fight.active_id, pools={"ap": 20})  # forgets the odds
        desk.session.save()
        times += [to_the_repaint(partial(page.turn.boost.setValue, k)) for k in range(1, 20)]
        assert "Chance to hit" in page.turn.odds.columns[19]
    worst = statistics.quantiles(times, n=20)[-1]
    detail = f"{statistics.median(times) * 1000:.1f} ms; 95 % within {worst * 1000:.1f} ms"
    report(
        "The odds table, for a step of the slider",
        statistics.median(times) / FRAME,
        1,
        "frames",
        detail,
    )


def main() -> None:
    with scratch_home():
        add_examples()
        from arpdesk.gui import app

        _qt = app.QApplication.instance() or app.make_application()
        window = app.open_window()
        window.resize(1280, 720)
        window.show_combat.click()
        desk = window.combat.desk
        fights = make_fight(desk, 5, 20), make_fight(desk, 50, 2000)
        times = [[], []]
        for _ in range(3):  # in turns, to even out the machine's moods
            for each, encounter in zip(times, fights, strict=True):
                each += answer_times(desk, encounter)
        small, large = map(statistics.median, times)
        report("An answer, with 50 combatants and 2,000 lines", large * 1000, 50, "ms")
        report(
            "The same, against a fight of 5", large / small, 2, "×", f"{small * 1000:.1f} ms with 5"
        )
        desk.change(step)
        print(f"Saving the large fight takes {seconds(desk.session.save) * 1000:.0f} ms.")
        slider(window.combat)
        window.close()


if __name__ == "__main__":
    main()
