"""The one error that is meant for the user's eyes."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

MOST_FAULTS_NAMED = 5


class Refusal(Exception):
    """Says what happened, to which file or field, and what to do. Nothing was changed."""


def explain(error: ValidationError) -> str:
    faults = [
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        for fault in error.errors()
    ]
    unnamed = len(faults) - MOST_FAULTS_NAMED
    return "; ".join(faults[:MOST_FAULTS_NAMED]) + (f"; and {unnamed} more" if unnamed > 0 else "")


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Name the file or field at the head of any refusal or invalid value raised inside."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{subject}: {explain(error)}") from error
    except Refusal as error:
        raise Refusal(f"{subject}: {error}") from error
