"""Undo and redo by snapshot."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Step(NamedTuple, Generic[T]):
    """One change that can be undone, with the state before and after it."""

    label: str
    before: T
    after: T
    # Takes back (True) or makes again (False) a part that the states do not hold. It may refuse.
    also: Callable[[bool], None] | None = None


@dataclass
class History(Generic[T]):
    """The steps that can be undone and redone. It stores states, and its owner applies them."""

    done: list[Step[T]] = field(default_factory=list)
    undone: list[Step[T]] = field(default_factory=list)
    _run: object = None

    @property
    def undoable(self) -> str:
        """The label of the step that Undo would take back, or "" if there is none."""
        return self.done[-1].label if self.done else ""

    @property
    def redoable(self) -> str:
        """The label of the step that Redo would make again, or "" if there is none."""
        return self.undone[-1].label if self.undone else ""

    def record(self, step: Step[T], run: object = None) -> None:
        """Add a step. Steps in a row with the same `run`, such as typed letters, undo as one."""
        if run is not None and run == self._run:
            step = Step(step.label, self.done.pop().before, step.after)
        self.done.append(step)
        self.undone.clear()
        self._run = run

    def end_run(self) -> None:
        """Make the next step a separate one, even if it has the same `run`."""
        self._run = None

    def undo(self) -> Step[T]:
        self.end_run()
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step[T]:
        self.done.append(self.undone.pop())
        return self.done[-1]
