"""The difference between two pieces of JSON data, written as JSON data.

An object names the keys that changed, `["+", items]` extends a list, `["=", value]` replaces a list
or an object, and anything else is the new value. So `{"body": {"health": 7}}` sets one number.
"""

from typing import Any


def difference(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        changed = (key for key in new if key not in old or old[key] != new[key])
        return {key: difference(old.get(key), new[key]) for key in changed}
    if isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
        return ["+", new[len(old) :]]
    return ["=", new] if isinstance(new, dict | list) else new


def applied(old: Any, change: Any) -> Any:
    """Return what `old` becomes. Neither argument is changed."""
    if isinstance(change, dict):
        new = dict(old or {})
        for key, value in change.items():
            new[key] = applied(new.get(key), value)
        return new
    if isinstance(change, list):
        sign, value = change
        return [*(old or ()), *value] if sign == "+" else value
    return change
