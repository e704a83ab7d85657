"""A fight with its history. Every change to a fight goes through `Encounter`."""

from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from arpdesk.core.character import Character, Options
from arpdesk.core.content import Library
from arpdesk.core.errors import Refusal
from arpdesk.core.model import new_id
from arpdesk.core.system import System
from arpdesk.engine.commands import AddNote, Command, Finish, Use
from arpdesk.engine.fight import AnyFight, Fight
from arpdesk.engine.log import Line
from arpdesk.engine.prompts import Roll, typed_faces
from arpdesk.engine.replay import (
    AT_THE_START,
    STEP_ENDS,
    Answer,
    OpenOffer,
    OpenPrompt,
    ReplayResult,
    replay,
)
from arpdesk.engine.rules import rules_of
from arpdesk.engine.several import APPLY, Draft, UseOnSeveral, draft

# These are raised when the parts of a saved fight do not fit together.
MISFITS = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError, AssertionError)
THE_END = "the end of the fight"
ASKED_AGAIN = "The rules have changed since this action was saved, so it starts again."
DROPPED = "The rules have changed since this action was saved, and it is no longer possible."


class Outcome(NamedTuple):
    """The fight after a finished command, and the lines that the command wrote."""

    fight: AnyFight
    lines: Sequence[Line] = ()


class HistoryStep(NamedTuple):
    """One step for Undo: a command, with the answers that it had by then.

    A command can be changed until the next one begins, so a reroll can reach back into it. Each
    answer makes a further step with the same `before`.
    """

    label: str
    before: AnyFight
    logged: int = 0  # how many lines of the log come before the command
    command: Command | None = None
    answers: tuple[Answer, ...] = ()
    is_first: bool = True  # of its command's steps
    outcome: Outcome | None = None  # it is kept, so that changed rules cannot change the past
    waiting_for: str = ""  # the key of the open prompt, if there is no outcome yet

    @classmethod
    def starting_with(cls, fight: AnyFight, lines: Sequence[Line] = ()) -> "HistoryStep":
        return cls("", fight, outcome=Outcome(fight, list(lines)))

    @property
    def is_midway(self) -> bool:
        """Whether its command is one step for Undo, and has not yet got to the end of that."""
        is_one_step = bool(self.command and self.command.is_one_step)
        return is_one_step and all(answer.key != STEP_ENDS for answer in self.answers)

    @property
    def interruptions(self) -> list[Command]:
        return [answer.value for answer in self.answers if isinstance(answer.value, Command)]


