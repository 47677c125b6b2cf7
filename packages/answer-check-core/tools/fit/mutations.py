"""Makes wrong answers out of right ones, by changing values and names. They are never scored."""

import random
from dataclasses import replace
from decimal import Decimal

from answer_check_core._checks.restyling import calculated, stated
from answer_check_core._values.moments import Clock, Date

MISTAKES_AN_ANSWER = 4


def mutated(row, examined, seed, change=None):
    """A copy of a right answer with a few mistakes, each in another sentence."""
    chance = random.Random(f"{row['id']} {seed}")
    places = [(each.case, claim) for each in examined for claim in each.case.claims]
    chance.shuffle(places)
    edits, pieces = [], set()
    for case, claim in places:
        statement = case.statement
        if id(statement.piece) in pieces or len(edits) == MISTAKES_AN_ANSWER:
            continue
        edit = _of_claim(case, claim, chance, change or nudged)
        if edit and statement.asserts(edit[0][0]):
            start, end = statement.passage.text.origin(*edit[0])
            if edit[1] and edit[1].lower() != row["answer"][start:end].lower():
                edits.append((start, end, edit[1]))
                pieces.add(id(statement.piece))
    answer, spans, position = "", [], 0
    for start, end, text in sorted(edits):
        answer += row["answer"][position:start]
        fix = row["answer"][start:end]
        spans.append(
            {"start": len(answer), "end": len(answer) + len(text), "kind": "mutation", "fix": fix}
        )
        answer, position = answer + text, end
    answer += row["answer"][position:]
    return {**row, "answer": answer, "label": "unsupported", "spans": spans} if spans else None


def copied(row, examined):
    """A right answer made of the sentences that its values came from, word for word."""
    facts = [claim.backing.fact for each in examined for claim in each.case.claims if claim.backing]
    prose = [fact.passage for fact in facts if fact.value and not fact.passage.cell]
    sentences = [each.text.text for each in dict.fromkeys(prose) if each.text.text.endswith(".")]
    return {**row, "answer": " ".join(sentences[:3]), "question": None} if sentences else None


def with_two_versions(row):
    """A wrong answer is right once a source says the same, though another still differs."""
    sources = [*row["sources"], {"text": row["answer"]}]
    return {**row, "sources": sources, "label": "supported", "spans": []}


def _of_claim(case, claim, chance, change):
    mention = claim.mention
    neighbours = [each.fact for each in claim.rivals[:4] if not each.features["used_here"]]
    if mention.value is None:
        if not claim.backing or chance.random() < 0.3:
            return None
        if neighbours and chance.random() < 0.6:
            return mention.span, chance.choice(neighbours).written
        return mention.span, _misspelled(mention.written, chance)
    trace = case.setting.traces[mention]
    if (
        mention.figure
        and mention.figure.spelled
        and (mention.figure.hedged or mention.figure.written == 1)
    ):
        return None
    if not claim.backing and not trace.fit and chance.random() < 0.5:
        return None
    neighbours = [each for each in neighbours if each.value.kind == mention.value.kind]
    if neighbours and claim.backing and chance.random() < 0.4:
        return mention.span, stated(mention, chance.choice(neighbours))
    return mention.span, calculated(mention, change(mention.value, chance))


def doubled(value, chance):
    """A wrong figure that a calculation gives all the same."""
    if isinstance(value, Clock | Date):
        return nudged(value, chance)
    return replace(value, written=value.written * 2)


def nudged(value, chance):
    sign = chance.choice((-1, 1))
    if isinstance(value, Clock):
        return replace(
            value, minutes=(value.minutes + sign * chance.choice((15, 30, 60, 120))) % 1440
        )
    if isinstance(value, Date):
        if value.day:
            return replace(value, day=(value.day + sign * chance.randint(1, 9) - 1) % 28 + 1)
        if value.month:
            return replace(value, month=(value.month + sign * chance.randint(1, 3) - 1) % 12 + 1)
        return replace(value, year=value.year and value.year + sign * chance.randint(1, 3))
    # A wrong figure is as round as the right one would be.
    step = (
        Decimal(1).scaleb(value.written.normalize().as_tuple().exponent)
        if value.step >= 1
        else value.step
    )
    if value.significant_digits == 1 and step > 1 and chance.random() < 0.6:
        step /= 2
    share = chance.uniform(0.15 if value.hedged or value.bound else 0.04, 0.5)
    shift = max(1, round(abs(value.written) * Decimal(share) / step)) * step
    return replace(
        value, written=value.written + shift * (sign if shift < abs(value.written) else 1)
    )


def _misspelled(written, chance):
    """With two characters exchanged, or with the end of another word."""
    inner = [i for i in range(1, len(written) - 1) if written[i : i + 2].isalnum()]
    if len(inner) < 2:
        return None
    if any(map(str.isdigit, written)):
        at = chance.choice(inner)
        return written[:at] + written[at + 1] + written[at] + written[at + 2 :]
    ending = chance.choice(
        ("ford", "ell", "ane", "ston", "ix", "mont", "ara", "wick", "sen", "ridge")
    )
    cut = chance.choice(inner[1:])
    return (
        written[:cut]
        + (ending.upper() if written.isupper() else ending)
        + "`" * written.endswith("`")
    )
