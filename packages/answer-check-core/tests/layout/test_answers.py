import pytest

from answer_check_core import check
from answer_check_core._document.blocks import read_document
from answer_check_core._passages.outline import Outline

SOURCE = "The Pro plan costs $20 a month and includes 5 seats."


def read(answer):
    pieces = Outline(read_document(answer, is_answer=True), -1, is_answer=True).pieces()
    return [piece.text.text.strip() for piece in pieces]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met Mr. Ray at 3 p.m. on Jan. 5.", "They left."],
        ["See s. 124 and No. 7, e.g. for fees.", "It costs $1.50."],
        ["It is in Fresno, CA.", "Operating hours vary."],
        ["They are slower than ATVs.", "UTVs can tow."],
        ["He flew El Al.", "Previously he drove."],
        ["Lee et al. Reported it.", "It scored 4 out of 5.", "Many agree."],
        ["It shuts at 3 PM.", "The U.S. Army knows."],
        ['It was "fun."', "Another said no.[1]", "It works [2].", "No full stop"],
        ["J. K. Rowling wrote it.", "Run `a. B` first!"],
    ],
)
def test_sentence_ends(sentences):
    assert read(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "layout",
    [
        "## Pro costs {} a month",
        "1. **Pro** costs *{}* a month",
        "- [x] Pro costs __{}__ a month [1]",
        "> Pro costs {} a month.",
        "[Pro](#plans) costs \\{} a month.",
        "<p>Pro costs <b>{}</b> a month.</p>",
        "| Plan | Cost a month |\n|:-|-:|\n| **Pro** | {} |",
        "Pro costs \\(\\{}\\) \\text{{a month}}.",
        "Pro costs $\\{}$ a month.",
    ],
)
def test_markup_neither_hides_a_claim_nor_makes_one(layout):
    assert check(layout.format("$20"), SOURCE).passed
    wrong = check(layout.format("$25"), SOURCE).sentences
    assert [claim.lstrip("\\")[:3] for each in wrong for claim in each.ungrounded] == ["$25"]


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (
            "\\[\n\\text{Growth} = \\frac{1{,}240 - 1{,}105}{1{,}105}"
            " \\times 100 \\approx 12.2\\%\n\\]",
            "Growth = (1,240 - 1,105) / 1,105 × 100 ≈ 12.2%",
        ),
        ("$$\\frac{\\frac{8}{2}}{4} = \\boxed{1}$$", "(8 / 2) / 4 = 1"),
        ("So $5 \\cdot 4 = 20$ in all.", "So 5 × 4 = 20 in all."),
        ("It is $5 + $6 = $11, or $5-$6 each.", "It is $5 + $6 = $11, or $5-$6 each."),
    ],
)
def test_latex_is_read_as_plain_arithmetic(latex, plain):
    assert read(latex) == [plain]


def test_a_figure_that_opens_a_line_is_not_a_list_number():
    assert read("1.5 TB is included.\n2. Next") == ["1.5 TB is included.", "Next"]
