"""A writer may prove a claim with its working or with the source's words."""

import pytest

from answer_check_core import InputError, check

LEASE = (
    "Rent is $1,900 a month. Ending the lease early costs two months' rent and a $75 fee. "
    "The deposit is $2,450. Notice was given on 3 May 2026, and the notice period is 45 days. "
    "Late payments carry a 15% surcharge. Check-in is at 14:10 and the tour takes 95 minutes."
)
PLAN = "The Team plan costs £64 a month and includes 3 seats. Roaming covers the EU only."
ORDERS = "id,status,amount\n" + "\n".join(
    f"A-{n},{'refunded' if n % 5 == 0 else 'paid'},{10 + 3 * n}" for n in range(200)
)


def proved(answer, source, claim, *, strict=True, question=None, **proof):
    proofs = [{"claim": claim, **proof}]
    return check(answer, source, strict=strict, question=question, proofs=proofs).sentences[0]


@pytest.mark.parametrize(
    ("source", "claim", "working"),
    [
        (LEASE, "$1,425", "$1,900 * 2 + $75 - $2,450"),
        (LEASE, "$1,425", "(1900 x 2 + 75) − 2,450 = 1,425"),
        (LEASE, "$26,220", "$1,900/month × 12 months + 15%"),
        (LEASE, "$367.50", "2450 * 0.15"),
        (LEASE, "28.9%", "($2,450 - $1,900) / $1,900"),
        (LEASE, "28.9%", "(2450 - 1900) / 1900 * 100"),
        (LEASE, "$1,475", "($1,900 + $75 + $2,450) / 3"),
        (LEASE, "$4,425", "sum($1,900, $75, $2,450)"),
        (LEASE, "$2,375", "max($1,900, $2,450) - min($75, $1,900)"),
        (LEASE, "17 June 2026", "3 May 2026 + 45 days"),
        (LEASE, "June 17", "2026-05-03 + 45 days"),
        (LEASE, "3:45 pm", "14:10 + 95 minutes"),
        (ORDERS, "40", "count(rows where status is refunded)"),
        (ORDERS, "12,100", "sum(amount where status = refunded)"),
    ],
)
def test_sound_working_settles_a_figure(source, claim, working):
    sentence = proved(f"For you it is {claim}.", source, claim, working=working)
    assert (sentence.findings, sentence.unproven) == ([], [])
    assert f"{working} = {claim}" in sentence.details


def test_without_its_proof_the_figure_is_unproven_or_fails():
    sentence = check("For you it is $1,425.", LEASE, strict=True).sentences[0]
    assert sentence.ungrounded == ["$1,425"]


def test_a_wrong_result_is_unsupported_with_the_right_one_as_its_fix():
    sentence = proved("You owe $3,950.", LEASE, "$3,950", strict=False, working="$1,900 * 2 + $75")
    assert (sentence.reasons, sentence.suggested) == (["wrong_arithmetic"], ["$3,875"])


@pytest.mark.parametrize(
    ("claim", "working", "why"),
    [
        ("£67", "£64 + 3", "units do not agree"),
        ("£67", "£64 + £3", "£3 is in no source"),
        ("£76", "£64 + 12", "units do not agree"),
        ("£91", "£64 + £27", "£27 is in no source"),
        ("£91", "£91", "£91 is in no source"),
        ("£48", "12 * 4", "nothing from the sources"),
    ],
)
def test_unsound_working_proves_nothing_and_says_why(claim, working, why):
    sentence = proved(f"For you it is {claim}.", PLAN, claim, working=working)
    assert sentence.status == "unsupported"
    assert why in " ".join(sentence.details)


def test_an_operand_may_come_from_the_question_or_from_another_proof():
    proofs = [
        {"claim": "£13,056", "working": "£1,088 * 12"},
        {"claim": "£1,088", "working": "£64 * 17"},
    ]
    answer = "It is £13,056 over the year. That is £1,088 each month."
    report = check(answer, PLAN, question="We need 17 of them.", strict=True, proofs=proofs)
    assert report.passed


def test_two_figures_cannot_prove_each_other():
    proofs = [
        {"claim": "£911", "working": "£975 - £64"},
        {"claim": "£975", "working": "£911 + £64"},
    ]
    assert not check("One is £911. The other is £975.", PLAN, strict=True, proofs=proofs).passed


def test_a_proof_never_clears_a_conflict():
    sentence = proved("The Team plan costs £128 a month.", PLAN, "£128", working="£64 * 2")
    assert sentence.reasons == ["wrong_value"]


def test_a_real_quote_is_the_evidence_and_lifts_high_risk_but_confirms_nothing():
    answer = "Roaming in other countries falls outside the bundle."
    assert not check(answer, PLAN, strict=True).passed
    sentence = proved(answer, PLAN, "falls outside", quote="roaming covers the EU only")
    assert (sentence.status, sentence.unproven) == ("unchecked", [])
    assert sentence.evidence[0].quote == "Roaming covers the EU only"


@pytest.mark.parametrize("quote", ["Roaming covers the world", "costs €64 a month", "costs £6"])
def test_a_quote_that_is_in_no_source_fails_its_sentence(quote):
    sentence = proved("It includes 3 seats.", PLAN, "3 seats", strict=False, quote=quote)
    assert sentence.reasons == ["quote_absent"]


def test_a_quote_settles_only_a_figure_that_it_holds():
    sentence = proved("For you it is £91.", PLAN, "£91", quote="costs £64 a month")
    assert sentence.ungrounded == ["£91"]


@pytest.mark.parametrize(
    ("proofs", "cause"),
    [
        ("£64 * 2", "must be a list"),
        ([{"claim": "£128"}], "either `working` or a `quote`"),
        ([{"claim": "£128", "working": "1", "quote": "a"}], "either `working` or a `quote`"),
        ([{"claim": 128, "working": "64 * 2"}], r"proofs\[0\].claim` must be a string"),
        ([{"claim": "£12", "working": "64 * 2"}], "not in the answer"),
        ([{"claim": "£128", "working": "the price, doubled up"}], "cannot be read"),
        ([{"claim": "£128", "working": "(64 * 2"}], "a bracket is missing"),
        ([{"claim": "£128", "working": "64 / (3 - 3)"}], "divides by zero"),
        ([{"claim": "£128", "working": "64 ^ 64 ^ 64"}], "too large"),
        ([{"claim": "£128", "working": "(" * 240 + "64" + ")" * 240}], "cannot be read"),
        ([{"claim": "£128", "working": "__import__('os').getcwd()"}], "cannot be read"),
        ([{"claim": "£128", "working": "1+" * 300 + "1"}], "at most 500"),
        ([{"claim": "£128", "working": "64 * 2"}] * 51, "more than 50 proofs"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_malformed_proof_says_what_to_send(proofs, cause):
    with pytest.raises(InputError, match=cause):
        check("Two of them come to £128.", PLAN, proofs=proofs)


def test_a_quote_that_lacks_the_figure_says_so():
    sentence = proved("Extra seats are £19 each.", PLAN, "£19", quote="includes 3 seats")
    assert sentence.status == "unsupported"
    assert "£19 is not in it" in " ".join(sentence.details)
