"""Errors that are meant for the user to read."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from pydantic import ValidationError
from pydantic_core import ErrorDetails

MAX_FAULTS_NAMED = 5
MAX_LETTERS = 1500  # in a line of a message


class Refusal(Exception):
    """An error for the user, raised before anything is changed.

    Its message says what happened, to which file or field, and what to do. The command line prints
    it, and the window shows it in a banner.
    """

    def __init__(self, message: str = "") -> None:
        # It may quote a file, and so hold anything at any length.
        lines = message.encode(errors="replace").decode().split("\n")
        super().__init__("\n".join(map(_shortened, lines)))


def _shortened(line: str) -> str:
    """Cut out the middle of a long line, as its start says where and its end what to do."""
    half = MAX_LETTERS // 2
    return f"{line[:half]} … {line[-half:]}" if len(line) > MAX_LETTERS else line


_PLAIN_WORDS = {
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le:,}",
    "string_too_short": "must not be empty",
    "string_too_long": "must be at most {max_length:,} characters long",
    "too_long": "must have at most {max_length:,} items",
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "literal_error": "must be {expected}",
    "bool_parsing": "must be on or off",
}


def explain(error: ValidationError) -> str:
    """Return a validation error as one plain sentence that names the first few fields."""

    def plain(fault: ErrorDetails) -> str:
        where, words = ".".join(map(str, fault["loc"])), _PLAIN_WORDS.get(fault["type"])
        if words:
            return f"{where} {words.format(**fault.get('ctx', {}))}"
        return f"{where}: {fault['msg']}"

    faults = [plain(fault) for fault in error.errors()]
    unnamed = len(faults) - MAX_FAULTS_NAMED
    return "; ".join(faults[:MAX_FAULTS_NAMED]) + (f"; and {unnamed} more." if unnamed > 0 else ".")


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Name the file or field at the head of any refusal or invalid value raised inside."""
    try:
        yield
    except ValidationError as error:
        words = explain(error)
        prefix = "" if words.startswith(f"{subject} ") else f"{subject}: "
        raise Refusal(prefix + words) from error
    except Refusal as error:
        lines = (f"{subject}: {line}" for line in str(error).split("\n"))
        raise Refusal("\n".join(lines)) from error


class Faults(list[str]):
    """A list of refusals' messages, so that the user can be told of all of them at once."""

    @contextmanager
    def collecting(self, subject: object = None) -> Iterator[None]:
        """Add any refusal raised inside to this list, and carry on after the block."""
        try:
            with about(subject) if subject else nullcontext():
                yield
        except Refusal as fault:
            self.append(str(fault))

    def refuse(self, *last: str) -> None:
        """Raise one refusal with every message and then the `last` lines, if there are any."""
        if self:
            raise Refusal("\n".join([*self, *last]))
