"""Writes a small index in the router's real format: `python small_index.py DIR`.

It is for tests only, since it calls every Act that it lacks non-existent. Each entry is real law,
so that the same tests can run on the full index.
"""

import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path

from legal_rag_router import Coordinate
from legal_rag_router.grammars.uk import number_keys
from legal_rag_router.index import FORMAT_VERSION, MANIFEST_NAME, TABLES
from legal_rag_router.normalise import split_title_year, title_key, title_words
from legal_rag_router.table import encode_table

INSTRUMENTS = {
    "ukpga/1996/18": ("Employment Rights Act 1996", "s1 s86/1 s94 s95 s96 s98/4 s124/1ZA/a s124A"),
    "ukpga/1996/23": ("Arbitration Act 1996", "s1 s9"),
    "ukpga/2010/15": ("Equality Act 2010", "s4 s13/1 s20 sch1/para2"),
    "ukpga/1985/6": ("Companies Act 1985", "s1 s459"),
    "ukpga/2006/46": ("Companies Act 2006", "s1 s172/1 s459"),
    "ukpga/2018/12": ("Data Protection Act 2018", "s1 s45"),
    "ukpga/1975/65": ("Sex Discrimination Act 1975", "s1 s6"),
    "ukpga/1986/2": ("Australia Act 1986", "s1"),
    "ukpga/1981/61": ("British Nationality Act 1981", "s1"),
    "ukpga/2022/32": ("Police, Crime, Sentencing and Courts Act 2022", "s1 s78"),
    "ukpga/1992/52": ("Trade Union and Labour Relations (Consolidation) Act 1992", "s188"),
    "uksi/1998/1833": ("The Working Time Regulations 1998", "reg4/1 reg13"),
}
REPEALED = {"ukpga/1975/65"}
NOT_COVERED = {"asp/2024/8": "Visitor Levy (Scotland) Act 2024"}


def write_index(folder, snapshot="2026-09-28"):
    rows = defaultdict(lambda: defaultdict(list))
    for path, (title, provisions) in INSTRUMENTS.items():
        _add_instrument(rows, path, title, provisions.split())
    for path, title in NOT_COVERED.items():
        coordinate = Coordinate.parse(f"uk/{path}")
        rows["coverage_instruments"][coordinate.key].append(_record(coordinate, title, r=False))
        _add_names(rows, "coverage_", coordinate, title, str(coordinate))

    files = {"aliases.json": b"{}"}
    for table in TABLES:
        pairs = [(key, ",".join(dict.fromkeys(values))) for key, values in rows[table].items()]
        files[f"{table}.tbl"], files[f"{table}.off"] = encode_table(pairs)
    hashes = {name: {"sha256": hashlib.sha256(data).hexdigest()} for name, data in files.items()}
    manifest = {"format_version": FORMAT_VERSION, "snapshot": snapshot, "files": hashes}
    files[MANIFEST_NAME] = json.dumps(manifest).encode()
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def _add_instrument(rows, path, title, provisions):
    coordinate = Coordinate.parse(f"uk/{path}")
    name = coordinate.instrument_id
    is_act = coordinate.series == "ukpga"
    number = int(coordinate.instrument[-1])
    rows["instruments"][name].append(
        _record(coordinate, title, n=number, p=is_act, r=path in REPEALED)
    )
    _add_names(rows, "", coordinate, title, name)
    for provision in ["", *provisions]:
        level = coordinate.child(*filter(None, provision.split("/")))
        while level is not None:
            rows["coordinates"][level.key].append("" if level.key == str(level) else str(level))
            level = level.parent

    words, year = _words_and_year(title)
    rows["wordsets"][f"{' '.join(sorted(set(words)))}|{year}"].append(name)
    if is_act:
        rows["acronyms"][f"{''.join(word[0] for word in words)}|{year}"].append(name)
    for word in words:
        rows["words"][word].append(name)
        if len(word) >= 3:
            for once in _one_letter_less(word):
                for variant in (once, *_one_letter_less(once)):
                    rows["typo"][variant].append(word)


def _add_names(rows, prefix, coordinate, title, value):
    words, year = _words_and_year(title)
    for form in (words, words[:-1]):
        for key in (title_key(form), title_key(form, year)):
            rows[f"{prefix}titles"][key].append(value)
    for key in number_keys(coordinate.instrument):
        rows[f"{prefix}numbers"][key].append(value)


def _record(coordinate, title, **more):
    year = split_title_year(title)[1]
    return json.dumps({"c": str(coordinate), "t": title, "y": year, "s": coordinate.series, **more})


def _words_and_year(title):
    name, year = split_title_year(title)
    return title_words(name), year


def _one_letter_less(word):
    return [word[:i] + word[i + 1 :] for i in range(len(word))]


if __name__ == "__main__":
    write_index(Path(sys.argv[1]))
