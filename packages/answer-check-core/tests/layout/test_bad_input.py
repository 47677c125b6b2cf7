import random
import re

import pytest

from answer_check_core import check

FRAGMENTS = [
    *("1", "1,", "a.", "word ", " ", "  ", "\n", "\n\n", "\r\n", "\t", "\f", "\0", "\ud800", "😀"),
    *(
        "|",
        "| a | 1 |\n",
        "|-|-|\n",
        "+--+\n",
        ",",
        ";",
        '"',
        "'",
        "a,b\n",
        "```\n",
        "`",
        "**",
        "_",
    ),
    *("{", "}", "[", "]", '{"a":', '{"a":[', "\\u00e9", "\\", "<a>", "</a>", "<p>", "<!--", "<tr>"),
    *(
        "<td colspan=9 rowspan=9>",
        "&amp;",
        "\\frac{",
        "}{",
        "$",
        "$\n",
        ")\n",
        "%",
        "# ",
        "- ",
        "> ",
    ),
    *("(a) ", "(a)\n", "1. ", "2.1 ", "Title\n", "key: ", "k=v ", "2023 2022\n", "Sales 10 20\n"),
    *(
        "a   1   2\n",
        "Page 1\n",
        "-\n",
        "é",
        "e\u0301",
        "中文。",
        "שלום ",
        "....",
        "Section 3",
        "²",
    ),
    *("<style>", "~~", "[ ] ", "☐", "[(", "@@ -1 +1 @@\n", "+", "a.py:1:", "1\t", "[Page 2]\n"),
    *("\\begin{tabular}{l}", "&", "datetime.date(1,2,3)", "Ana: I ", "[source: ", "3 mai "),
]


def jumble(seed):
    generator = random.Random(seed)
    chosen = generator.sample(FRAGMENTS, generator.randint(2, 14))
    return "".join(generator.choices(chosen, k=generator.randint(1, 50))) + " 7 end"


@pytest.mark.parametrize("first_seed", range(0, 1000, 250))
def test_any_source_is_read_with_offsets_inside_it(passages, first_seed):
    for text in map(jumble, range(first_seed, first_seed + 250)):
        for passage in passages(text):
            start, end = passage.quote_span()
            assert 0 <= start <= end <= len(text), text


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_every_word_of_any_answer_gets_one_verdict(first_seed):
    for answer in map(jumble, range(first_seed, first_seed + 100)):
        position, between = 0, []
        for sentence in check(answer, "Sales were 10.").sentences:
            assert position <= sentence.start, answer
            assert answer[sentence.start : sentence.end] == sentence.text, answer
            between.append(answer[position : sentence.start])
            position = sentence.end
        left_out = " ".join([*between, answer[position:]])
        without_markup = re.sub(r"</?[a-z][^<>]*>|\\[a-z]+", "", left_out)
        assert not re.search("[A-Za-z]{3}", without_markup), answer


@pytest.mark.parametrize("fragment", FRAGMENTS, ids=ascii)
def test_a_long_run_of_anything_does_not_hide_what_comes_first(texts, fragment):
    assert texts("It is fine.\n\n" + fragment * (3000 // len(fragment)))[0] == "It is fine."


@pytest.mark.parametrize(("opening", "closing"), [('{"a":[', "]}"), ("<a><b>", "</b></a>")])
def test_deep_nesting_needs_no_recursion(texts, opening, closing):
    assert any("77" in text for text in texts(opening * 3000 + "77" + closing * 3000))
