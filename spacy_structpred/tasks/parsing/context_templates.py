"""The default templates of a parser that has a context model, which does the work of many."""

from spacy_structpred.tasks.parsing import templates

FEATURES = [
    "bias",
]
LABEL_FEATURES = [
    "bias",
]
LABELLED_ARC_FEATURES = [
    *templates.LABELLED_ARC_FEATURES,
    "hint.s0.label + hint.s0.{label2,label_lead}",
    "hint.s1.label + hint.s1.{label2,label_lead}",
    "hint.s0.label + hint.s1.label",
]
