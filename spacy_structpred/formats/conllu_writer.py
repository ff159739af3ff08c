"""Write Docs as CoNLL-U, keeping what a Doc that was read from CoNLL-U came with."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE
from spacy_structpred.formats.conllu_entities import EntityWriter
from spacy_structpred.formats.conllu_rows import Row, Sentence, split_comment
from spacy_structpred.formats.conllu_source import Source, read_source
from spacy_structpred.formats.document import Document, Word

_DOCUMENT_COMMENT = re.compile(r"#\s*(newdoc|global\.|meta::|genre\b)")
# A sentence may have one comment of each of these kinds.
_SINGLE_COMMENT = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")


def write_conllu(docs: Iterable[Doc], file: TextIO) -> None:
    used_ids: set[str] = set()
    entities = EntityWriter()
    has_enhanced_arcs = False
    for number, doc in enumerate(docs, start=1):
        document, source = Document.from_doc(doc), read_source(doc)
        words = document.words
        if not words:
            continue
        has_enhanced_arcs = has_enhanced_arcs or source.has_enhanced_arcs
        sentences = [
            _make_sentence(words, extent, source, has_enhanced_arcs)
            for extent in document.sentences()
        ]
        _mark_document(sentences, doc, source)
        entities.write(sentences, document, has_same_words=len(source.words) == len(words))
        fresh_ids = (f"d{number}-s{n}" for n in count(1))
        for sentence in sentences:
            _ensure_unique_id(sentence, used_ids, fresh_ids)
            file.write(f"{sentence}\n\n")


def _make_sentence(
    words: list[Word], extent: range, source: Source, has_enhanced_arcs: bool
) -> Sentence:
    original = source.sentences.get(extent.start)
    if original and len(original.words) == len(extent):
        annotated = (_annotate(source.words[i], words, i, extent) for i in extent)
        rows = [next(annotated) if row.is_word else row for row in original.rows]
        comments = original.comments
    else:
        rows = list(_fresh_rows(words, extent, source))
        if has_enhanced_arcs:
            rows = list(map(_with_basic_arc_as_enhanced, rows))
        comments = _fresh_comments(words, extent, source)
    sentence = Sentence(list(comments), rows)
    if "text" not in sentence.metadata():
        sentence.comments.append(f"# text = {_surface_text(rows)}")
    return sentence


def _fresh_rows(words: list[Word], extent: range, source: Source) -> Iterator[Row]:
    """Rows for new sentence bounds, which enhanced arcs and empty nodes cannot follow."""
    multiword_end = 0
    for i in extent:
        number = i - extent.start + 1
        multiword = source.multiwords.get(i)
        if multiword and i + (size := len(multiword.multiword_range)) <= extent.stop:
            multiword_end = i + size
            yield multiword._replace(id=f"{number}-{number + size - 1}")
        misc = source.words[i].misc if i in source.words else "_"
        row = Row(str(number), _one_line(words[i].form), misc=misc)
        if i >= multiword_end:
            # A document's last word is followed by the next document, not glued to it.
            row = row.with_space_after(words[i].space_after or " " * (i == len(words) - 1))
        yield _annotate(row, words, i, extent)


def _with_basic_arc_as_enhanced(row: Row) -> Row:
    """A file has enhanced graphs in all its sentences or in none, and a tree is such a graph."""
    return row if row.head == "_" else row._replace(deps=f"{row.head}:{row.deprel}")


def _annotate(row: Row, words: list[Word], i: int, extent: range) -> Row:
    word = words[i]
    if word.head is None:
        head, label = "_", "_"
    elif word.head == i:
        head, label = "0", "root"
    else:
        head, label = str(word.head - extent.start + 1), word.label
    return row._replace(
        lemma=_one_line(word.lemma) or row.lemma,
        upos=word.upos or "_",
        xpos=word.xpos or "_",
        # spaCy sorts features by code point, CoNLL-U without regard to case.
        feats="|".join(sorted(word.feats.split("|"), key=str.lower)) or "_",
        head=head,
        deprel=label,
    )


def _fresh_comments(words: list[Word], extent: range, source: Source) -> list[str]:
    """Keep the comments of the input sentences that began here."""
    comments = []
    # A paragraph cannot start between two words that have no space between them.
    taken = {"newpar"} if extent.start and not words[extent.start - 1].space_after else set()
    for comment in (comment for i in extent for comment in source.comments.get(i, ())):
        if single := _SINGLE_COMMENT.match(comment):
            comments.append(_as_merged(comment) if single[1] in taken else comment)
            taken.add(single[1])
        elif split_comment(comment)[0] not in ("text", "sent_id", "speaker"):
            comments.append(comment)
    if speaker := _one_line(words[extent.start].speaker):
        comments.append(f"# speaker = {speaker}")
    return sorted(comments, key=lambda comment: not _DOCUMENT_COMMENT.match(comment))


def _mark_document(sentences: list[Sentence], doc: Doc, source: Source) -> None:
    """A Doc may be a part of a document that was read, or be joined from several."""
    first, *others = sentences
    if not first.starts_document and (DOC_ID in doc.user_data or not source.comments):
        own = [c for c in _document_comments(doc) if split_comment(c)[0] not in first.metadata()]
        first.comments[:0] = own
    for sentence in others:
        sentence.comments = [
            _as_merged(comment) if split_comment(comment)[0].startswith("newdoc") else comment
            for comment in sentence.comments
        ]


def _as_merged(comment: str) -> str:
    return f"# merged_{comment[1:].lstrip()}"


def _document_comments(doc: Doc) -> list[str]:
    doc_id, genre = (_one_line(str(doc.user_data.get(key, ""))) for key in (DOC_ID, GENRE))
    newdoc = f"# newdoc id = {doc_id.replace(' ', '_')}" if doc_id else "# newdoc"
    return [newdoc, f"# meta::genre = {genre}"] if genre else [newdoc]


def _ensure_unique_id(sentence: Sentence, used: set[str], fresh_ids: Iterator[str]) -> None:
    own_id = sentence.metadata().get("sent_id")
    if own_id and own_id not in used:
        used.add(own_id)
        return
    comments = [comment for comment in sentence.comments if split_comment(comment)[0] != "sent_id"]
    position = [split_comment(comment)[0] for comment in comments].index("text")
    new_id = next(sent_id for sent_id in fresh_ids if sent_id not in used)
    comments.insert(position, f"# sent_id = {new_id}")
    used.add(new_id)
    sentence.comments = comments


def _surface_text(rows: list[Row]) -> str:
    tokens = []
    inside_multiword = range(0)
    for row in rows:
        inside_multiword = row.multiword_range or inside_multiword
        if row.multiword_range or (row.is_word and int(row.id) not in inside_multiword):
            tokens.append(row.form + (" " if row.space_after else ""))
    return "".join(tokens).rstrip()


def _one_line(text: str) -> str:
    """CoNLL-U allows no tabs, line breaks or decomposed accents in a value."""
    return unicodedata.normalize("NFC", " ".join(text.split()))
