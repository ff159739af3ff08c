"""The arrays about line breaks against asking each Token."""

import random

import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred.lang import language_of
from spacy_structpred.lang.de import function_words as german
from spacy_structpred.lang.de import tiger
from spacy_structpred.lang.en import function_words as english
from spacy_structpred.transcripts.subtitles import grammar
from spacy_structpred.transcripts.subtitles.grammar import Grammar

WORDS = "the a A of and we who went ferry five 3 der ein im sie und Haus het de ,".split()
LABELS = "det nsubj:pass obj case mark cc conj cop acl:relcl nmod:poss aux nk mo oc sb cp".split()
CLASSES = ["DET", "NOUN", "VERB", "AUX", "ADP", "PRON", "CCONJ", ""]
FEATURES = ["", "PronType=Int,Rel", "Definite=Def|PronType=Art", "PronType=Dem", "Number=Sing"]
LEANING = {"ADP", "CCONJ", "SCONJ", "AUX", "PART", "DET"}


def random_doc(vocab, rng):
    size, layers = rng.randint(1, 14), {}
    if rng.random() < 0.7:
        order = rng.sample(range(size), size)
        heads = {word: rng.choice(order[: max(n, 1)]) for n, word in enumerate(order)}
        layers["heads"] = [heads[i] for i in range(size)]
        layers["deps"] = ["ROOT" if i == order[0] else rng.choice(LABELS) for i in range(size)]
    if rng.random() < 0.7:
        for name, values in {"pos": CLASSES, "morphs": FEATURES, "tags": ["APPRART", "X"]}.items():
            layers[name] = rng.choices(values, k=size)
    spaces = [rng.random() < 0.8 for _ in range(size)]
    return Doc(vocab, rng.choices(WORDS, k=size), spaces, **layers)


def relation(token):
    label = tiger.relation_of(token) if token.lang_ == "de" else token.dep_
    return label if label in grammar._ARC_COSTS else label.partition(":")[0]


def word_class(token):
    return token.pos_ or language_of(token).word_classes.get(token.lower_, "")


def arcs_before(token):
    ends = ((other, sorted((other.i, other.head.i))) for other in token.doc)
    return [(relation(other), b - a) for other, (a, b) in ends if a < token.i <= b]


def arc_cost(token):
    arcs = arcs_before(token)
    return sum(grammar._ARC_COSTS.get(label, 0) * min(3 / length, 1) for label, length in arcs)


def at_clause_edge(token):
    for head in token.doc:
        is_predicate = head.pos_ in ("VERB", "AUX") or any(t.dep_ == "cop" for t in head.lefts)
        if is_predicate and relation(head) in grammar._CLAUSES:
            first = head.left_edge
            start = first.i - bool(first.i and relation(first.nbor(-1)) == "cc")
            if token.i in (start, head.right_edge.i + 1):
                return True
    return False


def opens_phrase(token):
    is_postposition = relation(token) in ("case", "mark") and token.head.i < token.i
    return word_class(token) in ("ADP", "CCONJ", "SCONJ") and not is_postposition


def is_article(token):
    if token.lang_ == "en":
        is_letter = token.text == "A" and not token.is_sent_start and token.pos_ != "DET"
        return token.lower_ in english.ARTICLES and not is_letter
    if token.lang_ == "de" and not token.pos_:
        return token.lower_ in german.ARTICLES
    if token.lang_ == "de" and token.tag_ == "APPRART" and (token.n_rights or not token.has_dep()):
        return True
    if token.has_dep() and token.head.i <= token.i:
        return False
    return token.pos_ == "DET" and token.morph.get("PronType", ["Art"]) == ["Art"]


def leans_by_language(token):
    if token.lang_ == "en":
        return token.pos_ in ("PRON", "") and token.lower_ in english.LEANING_PRONOUNS
    if token.lang_ == "de":
        return not token.pos_ and token.lower_ in german.LEANING_PRONOUNS
    return not token.pos_ and token.is_stop and len(token) <= 5 and bool(token.whitespace_)


def leans_forward(token):
    has_class, label = word_class(token) in LEANING, relation(token)
    if not token.has_dep():
        return has_class or leans_by_language(token)
    if token.head.i > token.i:
        is_subject = word_class(token) == "PRON" and label.startswith(("nsubj", "expl"))
        is_relative = "PronType=Rel" in token.morph
        return has_class or label in grammar._LEANING_RELATIONS or is_subject or is_relative
    is_possessive = label == "case" and relation(token.head) in ("poss", "nmod:poss")
    return is_possessive or (has_class and token.n_rights > 0) or label == "cc"


@pytest.mark.parametrize("code", ["en", "de", "nl"])
def test_the_arrays_have_what_each_token_says(code):
    vocab = spacy.blank(code).vocab
    for seed in range(120):
        doc = random_doc(vocab, random.Random(seed))
        found = Grammar(doc)
        assert found.arc_costs() == pytest.approx(list(map(arc_cost, doc)), abs=1e-9), seed
        assert found.in_noun_phrase().tolist() == ["det" in dict(arcs_before(t)) for t in doc], seed
        assert found.at_clause_edge().tolist() == list(map(at_clause_edge, doc)), seed
        assert found.opens_phrase().tolist() == list(map(opens_phrase, doc)), seed
        assert found.is_article.tolist() == list(map(is_article, doc)), seed
        assert found.leans_forward().tolist() == list(map(leans_forward, doc)), seed
