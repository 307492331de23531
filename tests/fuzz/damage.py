"""Seeded damage to a document, as a slip of the hand or another program might do it."""

from copy import deepcopy

NUMBERS = [0, 1, -1, 2, 7, 99, 1001, 2**31, 10**30, 1.5, -0.0, 1e308]
WORDS = ["", " ", "no such thing", "{0}", "{", "<b>", "\u0661", "\u00b2", "a\x00b", "x" * 3000]
OTHERS = [True, False, [], {}, [[]], [{}], [1, "a"], {"": 1}, {"a": {"b": []}}]


def _places(tree):
    """Each container, with one of its keys."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from _places(tree[key])


def damaged(document, rng, within=lambda whole: whole, nothing=()):
    """A copy with one change in the part that `within` gives, and what that change was."""
    document = deepcopy(document)
    places = list(_places(within(document)))
    (holder, key), (elsewhere, other) = rng.choice(places), rng.choice(places)
    was, kind = holder[key], rng.randrange(8)
    if kind == 0:
        del holder[key]
        return document, f"{key} is left out"
    if kind == 1 and isinstance(holder, dict):
        name = rng.choice([*WORDS, str(other), key.upper(), key[:-1]])
        holder[name] = holder.pop(key)
        return document, f"the key {key} is {name[:40]!r}"
    if kind == 1:
        holder.append(deepcopy(was))
        return document, f"{was!r:.60} is there twice"
    alike = [each[at] for each, at in places if type(each[at]) is type(was)]
    same_type = NUMBERS if isinstance(was, int) else WORDS
    choices = [[elsewhere[other]], [[was]], alike, same_type, same_type]
    holder[key] = deepcopy(rng.choice([*choices, [*NUMBERS, *WORDS, *OTHERS, *nothing]][kind - 2]))
    return document, f"{key} is {holder[key]!r:.60}, and was {was!r:.60}"


def garbled(data, rng):
    """Bytes that are cut short, or have a few lost or changed."""
    at = rng.randrange(len(data))
    middle, rest = rng.choice([b"", rng.randbytes(1)]), data[at + rng.choice([1, 1, 9]) :]
    return data[:at] + middle + rest * (rng.random() < 0.8), f"it is garbled at byte {at}"
