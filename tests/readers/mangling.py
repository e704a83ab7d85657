"""Spoiling sound files, as slips of the hand, other programs and broken downloads do."""

import copy
import io
import re
import zipfile

from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

from arpdesk.core.authoring import shapes
from arpdesk.core.authoring.guide import IdChoices

NUMBERS = [0, 1, 2, 3, -1, 7, 99, 100, 101, 1000, 999_999, -999_999, 2**31, 10**30, 10**400]
FRACTIONS = [0.5, 0.001, -2.5, 1e300, float("inf"), float("nan")]
TEXTS = [
    *("", " ", "\n", "\0", "a\rb", "..", "../../x", "C:\\x", "CON", "__init__", "none", "{0} {x}"),
    *(
        "%s %1",
        "<b>&",
        "#x $",
        '"',
        "²",
        "٣",
        "\ud800",
        "\uffff",
        "\u202e😀",
        "W" * 100,
        "x " * 250,
    ),
]
STRAYS = [None, True, [], {}, [[]], [None], {"": {}}, {"1": 1}, "x", 1, 0.5]
_METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def seeded(examples):
    """Gives a test `chance`, a `Random`. A failure prints what was done to the file."""
    return lambda test: settings(max_examples=examples, suppress_health_check=list(HealthCheck))(
        given(chance=st.randoms(use_true_random=True))(test)
    )


def places(data):
    """Each container, with each of its keys."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places(data[key])


def mangle(data, chance, times=1):
    """Mostly with values of the right type, which get past the first checks."""
    for _ in range(times):
        if not (everywhere := list(places(data))):
            return
        # By kind of place first, or the rare fields would hide among the long lists.
        name = chance.choice(sorted({str(key) for _, key in everywhere}))
        holder, key = chance.choice([place for place in everywhere if str(place[1]) == name])
        words = [w for h, k in everywhere for w in (k, h[k]) if isinstance(w, str)] or TEXTS
        if (luck := chance.random()) < 0.1:
            del holder[key]
        elif luck < 0.2:
            holder[key] = copy.deepcopy(chance.choice(STRAYS))
        else:
            holder[key] = _another(holder[key], chance, words)
        note(f"{key}: {'gone' if luck < 0.1 else ascii(holder[key])[:200]}")


def _another(old, chance, words):
    word = chance.choice(chance.choice([words, TEXTS]))
    match old:
        case bool():
            return not old
        case int() | float():
            return chance.choice(NUMBERS if chance.random() < 0.8 else FRACTIONS)
        case list():
            return chance.choice([[], [*old, word], copy.deepcopy(old) * 3, old[::-1]])
        case dict():
            return old | {word: copy.deepcopy(chance.choice([*old.values(), 1, 10**30]))}
    return word


def damaged(raw, chance):
    raw = bytearray(raw)
    for _ in range(chance.choice([1, 1, 2, 10])):
        at, size = chance.randrange(len(raw) + 1), chance.choice([1, 1, 4, 50])
        raw[at : at + size] = chance.choice(
            [b"", chance.randbytes(size), b"\xff" * size, b"\0" * size, raw[at : at + size] * 2]
        )
    return bytes(raw[: chance.randrange(len(raw) + 1)] if chance.random() < 0.1 else raw)


def invented(shape, library, chance):
    """Anything that an entry's form allows, and often its extremes."""

    def some(inner):
        return invented(inner, library, chance)

    match shape:
        case shapes.Record(_, parts):
            given = (n for n, part in parts.items() if part.required or chance.random() < 0.5)
            return {name: value for name in given if (value := some(parts[name].shape)) is not None}
        case shapes.Variant(tag, cases):
            return some(cases[case := chance.choice(list(cases))]) | {tag: case}
        case shapes.OptionalOf(inner):
            return some(inner)
        case shapes.ListOf(item):
            return [some(item) for _ in range(chance.randrange(3))]
        case shapes.Table(key, value):
            return {str(some(key)): some(value) for _ in range(chance.randrange(3))}
        case shapes.Number(least, most):
            return chance.choice([least, most, max(least, min(most, chance.randint(-2, 6)))])
        case shapes.OneOf(words):
            return chance.choice(list(words))
        case shapes.Text(least, most):
            fitting = (t for t in TEXTS if least <= len(t) <= most and t != "\ud800")
            return chance.choice(list(fitting))
        case IdChoices():
            return chance.choice(list(shape.choices(library)))
    return chance.random() < 0.5


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, raw in parts.items():
            archive.writestr(zipfile.ZipInfo(name), raw, method)
    return data.getvalue()


def unzipped(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def spoilt_zip(raw, chance):
    """The zip itself, or one of its parts: gone, renamed, damaged, or with another number in it."""
    parts = unzipped(raw)
    name = chance.choice(list(parts))
    note(
        f"{(how := chance.choice(['zip', 'zip', 'gone', 'name', 'bytes', *['value'] * 3]))} {name}"
    )
    if how == "zip":
        return damaged(zipped(parts, chance.choice(_METHODS)), chance)
    part = parts.pop(name)
    if how == "name":
        odd = chance.choice(TEXTS).replace("\ud800", "")
        parts[chance.choice([f"{odd}/{name}", name.replace("/", f"/{odd}"), f"/{name}"])] = part
    elif how == "bytes":
        parts[name] = damaged(part, chance)
    elif how == "value" and (found := list(re.finditer(rb'\d+|(?<==")[^"]*', part))):
        start, end = chance.choice(found).span()
        parts[name] = b"%b%d%b" % (part[:start], value := chance.choice(NUMBERS), part[end:])
        note(f"{part[max(0, start - 40) : end]} becomes {value}")
    return zipped(parts)
