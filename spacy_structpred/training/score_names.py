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
}
