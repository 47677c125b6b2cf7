import datetime
import zipfile

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from answer_check_mcp._io.files.office import archive

# A sentence, its right and its wrong figure, and where the right one stands.
CLAIMS = {
    "terms.docx": [
        ("The Pro plan costs {} a month.", "$20", "$25", "paragraph 2"),
        ("The setup fee is {} for each new account.", "$250", "$2,501", "paragraph 3"),
        ("The late fee is {} for each invoice.", "$40", "$402", "paragraph 4"),
        ("Europe's revenue in 2024 was {}.", "$335", "$310", "table 1, row 4"),
        ("Under clause 1.1, invoices are due within {} days.", "30", "45", "paragraph 6"),
        ("Support replies within {} hours.", "4", "8", "paragraph 13"),
        ("Charities get a discount of {}.", "15%", "18%", "footnote 1"),
    ],
    "plans.xlsx": [
        ("The Pro plan's monthly price is {}.", "$20", "$25", "Plans!B5"),
        ("The Pro plan's discount is {}.", "12.5%", "15%", "Plans!C5"),
        ("The Pro plan's start date is {} 2024.", "5 March", "3 May", "Plans!D5"),
        ("The Team Plus plan's yearly price is {}.", "$15,006", "$15,600", "Plans!E7"),
        ("Refunds take {} days.", "14", "30", "Plans!A9"),
        ("The York office has {} staff.", "17", "42", "Plans!B13"),
        ("North America's profit in 2023 was {}.", "$52", "$61", "Results!D3"),
    ],
    "deck.pptx": [
        ("The Pro plan costs {} a month.", "$20", "$25", "slide 2"),
        ("Refunds take {} days.", "14", "30", "notes of slide 2"),
        ("The York office has {} staff.", "17", "42", "slide 3"),
        ("Support replies within {} hours.", "4", "8", "slide 3"),
        ("Asia's margin is {}.", "0.31", "0.125", "slide 4"),
    ],
}


@pytest.mark.parametrize(
    ("sample", "sentence", "right", "wrong", "place"),
    [(sample, *claim) for sample, claims in CLAIMS.items() for claim in claims],
)
def test_a_file_gives_the_verdicts_of_its_text(
    check, verdicts, sample, sentence, right, wrong, place
):
    typed = f"{sample.partition('.')[0]}.md"
    for answer in map(sentence.format, (right, wrong)):
        assert verdicts(answer, sample) == verdicts(answer, typed)
    assert check(sentence.format(right), sample).code == 0
    assert f"{sample}, {place}: " in check(sentence.format(wrong), sample).out


def test_deletions_comments_and_hidden_text_are_not_evidence(text_of):
    text = text_of("terms.docx")
    assert "The Pro plan costs $20 a month.\n" in text
    assert not any(figure in text for figure in ("$25 ", "$99", "$77"))


def test_clauses_have_their_numbers(text_of):
    assert "2.2 The supplier must then:\n\n(a) return all data; and\n\n(b) " in text_of(
        "terms.docx"
    )


def test_moved_text_deleted_rows_and_content_controls(text_of, tmp_path):
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    def row(text, properties=""):
        return f"<w:tr>{properties}{f'<w:tc><w:p>{run(text)}</w:p></w:tc>' * 2}</w:tr>"

    body = (
        f"<w:p><w:moveFrom>{run('gone')}</w:moveFrom><w:moveTo>{run('moved')}</w:moveTo></w:p>"
        f"<w:tbl>{row('a|b')}{row('gone', '<w:trPr><w:del/></w:trPr>')}{row('kept')}</w:tbl>"
    )
    document = docx.Document()
    control = f"<w:sdt {nsdecls('w')}><w:sdtContent>{body}</w:sdtContent></w:sdt>"
    document.element.body.insert(0, parse_xml(control))
    document.save(tmp_path / "a.docx")
    expected = "moved\n\n| a\\|b | a\\|b |\n|---|---|\n| kept | kept |"
    assert text_of(tmp_path / "a.docx").strip() == expected


def test_the_draft_may_be_a_word_file(cli, samples, tmp_path):
    document = docx.Document()
    document.add_paragraph("Hello.")
    document.add_paragraph("The Pro plan costs $25 a month.")
    document.save(tmp_path / "draft.docx")
    result = cli("check", "draft.docx", "-s", str(samples / "terms.docx"), "--fix")
    assert result.err.startswith("draft.docx, paragraph 2: wrong_value")
    assert result.out.strip() == "Hello.\n\nThe Pro plan costs $20 a month."
    refused = cli("check", str(samples / "plans.xlsx"), "-s", "draft.docx")
    assert "cannot be the answer" in refused.err


def test_a_cell_reads_as_libreoffice_shows_it(text_of, samples):
    rows = [line.split("|") for line in text_of("formats.xlsx").splitlines() if "| f" in line]
    shown = dict(
        line.split("\t") for line in (samples / "formats.tsv").read_text("utf-8").splitlines()
    )
    # These two follow the reader's own settings.
    shown |= {"f18": "Tuesday, March 05, 2024", "f24": "2024-03-05 12:00"}
    assert {row[1].strip(): row[2].strip() for row in rows} == shown


def workbook(path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_a_table_survives_gaps_and_section_rows(text_of, tmp_path):
    rows = [None, "Item", None, 2023], [None, "Rent", None, 5], [], [None, "Other"]
    path = workbook(tmp_path / "a.xlsx", [], *rows, [None, "Due", None, datetime.date(2024, 3, 5)])
    assert text_of(path).strip().splitlines()[2:] == [
        *("| Item | 2023 |", "|---|---|", "| Rent | 5 |", "| Other |  |", "| Due | 2024-03-05 |")
    ]


def test_a_formula_that_was_never_worked_out_is_named(check, tmp_path):
    path = workbook(tmp_path / "a.xlsx", ["Plan", "Price"], ["Pro", "=10*2"])
    assert "no saved value, such as Sheet!B2" in check("Hello.", path).err


def test_a_chart_s_values_read_as_they_are_shown(text_of, tmp_path):
    deck = pptx.Presentation()
    data = CategoryChartData(number_format="0.0%")
    data.categories = ["Europe"]
    data.add_series("Margin", [0.125])
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    deck.save(tmp_path / "a.pptx")
    assert "| Europe | 12.5% |" in text_of(tmp_path / "a.pptx")


def test_an_archive_that_unpacks_too_far_is_not_unpacked(check, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("word/document.xml", bytes(archive.MOST_XML_BYTES + 1))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert "unpacks past the limit of 100 MB" in check("Hello.", tmp_path / "a.docx").err


@pytest.mark.parametrize(
    ("part", "cause"), [("notes.txt", "is an archive"), ("xl/workbook.xml", "damaged Office file")]
)
def test_any_other_archive_is_named(check, tmp_path, part, cause):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as file:
        file.writestr(part, "text")
    result = check("Hello.", tmp_path / "a.zip")
    assert (result.code, cause in result.err) == (2, True)


@pytest.mark.parametrize(
    ("corner", "header"),
    [(None, "| Dana | Contact Home | Contact Work |"), ("Name", "| Name | Contact | Contact |")],
)
def test_only_a_second_header_row_is_joined_to_the_first(text_of, tmp_path, corner, header):
    rows = [corner, "Contact"], ["Dana", "Home", "Work"], ["Li", "Leeds", "York"]
    book = openpyxl.load_workbook(workbook(tmp_path / "a.xlsx", *rows))
    book.active.merge_cells("B1:C1")
    book.save(tmp_path / "a.xlsx")
    assert text_of(tmp_path / "a.xlsx").splitlines()[2] == header
