"""Exact chances of small fights, worked out with no code of the program's."""

from collections import Counter


def turns_to_win(life, damages, turns=60):
    """Return the chance of needing each number of turns, given the chance of each damage."""
    left, needed = {life: 1.0}, []
    for _ in range(turns):
        after = Counter()
        for points, p in left.items():
            for damage, q in damages.items():
                after[max(0, points - damage)] += p * q
        needed.append(after.pop(0, 0))
        left = after
    return needed


def race(mine, theirs, going_first):
    """Return the chance to finish first. A tie in turns goes to whoever has the first."""
    return sum(
        p * (sum(theirs[turn + 1 :]) + going_first * theirs[turn]) for turn, p in enumerate(mine)
    )


def blow(chance, damages):
    """Return the chance of each damage, for an attack whose hits deal any of these alike."""
    found = Counter({0: 1 - chance})
    for damage in damages:
        found[damage] += chance / len(damages)
    return found


def uses(result, side="party"):
    """Return how often a side takes each action in an average fight."""
    counts = Counter()
    for ((its_side, _), name), count in result.uses.items():
        counts[name] += count / result.fights if its_side == side else 0
    return +counts
