import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answer_check_mcp._evaluation.cases import Case
from answer_check_mcp._evaluation.metrics import intervals_of, metrics_of, sign_test, unit_fractions
from answer_check_mcp._evaluation.result import Confusion, Settings, UnitCounts, Verdicts
from answer_check_mcp._evaluation.scoring import score
from answer_check_mcp._evaluation.units import Checked, Unit, Verdict, units_of, verdict_on


def confusion(wrong, right):
    names = ("unsupported", "unchecked", "supported")
    wrong, right = (Verdicts(**dict(zip(names, n, strict=True))) for n in (wrong, right))
    return Confusion(wrong=wrong, right=right)


@pytest.mark.parametrize(
    "sentences",
    [
        ["It costs $3.50.", "Is that all?", "Yes!"],
        ["Dr. Okafor met J. Marsh of Acme Inc. in the U.S. last year.", "No.", "It was No. 4."],
        ["It holds 1.7 L.", "It took 200 ms.", "stdjson was slower."],
        ['She said "never."', "Then she left. [1]", "**So did he.**", "The end"],
        ["1. First step.", "It has 2.", "Then stop."],
        ["价格是十元。", "谢谢。"],
    ],
)
def test_sentences_are_units(row, sentences):
    case = Case(**row("a", " ".join(sentences)))
    assert [case.answer[unit.start : unit.end] for unit in units_of(case)] == sentences


def test_layout_is_not_scored_but_a_bare_figure_is(row):
    case = Case(**row("a", "| a | b |\r\n|---|---|\r\n\r\n```sh\n  ls\n```\n42"))
    assert [case.answer[u.start : u.end] for u in units_of(case)] == ["| a | b |", "ls", "42"]


def test_a_span_marks_every_sentence_that_it_touches(row):
    case = Case(**row("a", "One «is. Two» is. Three is.", kind=None))
    assert [unit.error_types for unit in units_of(case)] == [("(untyped)",), ("(untyped)",), ()]


def test_without_spans_the_answer_is_the_unit(row):
    case = Case(**row("a", "One is. «Two» is.", spans=None))
    assert units_of(case) == [Unit(0, 15, ("(untyped)",))]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*"aA1.!\n\r -*`", "Dr.", " [1]", "。"])).map("".join))
def test_no_labelled_character_falls_between_units(text):
    answer = f"{text}."
    spans = [{"start": 0, "end": len(answer)}]
    units = units_of(Case(id="a", sources=[], answer=answer, label="unsupported", spans=spans))
    covered = "".join(answer[unit.start : unit.end] for unit in units)
    assert "".join(covered.split()) == "".join(answer.split())


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        ([(10, 26, "supported"), (26, 30, "unsupported")], "unsupported"),
        ([(0, 100, "unsupported")], "unsupported"),
        ([(0, 12, "unsupported"), (12, 30, "supported")], "supported"),
        ([(10, 20, "supported"), (20, 30, "unchecked")], "unchecked"),
        ([(10, 16, "supported"), (17, 23, "supported")], "supported"),
        ([], "unchecked"),
    ],
)
def test_a_unit_gets_one_verdict_however_the_checker_cut_it(verdicts, status):
    assert verdict_on(Unit(10, 30, ()), [Verdict(*each) for each in verdicts]).status == status


def fractions(wrong, right):
    return unit_fractions(confusion(wrong, right), UnitCounts(wrong=wrong[0], right=right[0]))


def test_metrics():
    assert metrics_of(fractions((6, 3, 1), (2, 8, 30))).model_dump(
        exclude_none=True
    ) == pytest.approx(
        {
            "precision": 0.75,
            "recall": 0.6,
            "f1": 2 * 0.75 * 0.6 / (0.75 + 0.6),
            "false_alarms": 0.05,
            "wrong_supported": 0.1,
            "right_supported": 0.75,
            "noticed": 0.6,
            "asked": 0.05,
        }
    )


