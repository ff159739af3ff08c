"""Whether a pipeline must be given its sentences, and whether a Doc has any to give."""

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.pipeline.tagger import PerceptronTagger
from spacy_structpred.text.gaps import Gap


def finds_sentences(nlp: Language) -> bool:
    metas = map(nlp.get_pipe_meta, nlp.pipe_names)
    if any("doc.sents" in meta.assigns and meta.factory != "swap_parser" for meta in metas):
        return True
    taggers = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, PerceptronTagger))
    return any(tagger.settings.find_sentences for tagger in taggers)


def punctuates(nlp: Language) -> bool:
    """A punctuator finds the sentences that no parser has."""
    return any("doc._.readable" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)


def finds_disfluencies(nlp: Language) -> bool:
    return any("token._.is_disfluent" in nlp.get_pipe_meta(n).assigns for n in nlp.pipe_names)


def has_sentences(doc: Doc) -> bool:
    """A reader starts one after each blank line of any text, and that is no annotation."""
    words = DocWords(doc)
    return bool(words.sentence_marks()[words.gaps != Gap.BLANK_LINE].any())
