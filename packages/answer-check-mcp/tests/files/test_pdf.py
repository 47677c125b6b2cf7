import pytest


@pytest.mark.parametrize(
    ("sample", "right", "wrong"),
    [
        ("form-field.pdf", "The monthly rent is $1,450.", "The monthly rent is $1,540."),
        (
            "footnote-mark.pdf",
            "The Pro plan has a setup fee of $250 for each new account.",
            "The Pro plan has a setup fee of $2,501 for each new account.",
        ),
        (
            "terms.pdf",
            "The late fee is $40 for each invoice.",
            "The late fee is $402 for each invoice.",
        ),
    ],
)
def test_a_figure_reads_as_it_is_seen(check, sample, right, wrong):
    result = check(right, sample, "--fix")
    assert (result.code, result.out) == (0, right)
    assert check(wrong, sample).code == 1


def test_raised_text_keeps_its_meaning(text_of):
    assert "120 m² of space and opened on 3rd May 2021." in text_of("terms.pdf")


def test_each_field_stands_by_its_label(text_of):
    assert [line.strip() for line in text_of("form-layouts.pdf").splitlines()] == [
        "The rent is $1,450 a month, due on the first day.",
        "Tenant: Dana Whitfield",
        "Deposit: $900",
        "☒ Parking ☐ Pets",
        "Term: 12 months",
        "Late fee: $40",
    ]


def test_a_scan_inside_a_form_object_is_named(check):
    warning = check("Hello.", "scan-in-a-form-object.pdf").err
    assert "scanned pages whose pictures were not read: 2." in warning
