"""Which components an output can do without."""

from spacy.language import Language

from spacy_structpred.formats.records.chosen_fields import FieldNames, chosen_fields
from spacy_structpred.pipeline.sentences import finds_sentences
from spacy_structpred.storage.bundle import DETECTOR, PUNCTUATOR, RECOGNIZER

# The other formats show entities, or use them to break lines and to tell people from places.
WITHOUT_ENTITIES = {"text", "transcript", "conllu", "conll2012"}
_WITHOUT_COREFERENCE = {"text", "transcript", "srt", "vtt"}
_RESOLVER = "latent_coref"
_READ_NEITHER = DETECTOR, PUNCTUATOR, RECOGNIZER


def needless_for(format: str, nlp: Language, fields: FieldNames = None) -> list[str]:
    """The recogniser and the resolver, if neither the output nor a later component reads them."""
    unread = _unread_by(format, fields) if finds_sentences(nlp) else set()
    needless = []
    for name in reversed(nlp.pipe_names):
        if (factory := nlp.get_pipe_meta(name).factory) in unread:
            needless.append(name)
        elif factory not in _READ_NEITHER:
            break
    return needless


def _unread_by(format: str, fields: FieldNames) -> set[str]:
    reads = {
        RECOGNIZER: format not in WITHOUT_ENTITIES,
        _RESOLVER: format not in _WITHOUT_COREFERENCE,
    }
    if format == "jsonl":
        chosen = chosen_fields(fields)
        names = {*chosen.of_record, *chosen.of_sentence}
        reads[_RESOLVER] = not names.isdisjoint(("clusters", "quotes", "resolved"))
        reads[RECOGNIZER] = reads[_RESOLVER] or "ents" in names
    return {factory for factory, is_read in reads.items() if not is_read}
