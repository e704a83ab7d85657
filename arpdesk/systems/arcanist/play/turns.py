"""What happens as a turn starts and ends, and in a rest."""

from pydantic import Field

from arpdesk.core.errors import Refusal
from arpdesk.core.sheet import MAX_IN_A_POOL
from arpdesk.engine.commands import Command, Edit, Rest
from arpdesk.engine.solo import SELF, Recovery
from arpdesk.engine.table import Table
from arpdesk.systems.arcanist import rules
from arpdesk.systems.arcanist.build import state
from arpdesk.systems.arcanist.build.character import Arcanist
from arpdesk.systems.arcanist.play import stat_block, wounding
from arpdesk.systems.arcanist.play.checks import TreatWound
from arpdesk.systems.arcanist.play.fighter import ArcanistFight, Fighter
from arpdesk.systems.arcanist.play.moving import OPPORTUNITY

# What each of these takes from the next turn, and how the log says so.
LOSSES = {
    state.STUNNED: (("move", "action"), "Stunned, and loses the turn"),
    state.KNOCKED_DOWN: (("move",), "Knocked down, and loses the move"),
}
MINUTES_UNCONSCIOUS = 30


def start(fight: ArcanistFight, table: Table, who: Fighter) -> None:
    who.moved, who.straight_at, who.reacted = 0, "", ()
    stat_block.renew(who, "turn", "round")
    ending = state.UNHARMED, state.WATCHING, state.BLOCKING
    for id in [id for id in who.statuses if id.partition(" ")[0] in ending]:
        who.end_status(id)
    if who.held_by and (not (holder := fight.get(who.held_by)) or holder.fled):
        wounding.set_free(who)
    who.change(table, "energy", max(0, who.stat("recharge")))
    for id, (lost, words) in LOSSES.items():
        if id in who.statuses:
            who.done |= dict.fromkeys(lost, 1)
            table.note(words)
            _count_down(who, id)


def end(fight: ArcanistFight, table: Table, who: Fighter) -> None:
    """End the penalties of its defences, and count down whatever lasts so many turns."""
    who.penalties = [each._replace(fresh=False) for each in who.penalties if each.fresh]
    if OPPORTUNITY not in who.done:
        who.end_status(state.ATTACK_SPENT)
    who.done = {}
    stat_block.renew(who, "turn")
    for id in [id for id, turns in who.statuses.items() if turns and id not in LOSSES]:
        if not _count_down(who, id):
            continue
        if id == state.DYING:
            who.dead = True
            wounding.follow_wounds(fight, who)
            table.note(f"{who.name} dies of the mortal injury", who)
        else:
            table.note(f"{state.status_name(id)} ends", who)


def _count_down(who: Fighter, id: str) -> bool:
    """Take one turn from a status, and return whether that has ended it."""
    who.statuses[id] -= 1
    if has_ended := who.statuses[id] <= 0:
        who.end_status(id)
    return has_ended


def rest(table: Table, who: Fighter, minutes: int | None) -> None:
    """Wake someone who has rested long enough, or refuse a rest that they would not survive."""
    if rules.MORTAL in who.wounds and not who.dead:
        raise Refusal(f"{who.name} would die of the mortal injury in 2 minutes. Treat it first.")
    if not who.dead and not who.is_up and (minutes is None or minutes >= MINUTES_UNCONSCIOUS):
        who.wounds = [face for face in who.wounds if face != rules.UNCONSCIOUS]
        who.derive_again()
        table.note(f"{who.name} comes round", who)


class ArcanistRecovery(Recovery):
    """What the party does after a fight."""

    recharge: bool = Field(default=True, title="Recharge shields")
    rest: bool = Field(default=False, title="Rest to full Health")
    treat: bool = Field(default=False, title="Treat broken bones")

    def commands(self, character: Arcanist) -> list[Command]:
        is_drained, can_rest = "energy" in character.lost, rules.MORTAL not in character.wounds
        broken = (face for face in character.wounds if face in rules.BROKEN_BONES)
        return [
            *([Edit(SELF, {"energy": MAX_IN_A_POOL})] if self.recharge and is_drained else []),
            *([Rest(SELF)] if self.rest and can_rest else []),
            *(TreatWound(SELF, face) for face in broken if self.treat),
        ]
