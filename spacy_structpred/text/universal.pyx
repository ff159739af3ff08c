"""The names of what universal.pxd declares."""

from spacy_structpred.atoms cimport numbered

from spacy_structpred.atoms import names_of

UNIVERSAL_TAGS = tuple([pos.name if pos else "" for pos in Pos])
TAG_COLUMNS = names_of((<TagRow*>numbered(sizeof(TagRow)))[0])
