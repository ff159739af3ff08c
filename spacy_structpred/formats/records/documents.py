"""Make a Doc of each record."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.keys import DOC_ID, GENRE, PARTIAL, RECORD
from spacy_structpred.doc.multiwords import set_multiword_records
from spacy_structpred.doc.tokenizing import join_tokens, tokenize
from spacy_structpred.files.fields import (
    UNNAMED_SCHEME,
    Numbered,
    Record,
    label_of,
    longest_name,
    record_text,
    scheme_of,
    value_of,
)
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.pending import Pending
from spacy_structpred.formats.records import details, entities, offsets, words
from spacy_structpred.formats.records.annotation import Annotation, has_our_results
from spacy_structpred.formats.records.text_column import size_of, text_in, with_text_columns
from spacy_structpred.transcripts.pieces.docs import make_doc, mark_breaks, mark_unspoken
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.speaker_labels import labelled_turns

_HALF_A_PAIR = "it has half of a surrogate pair, which is no character. Was an emoji cut in two?"


def pending_records(
    records: Iterable[Numbered], path: Path, options: ReadOptions
) -> Iterator[Pending]:
    last_line, found = 0, with_text_columns(records, path, options.text_column)
    for place, (line, record, column) in enumerate(found, start=1):
        where = f"record {place}: " if line == last_line else ""  # A file may be one long line.
        last_line = line
        yield Pending(partial(_read, record, column, path, line, where), size_of(record))


def _read(
    record: Record | str,
    column: str,
    path: Path,
    line: int,
    where: str,
    nlp: Language,
    options: ReadOptions,
) -> list[Doc]:
    if isinstance(record, str):
        cause = record
    else:
        try:
            return [_make_doc(record, column, nlp, options)]
        except UnicodeEncodeError:
            cause = _HALF_A_PAIR
        except (ValueError, OverflowError) as error:
            cause = str(error)
    options.on_error(FormatError(path, line, where + cause))
    return []


def _make_doc(record: Record, column: str, nlp: Language, options: ReadOptions) -> Doc:
    text = text_in(record, column)
    if len(text) > options.max_length:
        raise ValueError(too_long(options.max_length))
    # What we found in another column stays, and is the user's from now on.
    is_about_other_text = value_of(record, "text") != text and has_our_results(record)
    annotation = Annotation({} if is_about_other_text else record, text, options.gold)
    doc = _annotated_doc(record, column, annotation, nlp, options)

    labels = {DOC_ID: label_of(record, "id"), GENRE: label_of(record, "genre")}
    labels[PARTIAL] = scheme_of(record) or (UNNAMED_SCHEME if annotation.omits_clusters else None)
    dropped = set(annotation.own_names)
    # Only speakers' labels are ever taken out, and `doc.text` is slow.
    if value_of(record, "text") == (doc.text if options.speaker_lines else text):
        dropped.add(longest_name(record, "text"))
    labels[RECORD] = record_text({name: record[name] for name in record if name not in dropped})
    for key, label in labels.items():
        if label is not None:
            label.encode()  # Fail now, while the other records can still be saved.
            doc.user_data[key] = label
    return doc


def _annotated_doc(
    record: Record, column: str, annotation: Annotation, nlp: Language, options: ReadOptions
) -> Doc:
    text = annotation.text
    text.encode()
    labels: list[Extent] = []
    turns = annotation.turns
    if options.speaker_lines and not turns:
        if not _may_have_offsets(record, column):
            return make_doc(map(Piece, text.splitlines(keepends=True)), nlp, options)
        labels, turns = labelled_turns(text)
    extents = [*labels, *(turn[:2] for turn in turns)]
    cuts = [*annotation.cuts(), *(offset for extent in extents for offset in extent)]
    if annotation.words and not labels:
        doc = words.doc_of_words(annotation.words, text, cuts, nlp.vocab)
        details.leave_sentences_open(doc)
        if annotation.multiwords:
            set_multiword_records(doc, annotation.multiwords)
    else:
        doc = tokenize(text, options.tokenizer(nlp), cuts)
        join_tokens(doc, annotation.blocked)
        mark_breaks(doc, text)
        mark_unspoken(doc, labels)
    offsets.put_clusters(doc, annotation.clusters)
    offsets.put_turns(doc, turns)
    offsets.put_quotes(doc, annotation.quotes)
    if annotation.entities:
        entities.put_entities(doc, annotation.entities)
    has_details = annotation.details and not labels
    if has_details:
        details.put_details(doc, annotation.details)
    if annotation.sentences and (annotation.is_reduced or not has_details):
        details.infer_details(doc, annotation.sentences)
    return doc


def _may_have_offsets(record: Record, column: str) -> bool:
    """Any number in a field of the user's may point into the text, which must then stay whole."""
    others = (record[name].written for name in record if name not in (column, "id", "genre"))
    return any(character.isdigit() for written in others for character in written)
