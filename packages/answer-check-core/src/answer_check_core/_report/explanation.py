"""The signals and weights behind each verdict, as plain text."""

from collections.abc import Iterator, Sequence

from .._decide.scores import Weighed
from .._decide.verdicts import Verdict
from .._trees import SCORES
from .diagnostics import printable
from .sentences import by_sentence, status_of

_FAINT = 0.02
_MOST_SIGNALS, _MOST_FEATURES = 6, 6


def explanation(verdicts: Sequence[Verdict]) -> str:
    blocks = []
    for sentence in by_sentence(verdicts):
        text = sentence[0].case.statement.piece.text.text
        lines = [f"{status_of(sentence)}, risk {max(each.risk for each in sentence):.2f}: {text}"]
        for verdict in sentence:
            for place, weighed in enumerate(verdict.weighed[:_MOST_SIGNALS]):
                if not place or weighed.wrong >= _FAINT:
                    lines += _signal_lines(verdict, weighed)
        blocks.append("\n".join(map(printable, lines)))
    return "\n\n".join(blocks)


def _signal_lines(verdict: Verdict, weighed: Weighed) -> Iterator[str]:
    signal = weighed.signal
    rule = next((each.rule for each in verdict.faults if each.span == signal.span), signal.rule)
    words = verdict.case.statement.text[slice(*signal.span)][:60]
    limit = verdict.limits[signal.family]
    yield f'  {rule} "{words}": wrong {weighed.wrong:.2f}, fails alone from {limit:.2f}'
    if signal.family != "certain":
        moved = SCORES[signal.family].contributions(weighed.features)
        for name in list(moved)[:_MOST_FEATURES]:
            yield f"    {moved[name]:+.2f}  {name} = {weighed.features.get(name, 0):.3g}"
