"""Make partial annotation of raw text, for the kinds of link that the corpora have too few of.

Where a text repeats a name, the repeat is hidden behind a pronoun or a description,
whose antecedent is then known.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from scripts.english.knowledge import CERTAIN_SHARE, LEANING_SHARE, FirstName, read_first_names
from scripts.english.partial import development_texts, word_runs
from scripts.marked_text import MarkedText, Stretch
from scripts.raw_text import sample_of
from spacy_structpred.doc.keys import PARTIAL
from spacy_structpred.formats import write_docs
from spacy_structpred.tasks.coref.mentions.description import Referent

WORDS = {
    "biographies": 1_000_000,
    "textbooks": 900_000,
    "news": 550_000,
    "podcasts": 500_000,
    "novels": 300_000,
}
LONGEST_EXCERPT = 60
MOST_LESSONS = 600  # Of each kind. More would outweigh what the corpora teach.
DESCRIPTIONS = ("the company", "the firm", "the group", "the organization")
PRONOUNS: dict[int, str] = {Referent.MALE: "he", Referent.FEMALE: "she"}
_SUBJECTS = ("nsubj", "nsubj:pass")
_PERSONAL = {"he", "him", "his", "she", "her"}

Names = dict[int, list[list[str]]]  # By gender: those that are sure of it, and those that lean.
# Some words, what is written in their place, and the number of their cluster.
Edit = tuple[Span, str, int]


def hidden_firms(excerpt: Span, names: Names, rng: Random) -> Iterator[list[Edit]]:
    """Each also comes with a made-up name, since nobody knows most firms."""
    for first, repeat in pairwise(_names(excerpt, "ORG")):
        is_bare = repeat.root.left_edge.i == repeat.start
        if repeat.text in first.text and is_bare and repeat.root.dep_ in _SUBJECTS:
            is_singular = any(t.tag_ == "VBZ" or t.lower_ == "was" for t in _verbs_of(repeat.root))
            start, end = rng.sample(names[Referent.MALE][0], 2)
            for name in (first.text, (start[:3] + end[-4:]).title()):
                yield [(first, name, 0), (repeat, rng.choice(DESCRIPTIONS), 0)]
            if not is_singular:
                yield [(first, first.text, 0), (repeat, "they", 0)]


def hidden_people(excerpt: Span, names: Names, rng: Random) -> Iterator[list[Edit]]:
    """Of three names in a row, the first two become a man and a woman, and the last a pronoun."""
    people = _names(excerpt, "PERSON")
    if len(people) == 3 and _PERSONAL.isdisjoint(token.lower_ for token in excerpt):
        *both, last = people
        if last.root.dep_ in _SUBJECTS and not any(map(_has_title, people)):
            genders, meant = rng.sample(list(names), 2), rng.randrange(2)
            new_names = (rng.choice(rng.choice(names[gender])).title() for gender in genders)
            yield [*zip(both, new_names, range(2)), (last, PRONOUNS[genders[meant]], meant)]


def early_pronouns(sentence: Span) -> Iterator[list[Edit]]:
    """As in "When she woke, Nora was alone". Nothing is hidden, since the syntax tells."""
    for name in _names(sentence, "PERSON")[:1]:
        before = sentence.doc[sentence.start : name.start]
        pronouns = [before.doc[t.i : t.i + 1] for t in before if t.lower_ in _PERSONAL]
        is_subject = name.root.dep_ in _SUBJECTS and name.root.head == sentence.root
        if is_subject and len(pronouns) == 1 and not any(t.is_quote for t in sentence):
            yield [(each, each.text, 0) for each in (*pronouns, name)]


def _names(excerpt: Span, label: str) -> list[Span]:
    return [name for name in excerpt.ents if name.label_ == label and name.root.dep_ != "compound"]


def _has_title(name: Span) -> bool:
    return name.start > 0 and name[0].nbor(-1).pos_ in ("PROPN", "NOUN")


def _verbs_of(subject: Token) -> list[Token]:
    return [subject.head, *subject.head.lefts]


def edited(excerpt: Span, edits: Sequence[Edit]) -> MarkedText:
    whole, text, done = excerpt.doc.text, "", excerpt.start_char
    clusters = defaultdict(list)
    for words, new, cluster in edits:
        text += whole[done : words.start_char]
        clusters[cluster].append(Stretch(len(text), len(text) + len(new)))
        text += new[0].upper() + new[1:] if words[0].is_sent_start else new
        done = words.end_char
    return MarkedText("", text + whole[done : excerpt.end_char], list(clusters.values()))


def lessons(docs: Iterable[Doc], names: Names) -> Iterator[tuple[str, MarkedText]]:
    """Each with the name of its scheme."""
    rng = Random(0)
    for doc in docs:
        sentences = [sentence for sentence in doc.sents if len(sentence) <= LONGEST_EXCERPT]
        for sentence in sentences:
            yield from (("early", edited(sentence, edits)) for edits in early_pronouns(sentence))
        for first, second in pairwise(sentences):
            if len(excerpt := doc[first.start : second.end]) <= LONGEST_EXCERPT:
                found = {
                    "firms": hidden_firms(excerpt, names, rng),
                    "people": hidden_people(excerpt, names, rng),
                }
                for scheme, lists in found.items():
                    yield from ((scheme, edited(excerpt, edits)) for edits in lists)


def by_gender(first_names: dict[str, FirstName]) -> Names:
    names: Names = {gender: [[], []] for gender in (Referent.MALE, Referent.FEMALE)}
    for word, name in sorted(first_names.items(), key=lambda item: -item[1].births)[:4000]:
        if gender := name.gender(LEANING_SHARE):
            names[gender][not name.gender(CERTAIN_SHARE)].append(word)
    return names


def paragraphs_in(folder: Path, assets: Path, nlp: Language) -> Iterator[str]:
    held_out = {run for text in development_texts(assets, nlp) for run in word_runs(text)}
    return (text for text in sample_of(folder, WORDS) if held_out.isdisjoint(word_runs(text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("text", type=Path, help="the folder that scripts.english.text wrote")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nlp = spacy.load("spacy_structpred", exclude=["latent_coref", "perceptron_lemmatizer"])
    parsed = nlp.pipe(paragraphs_in(args.text, args.assets, nlp))
    docs: dict[str, list[Doc]] = defaultdict(list)
    for scheme, text in lessons(parsed, by_gender(read_first_names(args.assets))):
        own = docs[scheme]
        own.append(text._replace(id=f"{scheme}-{len(own)}").to_doc(nlp))
        own[-1].user_data[PARTIAL] = f"hidden-{scheme}"
    for scheme, own in docs.items():
        chosen = Random(0).sample(own, min(len(own), MOST_LESSONS))
        write_docs(chosen, args.output / f"hidden-{scheme}.spacy")


if __name__ == "__main__":
    main()
