"""Rebuilds the word files in `_data/` from Debian's `scowl` and `wordnet-base` packages.

uv run python packages/answer-check-core/tools/build_word_data.py
"""

import gzip
import re
from collections import Counter, defaultdict
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
DATA = Path(__file__).parents[1] / "src/answer_check_core/_data"
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
COMMON_SENSES = 3
PERSON_FILE = "18"
US_SPELLINGS = [("is(?=e|ing|ation)", "iz"), ("our", "or"), ("re(?=s?$)", "er"), ("ence", "ense")]
US_SPELLINGS += [("ys", "yz"), ("ll(?=ed|ing|er)", "l"), ("[ao]e", "e"), ("mme", "m")]


def scowl(*dialects, largest):
    return {
        word
        for dialect in dialects
        for path in SCOWL.glob(f"{dialect}-words.*")
        if int(path.suffix[1:]) <= largest
        for word in path.read_text(encoding="utf-8", errors="ignore").split()
        if re.fullmatch("[a-z]+", word)
    }


def entries(name):
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]


def read_synsets():
    """Map (part of speech, offset) to a synset's words and pointers."""
    synsets = {}
    for pos, name in PARTS_OF_SPEECH.items():
        for fields in entries(f"data.{name}"):
            after_words = 4 + 2 * int(fields[3], 16)
            words = [re.sub(r"\(.*", "", word) for word in fields[4:after_words:2]]
            flat = fields[after_words + 1 :][: 4 * int(fields[after_words])]
            pointers = [
                (flat[i], (flat[i + 2].replace("s", "a"), flat[i + 1]), flat[i + 3])
                for i in range(0, len(flat), 4)
            ]
            synsets[pos, fields[0]] = (words, pointers)
    return synsets


def read_senses():
    """Map a word to its most frequent synsets."""
    senses = defaultdict(list)
    for pos, name in PARTS_OF_SPEECH.items():
        for fields in entries(f"index.{name}"):
            offsets = fields[-int(fields[2]) :][:COMMON_SENSES]
            senses[fields[0]] += [(pos, offset) for offset in offsets]
    return senses


def relations(synsets, senses, common):
    synonyms, antonyms = defaultdict(set), defaultdict(set)
    for word in common & senses.keys():
        for key in senses[word]:
            words, pointers = synsets[key]
            synonyms[word].update(words)
            for symbol, target, ends in pointers:
                others = synsets[target][0]
                from_word = words[int(ends[:2], 16) - 1] == word
                if symbol == "!" and from_word:
                    antonyms[word].add(others[int(ends[2:], 16) - 1])
                elif symbol in "+\\" and from_word and ends != "0000":
                    synonyms[word].add(others[int(ends[2:], 16) - 1])
    return [
        {word: (others & common) - {word} for word, others in table.items()}
        for table in (synonyms, antonyms)
    ]


def demonyms(synsets):
    places = defaultdict(set)
    for (pos, _), (words, pointers) in synsets.items():
        for symbol, target, _ in pointers:
            if pos == "a" and symbol == "\\":
                for word in filter(str.istitle, words):
                    for place in filter(str.istitle, synsets[target][0][:3]):
                        if (word + place).isalpha():
                            places[word.lower()].add(place.lower())
                            places[place.lower()].add(word.lower())
    return places


def base_forms(common):
    """Irregular inflections, and British spellings, each with the form to stem in its place."""
    forms = {}
    for name in ("noun.exc", "verb.exc"):
        for form, base, *_ in entries(name):
            if form in common and base in common and not form.endswith(("ing", "ied", "ies")):
                forms[form] = {base}
    american = scowl("american", "english", largest=50)
    for word in scowl("british", largest=50) - american:
        for pattern, replacement in US_SPELLINGS:
            if (respelled := re.sub(pattern, replacement, word)) in american:
                forms[word] = {respelled}
                break
    return forms


def main_parts_of_speech(common):
    counts = defaultdict(Counter)
    for key, _, count in entries("cntlist.rev"):
        word, _, rest = key.partition("%")
        if word in common:
            counts[word][" nvara"[int(rest[0])]] += int(count)
    for pos, name in PARTS_OF_SPEECH.items():
        for fields in entries(f"index.{name}"):
            if fields[0] in common:
                counts[fields[0]][pos] += int(fields[2])
    return {word: {tally.most_common(1)[0][0]} for word, tally in counts.items()}


def people(senses, common):
    """Nouns whose first sense is a kind of person."""
    persons = {fields[0] for fields in entries("data.noun") if fields[1] == PERSON_FILE}
    first = {
        word: next((o for pos, o in senses[word] if pos == "n"), None)
        for word in common & senses.keys()
    }
    return {word for word, offset in first.items() if offset in persons}


def write(name, lines):
    text = "\n".join(sorted(lines))
    (DATA / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def write_table(name, table):
    write(name, (f"{key}\t{' '.join(sorted(words))}" for key, words in table.items() if words))


def main():
    dialects = ("english", "american", "british")
    common = scowl(*dialects, largest=50)
    synsets = read_synsets()
    senses = read_senses()
    synonyms, antonyms = relations(synsets, senses, common)
    for word in common:
        for prefix in ("un", "non", "dys"):
            if (
                len(word) > 4
                and prefix + word in common
                and word in senses
                and prefix + word in senses
            ):
                antonyms.setdefault(word, set()).add(prefix + word)
                antonyms.setdefault(prefix + word, set()).add(word)
    write("ordinary_words", scowl(*dialects, largest=60))
    write_table("synonyms", synonyms)
    write_table("antonyms", antonyms)
    write_table("demonyms", demonyms(synsets))
    write_table("base_forms", base_forms(scowl(*dialects, largest=35)))
    parts = main_parts_of_speech(common)
    persons = {word: {"p"} for word in people(senses, common) if parts[word] == {"n"}}
    write_table("parts_of_speech", parts | persons)
    notices = [
        f"{use}\n\n{Path(f'/usr/share/doc/{package}/copyright').read_text(encoding='utf-8')}"
        for package, use in (
            ("scowl", "ordinary_words and the spellings in base_forms derive from SCOWL."),
            ("wordnet-base", "The other .txt.gz files derive from WordNet 3.0."),
        )
    ]
    (DATA / "NOTICE").write_text("\n\n".join(notices), encoding="utf-8")


if __name__ == "__main__":
    main()
