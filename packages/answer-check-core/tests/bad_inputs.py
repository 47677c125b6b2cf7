"""Texts that make checkers hang or crash. Each maker fills about the size it is given, never more.

The tests check the reports on these, and the benchmark times them.
"""

import json
from itertools import count


def repeated(piece, before="", after=""):
    def make(size):
        return before + piece * ((size - len(before) - len(after)) // len(piece)) + after

    return make


def numbered(piece, before="", after=""):
    """Like `repeated`, but `piece(n)` differs each time, so that no cache helps."""

    def make(size):
        pieces, room = [], size - len(before) - len(after)
        for text in map(piece, count(1)):
            room -= len(text)
            if room < 0:
                break
            pieces.append(text)
        return before + "".join(pieces) + after

    return make


def nested(opening, middle, closing):
    def make(size):
        depth = (size - len(middle)) // len(opening + closing)
        return opening * depth + middle + closing * depth

    return make


def one_wide_table(size):
    columns = range(1, size // 17)
    rows = [
        ["Item", *(f"Site {n}" for n in columns)],
        ["-", *("-" for _ in columns)],
        ["Staff", *(str(n * 37 % 9973) for n in columns)],
    ]
    return "\n".join(f"|{'|'.join(row)}|" for row in rows)


def order(n):
    return json.dumps({"id": n, "total_cents": n * 731 % 99991, "paid": n % 3 == 0}) + ","


BAD_INPUTS = {
    "digits": repeated("1234567890"),
    "digits in a sentence": repeated("9", "The fee is $", " a month."),
    "decimal places": repeated("3", "The rate is 0.", "%."),
    '"1," repeated': repeated("1,"),
    '"1." repeated': repeated("1."),
    '"1 " repeated': repeated("1 "),
    '"a." repeated': repeated("a."),
    "number words": repeated("one hundred and twenty two thousand "),
    "scale words": repeated("million ", "It costs nine "),
    "no punctuation": numbered(lambda n: f"the tenant must pay {n} pounds and may not keep pets "),
    "one word": repeated("a"),
    "capitalised words": repeated("North Harbour Trust "),
    "white space": repeated(" \t", "It costs $5", "a month."),
    "blank lines": repeated("\n", "It costs $5.", "It has 3 seats."),
    "one long table": numbered(
        lambda n: f"| Site {n} | {n * 37 % 9973} | ${n * 91 % 7919} | {n % 97}% |\n",
        "| Site | Staff | Rent | Growth |\n|---|---|---|---|\n",
    ),
    "one wide table": one_wide_table,
    "one long CSV": numbered(lambda n: f"{n},{n * 37 % 9973},{n % 89}.5\n", "id,units,price\n"),
    "one long JSON array": numbered(order, "[", "{}]"),
    "equal sentences": repeated("The Pro plan costs $20 a month. "),
    "sentences equal but for a figure": numbered(lambda n: f"The Pro plan costs ${n} a month. "),
    "equal obligations": repeated("The tenant must not sublet unless the landlord agrees. "),
    "nested JSON arrays": nested("[", "1", "]"),
    "nested JSON objects": nested('{"a":', "1", "}"),
    "nested HTML": nested("<div>", "It costs $5.", "</div>"),
    "nested HTML tables": nested("<table><tr><td>", "5", "</td></tr></table>"),
    "nested brackets": nested("(", "1 + 2", ")"),
    "nested quotation marks": repeated("> ", after="It costs $5."),
    "1e999999": repeated("The total is 1e999999 kg, or 1e-999999% of 9E+999999999. "),
    "1e999999 in JSON": repeated('{"total_cents": 1e999999, "size_kw": -1e-999999},', "[", "{}]"),
    "division by zero": repeated("It rose from 0 to 5, and 5 / 0 = 0, so 1/0 of 0 ÷ 0 is 0%. "),
    "one long sum": repeated("12 + 7 × ", after="1 = 5"),
    "unclosed quotes": repeated("He said “it costs $5 and 'more ", '"'),
    "unclosed fence": repeated("price = 20  # a month\n", "```python\n"),
    "unclosed markup": repeated("**a [b](c `d <e _f "),
    "citations": numbered(lambda n: f"section {n}({n % 9})(a) of the Housing Act 1988 [{n}], "),
    "dates": numbered(lambda n: f"{n % 28 + 1}/{n % 12 + 1}/{1900 + n % 199} to "),
    "NULs": repeated("It\0 costs $2\x000.\0 "),
    "lone surrogates": repeated("It costs \ud800$20 a \udfffmonth. "),
    "emoji": repeated("👩‍👩‍👧 5️⃣ 🇬🇧 costs 💲20 🎉 "),
    "combining marks": repeated("\u0301\u0323", "It costs 5 e"),
    "right-to-left": repeated("\u202bتكلفة الخطة ٢٠ دولارًا\u202c. \u200fהמחיר 25 ₪ לחודש. "),
    "CJK": repeated("专业版每月收费２０美元，包含五个席位。料金は月額2,000円です。"),
}
