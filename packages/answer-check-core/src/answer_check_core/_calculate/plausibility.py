"""Features of whether a working makes sense: by its units, and by the words that join its terms."""

from collections import Counter

from .._data import settings
from .._values.quantity import Quantity
from .._values.units import DIMENSIONS
from .terms import ANY, Term

_POWERS = {"times": 1, "over": -1, "share": -1, "rise": -1, "fall": -1}
_LINKS = {w: link for link, words in settings("words")["links"].items() for w in words.split()}
_LONGEST_LINK = 50


def unit_features(term: Term, claim: Quantity) -> dict[str, float]:
    """Litres times minutes are no millilitres. A rate's time is often left unsaid."""
    stray = _dimensions(term)
    stray.subtract(_dimensions_of(claim))
    time = stray.pop("time", 0)
    return {
        "stray_units": sum(map(abs, stray.values())),
        "excess_time": max(time, 0),
        "lacks_time": max(-time, 0),
        "untyped": sum(leaf.kind == ANY for leaf in term.leaves),
    }


def _dimensions_of(figure: Quantity) -> Counter[str]:
    powers = Counter({figure.kind: 1})
    powers.subtract([figure.per, "time" if figure.period else ""])
    return Counter({name: power for name, power in powers.items() if name in DIMENSIONS})


def _dimensions(term: Term) -> Counter[str]:
    if not term.parts:
        figure = term.mentions[0].figure if term.mentions else None
        return _dimensions_of(figure) if figure else Counter(["time"] * (term.name == "span"))
    left, right = map(_dimensions, term.parts)
    if term.name not in _POWERS:
        return left or right
    left.update({name: power * _POWERS[term.name] for name, power in right.items()})
    return left


def link_features(term: Term) -> dict[str, float]:
    """Each operation on two stated figures, with what the text puts between them."""
    features = {name: 1.0 for part in term.parts if part.parts for name in link_features(part)}
    pair = [part.mentions[0] for part in term.parts if part.mentions and not part.name]
    if len(pair) < 2:
        return features
    first, last = sorted(pair, key=lambda each: each.start)
    if first.passage is last.passage and last.start - first.end < _LONGEST_LINK:
        between = first.passage.text.text[first.end : last.start].lower().split()
        links = [_LINKS[word] for word in between if word in _LINKS] or ["unlinked"]
        features |= {f"{term.name}_{link}": 1.0 for link in links}
        features["are_neighbours"] = first.between[1] == last.key
    for rate, amount in ((first.figure, last.figure), (last.figure, first.figure)):
        if rate and amount and (per := rate.per or ("time" if rate.period else "")):
            applies = per in (amount.kind, amount.noun[:4])
            features[f"{term.name}_{'own' if applies else 'other'}_rate"] = 1.0
    return features
