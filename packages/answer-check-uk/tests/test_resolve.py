import json
import pickle

import pytest

import answer_check_uk
from answer_check_core import InputError
from answer_check_uk import UkIndexError, UkResolver

S124 = "ukpga/1996/18/s124", "ukpga/1996/18/section/124"


@pytest.mark.parametrize(
    ("citation", "coordinate", "page"),
    [
        ("section 124 of the Employment Rights Act 1996", *S124),
        ("What is the cap in s. 124 ERA 1996?", *S124),
        ("section\u00a0124 of the Employment\nRights Act\u00a01996\r\n", *S124),
        ("\ufeffsection 124 of the Employment Rights Act 1996", *S124),
        ("section 124 of the **Employment Rights Act 1996**", *S124),
        ("section 124 of the _Employment Rights Act 1996_", *S124),
        ("section 124 of the Employ\u00adment Rights\u200b Act 1996", *S124),
        ("section 124 of the UK Employment Rights Act 1996", *S124),
        ("https://www.legislation.gov.uk/ukpga/1996/18/section/124", *S124),
        ("uk_ukpga_1996_18", "ukpga/1996/18", "ukpga/1996/18"),
        ("Employment Rights Act 1996", "ukpga/1996/18", "ukpga/1996/18"),
        ("British Nationality Act 1981", "ukpga/1981/61", "ukpga/1981/61"),
        (
            "Employment Rights Act 1996, s 124(1ZA)(a)",
            "ukpga/1996/18/s124/1ZA/a",
            "ukpga/1996/18/section/124/1ZA/a",
        ),
        (
            "paragraph 2 of Schedule 1 to the Equality Act 2010",
            "ukpga/2010/15/sch1/para2",
            "ukpga/2010/15/schedule/1/paragraph/2",
        ),
        ("SI 1998/1833, reg 4", "uksi/1998/1833/reg4", "uksi/1998/1833/regulation/4"),
    ],
)
def test_real_law_resolves_to_its_provision_and_page(resolver, citation, coordinate, page):
    found = resolver.resolve(citation)
    assert (found.status, found.next_action) == ("ROUTE_BOUNDED", "RETRIEVE_BOUNDED")
    assert found.coordinates == [f"uk/{coordinate}"]
    assert found.links == [f"https://www.legislation.gov.uk/{page}"]
    assert found.index_snapshot == resolver.index_snapshot
    assert not found.repealed


def test_each_coordinate_has_its_link(resolver):
    found = resolver.resolve("sections 94 and 98 of the Employment Rights Act 1996")
    assert [link.rpartition("/18/")[2] for link in found.links] == ["section/94", "section/98"]


def test_a_typo_is_corrected(resolver):
    found = resolver.resolve("section 124 of the Employment Rihgts Act 1996")
    assert found.coordinates == ["uk/ukpga/1996/18/s124"]
    assert found.corrections == [["rihgts", "rights"]]


def test_an_exception_is_excluded(resolver):
    found = resolver.resolve("the Companies Act 2006 except section 172")
    assert (found.coordinates, found.excluded) == (["uk/ukpga/2006/46"], ["uk/ukpga/2006/46/s172"])


def test_repealed_law_resolves_and_says_so(resolver):
    found = resolver.resolve("Sex Discrimination Act 1975")
    assert (found.status, found.repealed) == ("ROUTE_BOUNDED", True)


def test_invented_law_is_refused_with_close_titles(resolver):
    found = resolver.resolve("Employment Fairness Act 1996")
    assert found.status == "EPISTEMIC_ABSTENTION_INSTRUMENT_NOT_FOUND"
    assert (found.next_action, found.links) == ("REFUSE", [])
    assert "Employment Rights Act 1996" in [offer.label for offer in found.suggestions]
    [message] = found.messages
    assert resolver.index_snapshot in message


def test_a_refusal_of_recent_law_warns_that_the_index_may_be_behind(resolver):
    found = resolver.resolve(f"Lunar Mining Act {resolver.index_snapshot[:4]}")
    assert "newer than the index" in found.messages[-1]


def test_an_invented_section_is_refused(resolver):
    found = resolver.resolve("section 999 of the Employment Rights Act 1996")
    assert found.status == "EPISTEMIC_ABSTENTION_PROVISION_NOT_FOUND"


def test_an_ambiguous_title_becomes_a_question(resolver):
    found = resolver.resolve("the Companies Act")
    assert (found.status, found.next_action) == ("ROUTE_AMBIGUOUS", "ASK_USER")
    assert found.clarification.endswith("?")
    assert {"uk/ukpga/1985/6", "uk/ukpga/2006/46"} <= {c.coordinate for c in found.candidates}


@pytest.mark.parametrize("citation", ["Article 6 GDPR", "Visitor Levy (Scotland) Act 2024"])
def test_eu_and_devolved_law_is_out_of_coverage(resolver, citation):
    assert resolver.resolve(citation).status == "ROUTE_OUT_OF_COVERAGE"


def test_text_without_a_citation_says_what_to_send(resolver):
    found = resolver.resolve("how much can I claim")
    assert found.status == "ROUTE_UNRESOLVED"
    assert "Name the Act" in found.messages[0]


@pytest.mark.parametrize(
    ("citation", "cause"), [(" \n", "blank"), (None, "NoneType"), ("x" * 4097, "4,097.*4,096")]
)
def test_bad_input_names_the_cause(resolver, citation, cause):
    with pytest.raises(InputError, match=cause):
        resolver.resolve(citation)


def test_a_pickled_resolver_answers_alike(resolver):
    copy = pickle.loads(pickle.dumps(resolver))
    assert copy.resolve("Equality Act 2010") == resolver.resolve("Equality Act 2010")


def undated(manifest):
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "snapshot": "soon"}))


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("titles.tbl", lambda path: path.write_text("cut"), "hash mismatch for titles.tbl"),
        ("words.off", lambda path: path.unlink(), "missing index file words.off"),
        ("index-manifest.json", lambda path: path.unlink(), "no index-manifest.json"),
        ("index-manifest.json", lambda path: path.write_bytes(b"\xff{"), "not valid JSON"),
        ("index-manifest.json", undated, "malformed"),
    ],
)
def test_a_damaged_index_gives_cause_and_remedy(write_index, tmp_path, file, damage, cause):
    damage(write_index(tmp_path) / file)
    with pytest.raises(UkIndexError, match=f"{cause}.*answer-check uk download"):
        UkResolver(tmp_path)


@pytest.mark.parametrize(("name", "cause"), [("gone", "no such folder"), ("typo.tbl", "not a")])
def test_the_index_must_be_a_folder(write_index, tmp_path, name, cause):
    with pytest.raises(UkIndexError, match=f"{cause}.*answer-check uk download"):
        UkResolver(write_index(tmp_path) / name)


def test_every_public_name_is_listed():
    public = [name for name in vars(answer_check_uk) if not name.startswith("_")]
    assert sorted(public) == sorted(answer_check_uk.__all__)
