"""What scores are called where people read them."""

SCORE_NAMES = {
    "pos_acc": "UPOS",
    "tag_acc": "XPOS",
    "morph_acc": "features",
    "dep_uas": "UAS",
    "dep_las": "LAS",
    "boundary_p": "boundary precision",
    "boundary_r": "boundary recall",
    "boundary_f": "boundary F1",
    "punct_p": "mark precision",
    "punct_r": "mark recall",
    "punct_f": "punctuation F1",
    "case_f": "capitals F1",
    "coref_mention_p": "mention precision",
    "coref_mention_r": "mention recall",
    "coref_muc_f": "MUC",
    "coref_bcub_f": "B3",
    "coref_ceafm_f": "CEAF-m",
    "coref_ceafe_f": "CEAF-e",
    "coref_lea_f": "LEA",
    "coref_conll": "CoNLL score",
}
