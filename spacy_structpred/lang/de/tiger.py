"""The labels of the TIGER treebank, which spaCy's German pipelines have, in more usual terms."""

from spacy.tokens import Token

_LABELS_OF_RELATIONS = {
    "nsubj": "sb",
    "obj": "oa oa2 og da",
    "expl": "ep",
    "neg": "ng",
    "mark": "cp",
    "prt": "pm",
    "case": "ac cm",
    "cc": "cd ju",
    "conj": "cj",
    "relcl": "rc",
    "parataxis": "par rs",
    "appos": "app",
    "prep": "mnr op pg sbp cvc",
    "acomp": "pd svp",
    "flat": "pnc uc avc adc",
    "nummod": "nmc ams",
}
_RELATIONS = {label: name for name, each in _LABELS_OF_RELATIONS.items() for label in each.split()}
_BEFORE_NOUN = {"DET": "det", "ADJ": "amod", "NUM": "nummod"}


def relation_of(word: Token) -> str:
    label, is_verb = word.dep_, word.pos_ in ("VERB", "AUX")
    if label == "nk":  # Any part of a noun phrase, and what follows a preposition.
        if word.head.pos_ == "ADP":
            return "pobj"
        return _BEFORE_NOUN.get(word.pos_, "compound") if word.i < word.head.i else "compound"
    if label == "ag":  # A genitive.
        return "poss" if word.i < word.head.i else "pobj"
    if label == "mo":  # Any modifier.
        return "advcl" if is_verb else "prep" if word.pos_ == "ADP" else "advmod"
    if label in ("oc", "re"):  # A clause, or the verb that goes with an auxiliary.
        if any(child.dep_ in ("sb", "cp") for child in word.children):
            return "ccomp"
        return "compound" if word.i + 1 == word.head.i else "xcomp"  # As in "geschrieben habe"
    if label == "cc" and word.pos_ != "CCONJ":  # What something is compared with.
        return "advcl" if is_verb else "obl"
    return _RELATIONS.get(label, label)
