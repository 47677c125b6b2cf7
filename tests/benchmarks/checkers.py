"""The checker and its two peers behind one call: a row in, an `Outcome` a sentence out.

Each imports its package when called, so that the time to import can be measured.
"""

import re
from typing import NamedTuple

SENTENCE = re.compile(r"\S.*?(?:(?<=\w\w[.!?])(?= +[A-Z])|$)", re.MULTILINE)


class Outcome(NamedTuple):
    start: int
    end: int
    status: str
    is_unproven: bool = False
    is_rewritten: bool = False
    """The whole answer comes back changed."""


def ours(row, **options):
    from answer_check_core import Limits, check

    limits = Limits(**row.get("limits", {}))
    question = row.get("question")
    report = check(row["answer"], row["sources"], question=question, limits=limits, **options)
    is_rewritten = report.corrected_answer is not None
    return [
        Outcome(s.start, s.end, s.status, bool(s.unproven), is_rewritten) for s in report.sentences
    ]


def verifier(row):
    """Its claim check, with no entailment model. It knows a section best as "s18"."""
    from legal_rag_verifier.premise import Premise
    from legal_rag_verifier.verifier import Verifier

    def listed(field):
        return list(filter(None, (source.get(field) for source in row["sources"])))

    citations = [re.sub(r"section (?=\d)", "s", citation) for citation in listed("citation")]
    text = "\n\n".join(listed("text"))
    premise = Premise.from_text(text, titles=listed("title"), citations=citations)
    results = Verifier().check_text(premise, row["answer"], query=row.get("question"))
    return [Outcome(result.start, result.end, status_from_verifier(result)) for result in results]


def status_from_verifier(result):
    if result.verdict.name == "ROLLBACK":
        return "unsupported"
    return "supported" if "GROUNDED" in {each.name for each in result.reasons} else "unchecked"


def opengate(row):
    """It has one verdict for a whole text, so it is called on each sentence to get as many."""
    from opengate_grounding import check_grounding

    context = [source["text"] for source in row["sources"]]

    def status(sentence):
        result = check_grounding(sentence, context, question=row.get("question"))
        return "supported" if result.grounded else "unsupported"

    return [
        Outcome(*each.span(), status(each.group())) for each in SENTENCE.finditer(row["answer"])
    ]


CHECKERS = {"answer-check": ours, "legal-rag-verifier": verifier, "opengate-grounding": opengate}