@dataclass
class Encounter:
    """A fight, its log and its undo history. The window and the encounter's file both use this.

    A method that raises a Refusal leaves the encounter as it was.
    """

    game: System[Any]
    name: str
    options: Options  # for the commands to come
    id: str = field(default_factory=new_id)
    seed: str = field(default_factory=new_id)
    sources: dict[str, Character] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)  # of every command but the latest
    history: MutableSequence[HistoryStep] = field(default_factory=list)
    position: int = 0  # of the present step in the history
    # The characters whose sheets may hold other wounds than the fight does. See `RunningFights`.
    unsettled: set[str] = field(default_factory=set)
    notes: str = ""  # for the GM alone
    aftermath: dict[str, Any] = field(default_factory=dict)  # what is chosen for it so far, as JSON

    def __post_init__(self) -> None:
        self.rules = rules_of(self.game)
        self.can_cross_end = False  # whether Undo can reopen it, or Redo can end it again
        empty: AnyFight = Fight(options=self.options, sources=self.sources)
        self.history = self.history or [HistoryStep.starting_with(empty)]
        self.go_to(self.position)

    @property
    def fight(self) -> AnyFight:
        return self.state.fight

    @property
    def step(self) -> HistoryStep:
        return self.history[self.position]

    @property
    def log(self) -> list[Line]:
        return self.lines[: self.step.logged] + self.state.lines

    @property
    def undoable(self) -> str:
        if self.can_cross_end and self.fight.status == "ended":
            return THE_END
        return self.history[self._first_to_undo()].label

    @property
    def redoable(self) -> str:
        if self.can_cross_end and self.fight.status != "ended":
            return THE_END
        place = self.position + 1
        try:
            return self.history[place].label if place < len(self.history) else ""
        except Refusal:  # the step is damaged, which Redo will report
            return "the next step"

    def undo(self) -> None:
        self.go_to(self._first_to_undo() - 1)

    def redo(self) -> None:
        later = range(self.position + 1, len(self.history))
        ends = (place for place in later if not self.history[place].is_midway)
        self.go_to(next(ends, self.position + 1))

    def go_to(self, position: int) -> None:
        """Show a step as it was saved. `notice` then says so if it had to be asked again."""
        step = self.history[position]
        state, notice = self._replay_if_it_fits(step), ""
        if step.outcome:
            # The replay serves only to find the offers, which count if it ends the same way.
            is_same = state and not state.open and state.fight == step.outcome.fight
            offers = state.offers if state and is_same else []
            state = ReplayResult(step.outcome.fight, [*step.answers], [*step.outcome.lines], offers)
        elif not state or not step.waiting_for:
            if not state:
                step, state, notice = self._start_again(step)
            self.history[position] = _with_result(step, state)
        state.fight.library = self._library
        self.state, self.position, self.notice = state, position, notice

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If any of several steps is refused, take back those before it."""
        position, state = self.position, self.state
        try:
            yield
        except Refusal:
            if self.position != position:
                del self.history[position + 1 :]
                self.position, self.state = position, state
            raise

    def add_source(self, character: Character) -> str:
        """Keep the character as it is now, and return the key under which commands can name it."""
        key = next((key for key, held in self.sources.items() if held is character), new_id())
        self.sources[key] = character
        return key

    def do(self, label: str, command: Command) -> None:
        """Run a command as a new step, which Undo will name by its label."""
        if self.fight.status == "ended":
            raise Refusal("This fight has ended. Run it again, or start a new encounter.")
        if not (waiting := self.state.open):
            logged, lines = self.step.logged, self.state.lines
            before = replace(self.fight, options=self.options)
            self._record(HistoryStep(label, before, logged + len(lines), command))
            self.lines[logged:] = lines
        elif command.can_interrupt:
            self._answer(label, [*self.state.answers, Answer(waiting.key, command, "interruption")])
        else:
            raise Refusal("Answer the open question first, or undo.")

    def use(self, use: Use, name: str) -> None:
        """Take the action of this name. With several targets and any dice, open its table."""
        label = f"{self.fight.combatant(use.actor).name}'s {name}"
        several = UseOnSeveral(**vars(use), name=name, seed=self.seed)
        if len(use.targets) > 1 and self.draft(several).entries:
            self.do(f"the table of {label}", several)
        else:
            self.do(label, use)

    @property
    def tabled(self) -> UseOnSeveral | None:
        """Return the action on several whose table is open, if there is one."""
        command, open = self.step.command, self.state.open
        is_open = open and open.prompt.id == APPLY
        return command if is_open and isinstance(command, UseOnSeveral) else None

    def draft(self, command: UseOnSeveral) -> Draft:
        """Return what an action on several would do. An open one keeps the options that it had."""
        fight = self.fight if self.tabled else replace(self.fight, options=self.options)
        return draft(self.rules, fight, command)

    def revise(self, command: UseOnSeveral) -> None:
        """Change the open table. This is saved, but is no step for Undo, as nothing happens yet."""
        if not self.tabled:
            raise Refusal("No table is open.")
        self.draft(command)  # which refuses a plan that the rules forbid
        self._record(self.step._replace(command=command), self.position)

    def answer(
        self, value: int | str | Sequence[int], by: Literal["user", "program"] = "user"
    ) -> None:
        """Answer the open prompt with one of its choices, or with the faces of its dice.

        The user's answer closes the offers that were open, and the program's does not.
        """
        key, prompt, *_ = self._waiting()
        answers = [*self.state.answers, Answer(key, value, by)]
        self._answer(f"{prompt.who.name}'s {prompt.name}", answers)

    def roll(self) -> None:
        self.answer(self._waiting().program_roll)

    def enter_dice(self, typed: str) -> None:
        """Answer with real dice, typed as each face or as their total."""
        if not isinstance(roll := self._waiting().prompt, Roll):
            raise Refusal("No dice are being asked for.")
        self.answer(typed_faces(roll.count, roll.sides, typed))

    def take(self, offer: OpenOffer) -> None:
        """Take an offer. The command runs again from that point."""
        taken = Answer(offer.key, offer.offer.value)
        self._answer(offer.offer.label, [*self.state.answers[: offer.place], taken])

    def answer_anew(self, answers: Sequence[Answer]) -> None:
        """Run the latest command with these answers, as a further step."""
        self._answer(self.step.label, answers)

    def trial(self) -> "Encounter":
        """Return a copy with the same dice and log but no history, on which to try commands."""
        if self.state.open:
            raise Refusal("Answer the open question first, or undo.")
        first = HistoryStep.starting_with(self.fight.copy(), self.log)
        return replace(self, history=[first], lines=[], position=0, unsettled=set())

    def close(self, outcome: Outcome | None = None) -> None:
        """End the fight, with any outcome that its aftermath gives it, and drop its history."""
        if not outcome:
            (trial := self.trial()).do("", Finish())
            outcome = Outcome(trial.fight, trial.log)
        # The list of combatants and "Run it again" need their sheets, but no portraits.
        originals = (combatant.original_key for combatant in outcome.fight.combatants)
        keys = [*outcome.fight.source_keys, *(key for key in originals if key in self.sources)]
        self.sources = {key: self.sources[key].model_copy(update={"portrait": ""}) for key in keys}
        self.start_from(replace(outcome.fight, sources=self.sources), outcome.lines)

    def start_from(self, fight: AnyFight, lines: Sequence[Line] = ()) -> None:
        """Replace the history with this fight and its log."""
        self.history = [HistoryStep.starting_with(fight, lines)]
        self.lines, self.unsettled, self.aftermath = [], set(), {}
        self.go_to(0)

    def reopen(self, earlier: "Encounter") -> None:
        """Take back `close`, given a shallow copy of the encounter from before it."""
        self.sources, self.history, self.lines = earlier.sources, earlier.history, earlier.lines
        self.unsettled, self.aftermath = earlier.unsettled, earlier.aftermath
        self.go_to(earlier.position)

    def _first_to_undo(self) -> int:
        """Return the earliest step that Undo takes back. Midway, that is only the last answer."""
        place = self.position
        if self.step.command and self.step.command.is_one_step and not self.step.is_midway:
            while not self.history[place].is_first and self.history[place - 1].is_midway:
                place -= 1
        return place

    def _library(self) -> Library:
        return self.game.library

    def _waiting(self) -> OpenPrompt:
        if not self.state.open:
            raise Refusal("Nothing is being asked.")
        return self.state.open

    def _answer(self, label: str, answers: Sequence[Answer]) -> None:
        self._record(self.step._replace(label=label, answers=tuple(answers), is_first=False))

    def _record(self, step: HistoryStep, position: int = 0) -> None:
        """Make this the last step. It follows the present one, unless it is given a position."""
        state = self._replay(step)
        self.state, self.position, self.notice = state, position or self.position + 1, ""
        self.history[self.position :] = [_with_result(step, state)]

    def _replay(self, step: HistoryStep) -> ReplayResult:
        assert step.command
        fight = replace(step.before, library=self._library)
        return replay(self.rules, fight, step.command, step.answers, self.seed)

    def _replay_if_it_fits(self, step: HistoryStep) -> ReplayResult | None:
        """Replay a step, unless today's rules ask for other things than it has answers to."""
        with suppress(Refusal, *MISFITS):
            state = self._replay(step)
            uses_every_answer = tuple(state.answers[: len(step.answers)]) == step.answers
            if uses_every_answer and step.waiting_for in ("", state.open and state.open.key):
                return state
        return None

    def _start_again(self, step: HistoryStep) -> tuple[HistoryStep, ReplayResult, str]:
        """Drop a step's answers, but keep what the GM did by hand while it was waiting."""
        kept = tuple(Answer(AT_THE_START, each, "interruption") for each in step.interruptions)
        for command, notice in ((step.command, ASKED_AGAIN), (AddNote(DROPPED), DROPPED)):
            with suppress(Refusal, *MISFITS):
                again = step._replace(command=command, answers=kept)
                return again, self._replay(again), notice
        raise Refusal("That step of the fight is damaged.")


def _with_result(step: HistoryStep, state: ReplayResult) -> HistoryStep:
    """Return the step with its outcome, which shares the combatants that did not change."""
    step = step._replace(answers=tuple(state.answers))
    if state.open:
        return step._replace(outcome=None, waiting_for=state.open.key)
    old = {combatant.id: combatant for combatant in step.before.combatants}
    state.fight.combatants = [
        old[c.id] if old.get(c.id) == c else c for c in state.fight.combatants
    ]
    return step._replace(outcome=Outcome(state.fight, state.lines), waiting_for="")
