import re

import pytest

from answer_check_core.extend import LawCitation


@pytest.fixture
def look_up(resolver):
    """Looks up the instrument that the sentence has in square brackets."""

    def ask(marked, provision=None, question="", **more):
        sentence = re.sub(r"[\[\]]", "", marked)
        instrument = re.search(r"\[(.*)\]", marked)[1]
        context = f"{question}\n{sentence}"
        return resolver.look_up(LawCitation(instrument, provision, sentence, context, **more))

    return ask


@pytest.mark.parametrize(
    ("sentence", "provision"),
    [
        ("See the [Employment Rights Act 1996].", "section 124(1ZA)"),
        ("See the [Employment Rights Act 1996].", "sections 94 to 96"),
        ("See the [UK Equality Act 2010].", None),
        ("See the [Australia Act 1986].", "section 1"),
        ("See [SI 1998/1833].", "regulation 4"),
        ("See the [Working Time Regulations 1998].", "reg. 13"),
        ("See [ERA 1996].", "s.98(4)"),
    ],
)
def test_real_law_exists(look_up, resolver, sentence, provision):
    status = look_up(sentence, provision)
    assert (status.exists, status.repealed) == ("yes", False)
    assert resolver.index_snapshot in status.note


def test_repealed_law_is_noted(look_up):
    status = look_up("See the [Sex Discrimination Act 1975].", "section 6")
    assert (status.exists, status.repealed) == ("yes", True)
    assert "repealed" in status.note


def test_a_misspelt_title_gives_the_real_one(look_up):
    status = look_up("See the [Employment Rihgts Act 1996].")
    assert (status.exists, status.suggestions) == ("yes", ("Employment Rights Act 1996",))


def test_an_invented_section(look_up, resolver):
    status = look_up("See the [Employment Rights Act 1996].", "section 999")
    assert status.exists == "no_provision"
    assert "section 999" in status.note
    assert resolver.index_snapshot in status.note


@pytest.mark.parametrize(
    ("sentence", "question"),
    [
        ("In England the [Lunar Mining Act 2019] applies.", ""),
        ("In Northern Ireland the [Lunar Mining Act 2019] applies.", ""),
        ("The [Lunar Mining Act 2019] caps the fee at £500.", ""),
        ("The [Lunar Mining Act 2019] applies.", "What can I take to an employment tribunal?"),
        ("The [Lunar Mining Act 2019] applies.", "Does it amend the Equality Act 2010?"),
        ("In the UK the [Lunar Mining Act 2019] applies.", "Compare Canada and Britain."),
        ("Unlike US law, the UK's [Lunar Mining Act 2019] applies.", ""),
        ("The [Lunar Mining (Scotland) Act 2019] applies.", ""),
        ("The [Lunar Mining Regulations 2019] apply in Wales.", ""),
        ("See [SI 2011/9999].", ""),
        ("The [Employment Fairness Act 1996] applies.", ""),
        ("The [Employment Rights Act 1997] applies.", "I work in Scotland."),
        ("The [Marchwood Commercial Arbitration Act 1996] applies.", ""),
    ],
)
def test_invented_uk_law(look_up, resolver, sentence, question):
    status = look_up(sentence, question=question)
    assert status.exists == "no_instrument"
    assert resolver.index_snapshot in status.note


def test_invented_law_comes_with_close_titles(look_up):
    status = look_up("The [Employment Fairness Act 1996] applies.")
    assert "Employment Rights Act 1996" in status.suggestions
    assert "Employment Rights Act 1996" in status.note


@pytest.mark.parametrize(
    ("sentence", "question"),
    [
        ("The [Lunar Mining Act 2019] applies.", ""),
        ("The [Lunar Mining Act 2019] (Cth) applies.", "I moved from the UK."),
        ("The [Lunar Mining Act of 2019] applies.", "I moved from the UK."),
        ("The [Lunar Mining Act, 2019] applies.", "I moved from the UK."),
        ("In New South Wales the [Lunar Mining Act 2019] applies.", ""),
        ("In British Columbia the [Lunar Mining Act 2019] applies.", ""),
        ("The [Irish Lunar Mining Act 2019] applies.", "I moved from the UK."),
        ("The [Lunar Mining Act 2019] applies.", "Compare Kenya with the UK."),
        ("The [Employment Rights Act 1997] applies.", "I work in new zealand."),
        ("The [Employment Fairness Act 1996] caps the fee at $500.", ""),
        ("UK firms must obey the [Sarbanes-Oxley Act 2002].", ""),
        ("UK firms must obey the [Digital Services Act 2022].", ""),
        ("The [Companies Act 2008] applies.", ""),
        ("The [Data Protection Act 2019] applies.", ""),
        ("In Australia the [Sex Discrimination Act 1975] applies.", ""),
    ],
)
def test_law_that_is_not_plainly_the_uks_is_left_alone(look_up, sentence, question):
    assert look_up(sentence, question=question) is None


def test_a_foreign_namesake_is_not_held_to_the_uk_acts_sections(look_up):
    sentence = "See the [Data Protection Act 2018]."
    assert look_up(sentence, "section 999").exists == "no_provision"
    assert look_up(sentence, "section 999", question="What is the law in Ireland?") is None


@pytest.mark.parametrize("years_on", [0, 1, 200])
@pytest.mark.parametrize("form", ["Lunar Mining Act {}", "SI {}/9999"])
def test_law_newer_than_the_index_is_left_alone(look_up, resolver, form, years_on):
    year = int(resolver.index_snapshot[:4]) + years_on
    assert look_up(f"In the UK, see the [{form.format(year)}].") is None


def test_a_section_inserted_since_the_index_is_left_alone(look_up, resolver):
    sentence = f"It was inserted in the [Equality Act 2010] in {resolver.index_snapshot[:4]}."
    assert look_up(sentence, "section 999") is None


@pytest.mark.parametrize(
    "sentence",
    [
        "In the UK, see the [Companies Act].",
        "In the UK, see the [Lunar Mining Act].",
        "In the UK, see the [Visitor Levy (Scotland) Act 2024].",
        "In the UK, see the [Trade Union and Labour Relations Act 1992].",
        "In the UK, see the Police, Crime, [Sentencing and Courts Act 2022].",
        "[Notwithstanding Equality Act 2010] duties, UK firms may refuse.",
        "Our London office follows the [Marchwood Expenses Rules 2021].",
        "The £400 is on [Purchase Order 2021].",
    ],
)
def test_what_may_be_real_is_never_called_invented(look_up, sentence):
    status = look_up(sentence)
    assert status is None or status.exists == "yes"
