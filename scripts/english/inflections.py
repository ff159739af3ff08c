"""English words in all their forms, from WordNet's lemmas and its lists of irregular forms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_structpred.formats.words.document import Word

WORDNET_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_FEATURES = {
    "NN": "Number=Sing",
    "NNS": "Number=Plur",
    "NNPS": "Number=Plur",
    "VB": "VerbForm=Inf",
    "VBZ": "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "VBP": "Mood=Ind|Number=Sing|Person=2|Tense=Pres|VerbForm=Fin",
    "VBD": "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin",
    "VBG": "Tense=Pres|VerbForm=Part",
    "VBN": "Tense=Past|VerbForm=Part",
    "MD": "VerbForm=Fin",
    "JJ": "Degree=Pos",
    "JJR": "Degree=Cmp",
    "JJS": "Degree=Sup",
    "RB": "",
    "RBR": "Degree=Cmp",
    "RBS": "Degree=Sup",
}
# WordNet does not say which form an irregular word is, so its ending has to. The first counts.
_TAGS_BY_ENDING = {
    "NOUN": {"": ["NNS"]},
    "VERB": {"ing": ["VBG"], "s": ["VBZ"], "": ["VBD", "VBN"]},
    "ADJ": {"er": ["JJR"], "st": ["JJS"]},
}
_ENDINGS = {"VBD": "ed", "VBN": "ed", "JJR": "er", "JJS": "est"}
# A tagger takes an irregular form that it does not know for an uninflected word. A participle
# may really be an adjective, and a form in -ing a noun.
_MISTAKEN_TAGS = {
    "NNS": [("NOUN", "NN"), ("ADJ", "JJ"), ("VERB", "VBP"), ("VERB", "VBZ")],
    "VBD": [("NOUN", "NN"), ("ADV", "RB"), ("VERB", "VB"), ("VERB", "VBP")],
    "JJR": [("NOUN", "NN"), ("ADJ", "JJ"), ("ADV", "RB"), ("ADV", "RBR")],
    "JJS": [("NOUN", "NN"), ("ADJ", "JJ"), ("ADV", "RB"), ("ADV", "RBS")],
}
# A shorter form with a wrong tag is more often an abbreviation or a name.
_SHORTEST_MISTAKEN = 4
# Novels have these, and neither WordNet nor the treebanks do.
_OLD_AUXILIARIES = {
    "MD": {"sha": "shall", "shalt": "shall", "wilt": "will", "canst": "can", "wouldst": "would"},
    "VBZ": {"hath": "have", "doth": "do"},
    "VBP": {"art": "be", "hast": "have", "dost": "do"},
    "VBD": {"wert": "be", "wast": "be", "hadst": "have", "didst": "do"},
}
# Nor do they have these, which spaCy's tokenizer keeps whole, and these adverbs.
_UNLISTED = {
    ("VERB", "VBG"): {"goin'": "go", "doin'": "do", "havin'": "have", "lovin'": "love"},
    ("ADV", "RBR"): {"farther": "far"},
    ("ADV", "RBS"): {"farthest": "far"},
}


def lemmas_of(wordnet: Path, pos: str) -> list[str]:
    return [row[0] for row in _rows(wordnet / f"index.{WORDNET_FILES[pos]}")]


def inflected_words(wordnet: Path) -> Iterator[Word]:
    """The irregular forms, and the regular ones of all verbs and of the other common words."""
    for pos, tags_by_ending in _TAGS_BY_ENDING.items():
        forms: dict[tuple[str, str], list[str]] = defaultdict(list)
        for form, lemma, tag in _irregular(wordnet, pos):
            forms[lemma, tag].append(form)
        # "leaves" is of "leaf" and "conned" of "con", but "appalled" may be of a common verb.
        taken = {form for its_forms in forms.values() for form in its_forms}
        may_share = set(_common(wordnet, pos) if pos == "VERB" else ())
        for tag in (tag for tags in tags_by_ending.values() for tag in tags):
            # Of two words with one form, the later and commoner keeps it.
            regular = ((_regular_form(lemma, tag), lemma) for lemma in _rarest_first(wordnet, pos))
            lemmas = {
                form: lemma for form, lemma in regular if form in forms.get((lemma, tag), [form])
            }
            for form, lemma in lemmas.items():
                if form not in taken or lemma in may_share:
                    forms.setdefault((lemma, tag), [form])
        for (lemma, tag), its_forms in forms.items():
            yield from (_word(form, lemma, pos, tag) for form in its_forms)
    for tag, lemmas in _OLD_AUXILIARIES.items():
        yield from (_word(form, lemma, "AUX", tag) for form, lemma in lemmas.items())
    for (pos, tag), lemmas in _UNLISTED.items():
        yield from (_word(form, lemma, pos, tag) for form, lemma in lemmas.items())


def mistagged_words(wordnet: Path) -> Iterator[Word]:
    """Irregular forms with the wrong tags that they get, such as "wove" as a present tense."""
    # What a form may rightly be. "lives" may be a verb, but "slew" is seldom a verb of its own.
    words = {pos: set(lemmas_of(wordnet, pos)) for pos in WORDNET_FILES}
    third_persons = {_regular_form(verb, "VBZ") for verb in words["VERB"]}
    words["VERB"] = {*_common(wordnet, "VERB"), *third_persons}
    for pos in _TAGS_BY_ENDING:
        for form, lemma, tag in _irregular(wordnet, pos):
            if len(form) < _SHORTEST_MISTAKEN or form in words[pos]:
                continue
            for other_pos, other_tag in _MISTAKEN_TAGS.get(tag, []):
                if form not in words[other_pos]:
                    yield _word(form, lemma, other_pos, other_tag)
            if tag == "NNS":
                yield _word(form, lemma.capitalize(), "PROPN", "NNPS")


def seemingly_inflected_words(wordnet: Path) -> Iterator[Word]:
    """Such as "lens" as a plural, and "dishonest" as a superlative. Each has its own tag too."""
    for pos, tag, ending in ("NOUN", "NNS", "s"), ("ADJ", "JJR", "er"), ("ADJ", "JJS", "est"):
        lemmas = lemmas_of(wordnet, pos)
        inflected = {_regular_form(lemma, tag) for lemma in lemmas}
        inflected |= {form for form, _, _ in _irregular(wordnet, pos)}
        seeming = (lemma for lemma in lemmas if lemma.endswith(ending) and lemma not in inflected)
        yield from (_word(lemma, lemma, pos, each) for lemma in seeming for each in (tag, tag[:2]))


def _irregular(wordnet: Path, pos: str) -> Iterator[tuple[str, str, str]]:
    """Each form with its lemma and a tag."""
    for form, lemma, *_ in _rows(wordnet / f"{WORDNET_FILES[pos]}.exc"):
        fitting = (tags for ending, tags in _TAGS_BY_ENDING[pos].items() if form.endswith(ending))
        if lemma.isalpha() and form != lemma:
            yield from ((form, lemma, tag) for tag in next(fitting, []))


def _common(wordnet: Path, pos: str) -> list[str]:
    return [lemma for lemma, n_senses in _senses_in_use(wordnet, pos).items() if n_senses]


def _rarest_first(wordnet: Path, pos: str) -> list[str]:
    """The words that get regular forms. Of two that are as common, the shorter is first."""
    senses = _senses_in_use(wordnet, pos)
    lemmas = (lemma for lemma in senses if len(lemma) > 2 and (pos == "VERB" or senses[lemma]))
    return sorted(lemmas, key=lambda lemma: (senses[lemma], len(lemma)))


def _senses_in_use(wordnet: Path, pos: str) -> dict[str, int]:
    """After its pointers, a row has the number of the word's senses, and of those seen in use."""
    rows = _rows(wordnet / f"index.{WORDNET_FILES[pos]}")
    return {row[0]: int(row[5 + int(row[3])]) for row in rows}


def _regular_form(lemma: str, tag: str) -> str:
    """A doubled consonant is irregular to WordNet, and so is listed."""
    if tag == "VBG":
        return re.sub("(?<=[^eoy])e$", "", lemma) + "ing"
    stem = re.sub("(?<=[^aeiou])y$", "ie", lemma)
    if tag in _ENDINGS:
        return stem.removesuffix("e") + _ENDINGS[tag]
    if tag == "NNS" and lemma.endswith("man") and not lemma.endswith("human"):
        return lemma.removesuffix("man") + "men"
    return stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _word(form: str, lemma: str, pos: str, tag: str) -> Word:
    return Word(form, lemma=lemma, upos=pos, xpos=tag, feats=_FEATURES[tag])


def _rows(path: Path) -> Iterator[list[str]]:
    """Those that start with a single word. The lines of the licence start with blanks."""
    return (line.split() for line in path.read_text().splitlines() if line.split(" ")[0].isalpha())
