"""What every report promises, whatever its verdicts. The tests and the fuzzer share it."""

import json
import re
from collections import Counter

LIST_MARKER = re.compile(r"\b\d+(?:\.\d+)*[A-Z]?[.)]|\b(?:[a-zA-Z]{1,2}|[ivxlc]+)\)|\[[xX]\]")
MARKUP = re.compile(r"</?[a-z][^<>]*>|\\[a-z]+")


def assert_sound(report, answer, sources, question=""):
    """`sources` is a list of strings."""
    position = 0
    for sentence in report.sentences:
        assert position <= sentence.start < sentence.end <= len(answer), "sentences overlap"
        assert answer[sentence.start : sentence.end] == sentence.text
        assert_only_layout(answer[position : sentence.start])
        assert_sound_sentence(sentence, answer, sources)
        # A figure that the question gives counts as supported, and has no passage.
        assert sentence.evidence or question or sentence.status != "supported", "no passage"
        position = sentence.end
    assert_only_layout(answer[position:])

    counts = Counter(sentence.status for sentence in report.sentences)
    assert counts == Counter(report.model_dump(include={"supported", "unsupported", "unchecked"}))
    assert report.passed == (not report.unsupported and not report.issues)
    assert report.corrected_answer is None or report.unsupported
    assert type(report).model_validate(json.loads(json.dumps(report.model_dump()))) == report


def assert_only_layout(between):
    words = re.findall(r"[^\W_]+", LIST_MARKER.sub("", MARKUP.sub("", between)))
    assert not words, f"{words[:5]} have no verdict"


def assert_sound_sentence(sentence, answer, sources):
    assert 0 <= sentence.risk <= 1
    assert bool(sentence.findings) == (sentence.status == "unsupported")
    assert sentence.ungrounded == [answer[f.start : f.end] for f in sentence.findings]
    assert set(sentence.reasons) == {finding.rule for finding in sentence.findings}
    assert len(sentence.details) >= len(sentence.findings)
    for finding in sentence.findings:
        assert sentence.start <= finding.start < finding.end <= sentence.end, "finding outside"
        if finding.source is not None:
            assert 0 <= finding.source_start < finding.source_end <= len(sources[finding.source])
    for evidence in sentence.evidence:
        assert 0 <= evidence.start < evidence.end <= len(sources[evidence.source])
        assert sources[evidence.source][evidence.start : evidence.end] == evidence.quote