def test_intervals_are_wilsons():
    intervals = intervals_of(fractions((5, 5, 0), (0, 0, 20)), runs=1)
    assert intervals["recall"] == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert intervals["false_alarms"] == pytest.approx((0, 0.1611), abs=1e-4)
    assert intervals["precision"] == pytest.approx((0.5655, 1), abs=1e-4)
    assert intervals["f1"] == pytest.approx((0.3827, 0.8658), abs=1e-4)


def test_repeating_a_run_does_not_narrow_the_intervals():
    once = intervals_of(fractions((5, 4, 1), (1, 2, 7)), runs=1)
    assert intervals_of(fractions((20, 16, 4), (4, 8, 28)), runs=4) == once


def test_a_metric_with_no_units_is_null():
    all_right = fractions((0, 0, 0), (0, 1, 1))
    metrics = metrics_of(all_right)
    assert (metrics.precision, metrics.recall, metrics.f1) == (None, None, None)
    assert intervals_of(all_right, runs=1).keys() == {"false_alarms", "right_supported", "asked"}


@pytest.mark.parametrize(
    ("better", "worse", "chance"), [(0, 0, 1), (3, 3, 1), (5, 0, 1 / 16), (1, 9, 22 / 1024)]
)
def test_sign_test(better, worse, chance):
    assert sign_test(better, worse) == chance


def test_counts_by_type_domain_and_rule_over_two_runs(row):
    case = Case(**row("a", "«Wrong». Right.", domain="shop", tranche="easy"))
    first = [Verdict(0, 6, "unsupported", ("r1", "r2")), Verdict(7, 13, "supported")]
    second = [Verdict(0, 6, "supported"), Verdict(7, 13, "unsupported", ("r2",), ("why",))]
    result = score(
        "mine", [case], [[Checked(first, False)], [Checked(second, False)]], Settings(), None
    )
    assert result.confusion == confusion((1, 0, 1), (1, 0, 1))
    assert result.by_domain["shop"] == result.by_tranche["easy"] == result.confusion
    assert result.by_error_type == {"quantity-distortion": Verdicts(unsupported=1, supported=1)}
    assert {k: (n.wrong, n.right) for k, n in result.by_rule.items()} == {
        "r1": (1, 0),
        "r2": (1, 1),
    }
    assert [run.recall for run in result.runs] == [1, 0]
    assert [(m.text, m.outcome, m.details, m.runs) for m in result.mistakes] == [
        ("Wrong.", "missed", [], 1),
        ("Right.", "false_alarm", ["why"], 1),
    ]


def test_whole_answers_and_unproven_claims_are_counted(row):
    flag, doubt = Verdict(0, 4, "unsupported"), Verdict(0, 4, "unchecked", unproven=True)
    outcomes = [
        ("One.", Checked([flag], passed=False, rewritten=True)),
        ("One.", Checked([], passed=False)),
        ("One. Two.", Checked([doubt], passed=True)),
        ("One.", Checked([], passed=True)),
        ("«One».", Checked([flag], passed=False, rewritten=True)),
        ("«One».", Checked([doubt], passed=True)),
        ("One. «Two».", Checked([doubt], passed=True)),
    ]
    cases = [Case(**row(str(n), text, domain="d")) for n, (text, _) in enumerate(outcomes)]
    result = score("mine", cases, [[checked for _, checked in outcomes]], Settings(), None)
    assert dict(result.answers) == {"right": 4, "blocked": 2, "harmed": 1, "wrong": 3, "caught": 1}
    assert result.answers_by_domain == {"d": result.answers}
    found = result.metrics
    assert (found.blocked, found.harmed, found.answer_f1) == pytest.approx((2 / 4, 1 / 4, 2 / 6))
    assert (found.recall, found.noticed, found.asked) == pytest.approx((1 / 3, 2 / 3, 3 / 6))
