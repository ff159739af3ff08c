"""The English words that readers look for in a file of any language.

They find its speakers and turns before there is a Doc, so a language cannot override these.
"""

from spacy_structpred.lang.en.names import PARTICLES_IN_LABELS
from spacy_structpred.lang.en.transcripts import BACKCHANNELS, CLAUSE_WORDS, HEADINGS, SHORT_ANSWERS

__all__ = ["BACKCHANNELS", "CLAUSE_WORDS", "HEADINGS", "PARTICLES_IN_LABELS", "SHORT_ANSWERS"]
