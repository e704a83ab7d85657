"""Deciding which files of a campaign are saved together, and saving them."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Protocol

from arpdesk.core.errors import Refusal
from arpdesk.storage.disk import files, transaction
from arpdesk.storage.disk.transaction import Transaction


class Folder(Protocol):
    """The part of a DocumentFolder that the saver calls."""

    def stage(self, key: str, change: Transaction) -> None: ...

    def mark_saved(self, key: str) -> bool: ...


_Document = tuple[Folder, str]
_Group = dict[_Document, None]  # an ordered set


class Saver:
    """Saves the unsaved documents of a campaign's folders, and gathers warnings for the user.

    Documents that were changed together form a group, which is saved as one transaction. A group
    that cannot be saved holds up no other.
    """

    def __init__(self, root: Path, must_exist: bool = False) -> None:
        self.root, self._must_exist = root, must_exist
        self._groups: dict[_Document, _Group] = {}
        self._open_group: _Group | None = None
        self._saving: Generator[None, None, None] | None = None  # a save that has paused
        self._staged = 0
        self._warnings: list[str] = []

    @property
    def is_saved(self) -> bool:
        return not self._groups

    @property
    def files_to_go(self) -> int:
        """Return how many files the save that is under way has yet to write."""
        return len(self._groups) - self._staged

    def check_root(self) -> None:
        """Refuse if the campaign's folder has gone. Making it anew would hide the loss."""
        if self.root.is_dir():
            self._must_exist = True
        elif self._must_exist:
            files.check_links(self.root)
            raise Refusal(
                f"The campaign's folder is missing: {self.root}. Connect its drive or put it back, "
                "or else switch to another campaign."
            )

    @contextmanager
    def together(self) -> Iterator[None]:
        """Save all that is changed inside this block as a whole, or not at all."""
        outer = self._open_group
        self._open_group = {} if outer is None else outer
        try:
            yield
        finally:
            self._open_group = outer

    def add(self, folder: Folder, key: str) -> None:
        """Note that a document needs saving."""
        document, joined = (folder, key), self._open_group
        group = self._groups.setdefault(document, {document: None})
        if joined is None:
            return
        if joined:
            if self._saving:  # it may have staged half of this change, so it starts again
                self._saving.close()
                self._saving = None
            target = self._groups.get(next(reversed(joined)), group)
            if target is not group:
                target.update(group)
                self._groups.update(dict.fromkeys(group, target))
        joined[document] = None

    def save(self, seconds: float | None = None) -> None:
        """Save everything. Given a time, pause soon after it, and go on at the next call."""
        deadline = None if seconds is None else monotonic() + seconds
        while self._groups:
            saving, self._saving = self._saving or self._save_groups(), None
            for _ in saving:
                if deadline is not None and monotonic() > deadline and self._groups:
                    self._saving = saving
                    return

    def recover(self) -> None:
        """Finish or drop a change that a crash has interrupted."""
        if not self._saving:
            try:
                transaction.recover(self.root, self.warn_of_conflict)
            except Refusal as refusal:
                self.warn(f"An interrupted save could not be finished yet. {refusal}")

    def warn(self, text: str) -> None:
        self._warnings.append(text)

    def warn_of_conflict(self, ours: Path, theirs: Path) -> None:
        self.warn(
            f"Another program has changed {ours.name} too. Both versions are kept: "
            f"the other is {theirs.name}."
        )

    def take_warnings(self) -> list[str]:
        """Return what the user has yet to be told, and forget it."""
        warnings, self._warnings = self._warnings, []
        return list(dict.fromkeys(warnings))

    def _save_groups(self) -> Generator[None, None, None]:
        """Try every group, pausing after each file, and then raise what went wrong."""
        self.check_root()
        self.recover()
        errors: list[Exception] = []
        for group in {id(group): group for group in self._groups.values()}.values():
            try:
                yield from self._save_group(group)
            except transaction.Busy:
                raise  # every other group would wait in vain too
            except Exception as error:
                errors.append(error)
        for unexpected in (error for error in errors if not isinstance(error, Refusal)):
            raise unexpected
        if errors:
            raise Refusal("\n".join(dict.fromkeys(map(str, errors))))

    def _save_group(self, group: _Group) -> Iterator[None]:
        with transaction.locked(self.root):
            change = Transaction(self.root, self.warn_of_conflict)
            try:
                for folder, key in group:
                    if self._staged:
                        yield
                    folder.stage(key, change)
                    self._staged += 1
                change.commit()
            finally:
                self._staged = 0
                change.clean_up()
        for folder, key in group:
            if folder.mark_saved(key):
                del self._groups[folder, key]
            else:  # it was edited again while the save had paused
                self._groups[folder, key] = {(folder, key): None}
        yield
