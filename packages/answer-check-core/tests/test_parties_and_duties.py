"""Who does what, what is required of them, and which provision says so."""

import pytest

from answer_check_core import check


def section(number, text):
    return [{"text": text, "citation": f"section {number}"}]


DEFENCES = section(
    8,
    "(1) A person who discloses a sample commits an offence.\n"
    "(2) It is a defence to prove that— (a) the donor of the sample consented to the disclosure, "
    "or (b) the sample had already been lawfully published.\n"
    "(3) The Board must review the code— (a) within three years of its publication, and "
    "(b) within five years of each later review.\n"
    "(4) The Board may by regulations amend the code.\n"
    "(5) Regulations under subsection (4) are subject to the negative procedure.",
)
CONTRACT = (
    'This Agreement is between Halver Systems Ltd (the "Supplier") and Brindle Foods plc (the '
    '"Customer").\n\nThe Customer may terminate for convenience on written notice. '
    "The Supplier shall restore the software promptly."
)

# The sources, a wrong answer, a right one, and the rule that tells them apart.
CASES = {
    "both conditions for either": (
        "The fee is waived if— (a) the applicant is a student, or (b) the applicant is retired.",
        "The fee is waived if the applicant is a student and retired.",
        "The fee is waived if the applicant is a student, and if retired.",
        "wrong_connective",
    ),
    "a need that the source waives": (
        "A safety induction is optional.",
        "Visitors need a safety induction.",
        "Visitors do not need a safety induction.",
        "wrong_necessity",
    ),
    "an order of any size": (
        "The code gives a discount on an order over $60.",
        "The code gives a discount on an order of any size.",
        "The code gives a discount on any order above $60.",
        "threshold_dropped",
    ),
    "two agents exchanged": (
        "Policies are sold by Pawhaven and underwritten by Stannard.",
        "Policies are sold by Stannard and underwritten by Pawhaven.",
        "Policies are underwritten by Stannard and sold by Pawhaven.",
        "parties_swapped",
    ),
    "two tasks exchanged": (
        "Casimir will copy the database and Odalys will verify it.",
        "Odalys will copy the database and Casimir will verify it.",
        "Odalys will verify the database, which Casimir will copy.",
        "parties_swapped",
    ),
    "a contract's capitalised party": (
        "The Landlord pays for water and refuse. The Tenant pays for electricity and internet.",
        "The landlord pays for electricity and internet.",
        "The tenant pays for electricity and internet.",
        "wrong_party",
    ),
    "a company for its defined role": (
        CONTRACT,
        "Halver may terminate for convenience on written notice.",
        "Brindle may terminate for convenience on written notice.",
        "wrong_party",
    ),
    "another paragraph's letter": (
        DEFENCES,
        "Under section 8(2)(b), it is a defence that the donor consented.",
        "Under section 8(2)(a), it is a defence that the donor consented.",
        "wrong_section",
    ),
    "another paragraph's figure": (
        DEFENCES,
        "The Board must review the code within five years (section 8(3)(a)).",
        "The Board must review the code within three years (section 8(3)(a)).",
        "wrong_binding",
    ),
    "a power that is denied": (
        "The Ministers may extend the period for an appeal.",
        "The Ministers have no power to extend the period for an appeal.",
        "The Ministers have the power to extend the period for an appeal.",
        "obligation_shift",
    ),
    "a listed power put as a duty": (
        "The rules may include provision— (a) about fees, (b) conferring rights of appeal.",
        "The rules must confer rights of appeal.",
        "The rules can confer rights of appeal.",
        "obligation_shift",
    ),
    "a duty with a familiar verb and nothing else": (
        "The Board must provide a notice to each tenant.",
        "The Board must provide temporary heated lodgings.",
        "The Board must provide every tenant with a notice.",
        "obligation_absent",
    ),
    "a condition waved away": (
        "Charities get a discount on the Studio plan when they pay annually.",
        "Charities get a discount on the Studio plan however they pay.",
        "Charities get a discount on the Studio plan if they pay annually.",
        "condition_dropped",
    ),
    "consent waved away": (
        "The Tenant may keep a cat with the Landlord's written consent.",
        "The Tenant may keep a cat without asking.",
        "The Tenant may keep a cat if the Landlord consents.",
        "condition_dropped",
    ),
    "a denial about an identifier": (
        "The recall covers two fryers. Model AF-700 is not affected.",
        "The AF-700 is affected.",
        "The AF-700 isn't affected.",
        "negation_flip",
    ),
    "a passive that keeps the active's order": (
        "Brisling sued Vellacott last year over a recipe.",
        "Brisling was sued by Vellacott last year.",
        "Vellacott was sued by Brisling last year.",
        "parties_swapped",
    ),
    "the other name in the sentence": (
        "Marit Okonedo won the race, breaking the record set by Jess Tolland.",
        "Jess Tolland won the race in a record time.",
        "Marit Okonedo won the race in a record time.",
        "wrong_name",
    ),
    "a duty in another verb": (
        "The Supplier must notify the Customer of a breach within 48 hours.",
        "The supplier may report a breach within 48 hours.",
        "The supplier must report a breach within 48 hours.",
        "obligation_shift",
    ),
    "one word of a long name": (
        "She studied at the University of Leeds Medical School. She now lives in Bristol.",
        "She studied at the University of Bristol Medical School.",
        "She studied at the University of Leeds Medical School.",
        "name_absent",
    ),
}


@pytest.mark.parametrize(("sources", "wrong", "right", "rule"), CASES.values(), ids=CASES)
def test_only_the_wrong_answer_fails(sources, wrong, right, rule):
    assert rule in check(wrong, sources).sentences[0].reasons
    report = check(right, sources)
    assert report.passed, report.sentences


@pytest.mark.parametrize(
    ("sources", "answer"),
    [
        (DEFENCES, "Regulations under section 8(4) are subject to the negative procedure."),
        (
            "The fine must not exceed the greater of— (a) 10% of turnover, and (b) £10,000.",
            "The fine must be capped at 10% of turnover or £10,000, whichever is greater.",
        ),
        ("Norhaul met Veltran in Leeds on Monday.", "Veltran met Norhaul in Leeds."),
        ("Receipts are required for expenses over $25.", "Receipts are optional under $25."),
        ("If a penalty is not paid, it is a civil debt.", "An unpaid penalty is a civil debt."),
        ("She gave it to a nonprofit group in Leeds.", "She gave it to a non-profit group."),
        ("Deposits must not be taken to the bank.", "Deposits should never be taken to the bank."),
        ("Halver sold its ferries to Tessock.", "Tessock bought the ferries from Halver."),
        (
            "Boots are compulsory in the workshop but not in the office.",
            "Boots are required in the workshop and optional in the office.",
        ),
        (
            "Loans can be renewed online, unless another member has reserved the item.",
            "A loan can't be renewed if another member has reserved the item.",
        ),
        (
            "Passwords must contain a minimum of 12 characters.",
            "A password with fewer than 12 characters is too short.",
        ),
        ("— (a) audit the accounts, and (b) publish a summary.", "Audit accounts or publish it."),
        ("Of 260 starters, 208 finished.", "That means 52 starters did not finish."),
        ("Do not apply the cream to the face.", "Keep the cream off the face."),
        (
            "No account is taken of a recess of more than 4 days in counting the period.",
            "A recess of only three days would therefore be part of the period.",
        ),
        (
            "USCIS will keep issuing permits.",
            "US Citizenship and Immigration Services (USCIS) will keep issuing permits.",
        ),
    ],
)
def test_a_right_answer_passes(sources, answer):
    report = check(answer, sources)
    assert report.passed, report.sentences
