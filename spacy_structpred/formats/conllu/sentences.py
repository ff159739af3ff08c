"""The sentences of a Doc, with what it came with if it was read from CoNLL-U."""

import re

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE
from spacy_structpred.formats.conllu.columns import (
    annotated_rows,
    fresh_rows,
    one_line,
    surface_text,
)
from spacy_structpred.formats.conllu.graphs import with_carried_graph
from spacy_structpred.formats.conllu.rows import Sentence, key_of
from spacy_structpred.formats.conllu.source import Source
from spacy_structpred.formats.words.word import Word, sentence_ranges

_DOCUMENT_COMMENT = re.compile(r"#\s*(newdoc|global\.|meta::|genre\b)")
# A sentence may have one comment of each of these kinds.
_SINGLE_COMMENT = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")


def make_sentences(doc: Doc, words: list[Word], source: Source) -> list[Sentence]:
    """They have no new ids or entities yet."""
    sentences = [
        _original_sentence(words, extent, source) or _fresh_sentence(words, extent, source)
        for extent in sentence_ranges(words)
    ]
    if source.comments:
        _mark_as_one_document(sentences, doc)
    else:
        sentences[0].comments[:0] = _document_comments(doc)
    return sentences


def _original_sentence(words: list[Word], extent: range, source: Source) -> Sentence | None:
    original = source.sentences.get(extent.start)
    if not original or len(original.words) != len(extent):
        return None
    sentence = Sentence(list(original.comments), annotated_rows(original.rows, words, extent.start))
    if sentence.comment("text") is None:
        sentence.comments.append(f"# text = {surface_text(sentence.rows)}")
    return sentence


def _fresh_sentence(words: list[Word], extent: range, source: Source) -> Sentence:
    rows = fresh_rows(words, extent, source.words, source.multiwords)
    if source.has_enhanced_arcs or source.empty_nodes:
        rows = with_carried_graph(rows, extent, source)
    comments = _carried_comments(words, extent, source) if source.comments else []
    if speaker := one_line(words[extent.start].speaker):
        comments.append(f"# speaker = {speaker}")
    comments.append(f"# text = {surface_text(rows)}")
    return Sentence(comments, rows)


def _carried_comments(words: list[Word], extent: range, source: Source) -> list[str]:
    """Those of the input sentences that began here."""
    comments = []
    # A paragraph cannot start between two words that have no space between them.
    taken = {"newpar"} if extent.start and not words[extent.start - 1].space_after else set()
    for comment in (comment for i in extent for comment in source.comments.get(i, ())):
        if single := _SINGLE_COMMENT.match(comment):
            comments.append(_as_merged(comment) if single[1] in taken else comment)
            taken.add(single[1])
        elif key_of(comment) not in ("text", "sent_id", "speaker"):
            comments.append(comment)
    return sorted(comments, key=lambda comment: not _DOCUMENT_COMMENT.match(comment))


def _mark_as_one_document(sentences: list[Sentence], doc: Doc) -> None:
    """A Doc may be a part of a document that was read, or be joined from several."""
    first, *others = sentences
    if not first.starts_document and DOC_ID in doc.user_data:
        known = set(map(key_of, first.comments))
        first.comments[:0] = [c for c in _document_comments(doc) if key_of(c) not in known]
    for sentence in others:
        sentence.comments = [
            _as_merged(c) if "newdoc" in c and key_of(c).startswith("newdoc") else c
            for c in sentence.comments
        ]


def _as_merged(comment: str) -> str:
    return f"# merged_{comment[1:].lstrip()}"


def _document_comments(doc: Doc) -> list[str]:
    doc_id = one_line(str(doc.user_data.get(DOC_ID, "")))
    genre = one_line(str(doc.user_data.get(GENRE, "")))
    newdoc = f"# newdoc id = {doc_id.replace(' ', '_')}" if doc_id else "# newdoc"
    return [newdoc, f"# meta::genre = {genre}"] if genre else [newdoc]
