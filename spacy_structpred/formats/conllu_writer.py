"""Write Docs as CoNLL-U, keeping what a Doc that was read from CoNLL-U came with."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.annotation.clusters import Cluster
from spacy_structpred.annotation.doc_keys import CONLLU_SOURCE, DOC_ID, GENRE
from spacy_structpred.formats import corefud
from spacy_structpred.formats.conllu_rows import Row, Sentence, split_comment
from spacy_structpred.formats.document import Document, Word
from spacy_structpred.formats.source import FormatError

_DOCUMENT_COMMENT = re.compile(r"#\s*(newdoc|global\.|meta::|genre\b)")


@dataclass
class _Source:
    """What the input file said, by word index."""

    sentences: dict[int, Sentence] = field(default_factory=dict)
    words: list[Row] = field(default_factory=list)
    multiwords: dict[int, Row] = field(default_factory=dict)


def write_conllu(docs: Iterable[Doc], file: TextIO) -> None:
    used_ids: set[str] = set()
    next_entity = 1
    for number, doc in enumerate(docs, start=1):
        document = Document.from_doc(doc)
        source = _read_source(doc, document.words)
        fresh_ids = (f"d{number}-s{n}" for n in count(1))
        sentences = [
            _make_sentence(document.words, extent, source) for extent in document.sentences()
        ]
        if sentences and not source.words:
            sentences[0].comments[:0] = _document_comments(doc)
        if not _has_clusters(sentences, document.clusters):
            _replace_entities(sentences, corefud.entity_values(document, next_entity))
            next_entity += len(document.clusters)
        for sentence in sentences:
            _ensure_unique_id(sentence, used_ids, fresh_ids)
            file.write(f"{sentence}\n\n")


def _has_clusters(sentences: list[Sentence], clusters: list[Cluster]) -> bool:
    """If so, the input's own brackets stay, with the attributes that we do not read."""
    rows = ((row, 0) for sentence in sentences for row in sentence.rows)
    try:
        return corefud.read_entities(rows, Path()) == clusters
    except FormatError:  # A bracket went with an empty node.
        return False


def _replace_entities(sentences: list[Sentence], values: dict[int, str]) -> None:
    words = count()
    for sentence in sentences:
        sentence.comments = [c for c in sentence.comments if split_comment(c)[0] != "global.Entity"]
        for i, row in enumerate(sentence.rows):
            value = values.get(next(words)) if row.is_word else None
            sentence.rows[i] = row.with_misc({"Entity": value, "Bridge": None, "SplitAnt": None})
    comments = sentences[0].comments
    if not any(split_comment(comment)[0].startswith("newdoc") for comment in comments):
        comments.insert(0, "# newdoc")
    comments.insert(1, corefud.DECLARATION)


def _read_source(doc: Doc, words: list[Word]) -> _Source:
    source = _Source()
    for text in doc.user_data.get(CONLLU_SOURCE, ()):
        sentence = source.sentences[len(source.words)] = Sentence.from_text(text)
        for row in sentence.rows:
            if row.is_word:
                source.words.append(row)
            elif row.multiword_range:
                source.multiwords[len(source.words)] = row
    was_retokenized = [row.form for row in source.words] != [word.form for word in words]
    return _Source() if was_retokenized else source


def _make_sentence(words: list[Word], extent: range, source: _Source) -> Sentence:
    original = source.sentences.get(extent.start)
    if original and len(original.words) == len(extent):
        annotated = (_annotate(source.words[i], words, i, extent) for i in extent)
        rows = [next(annotated) if row.is_word else row for row in original.rows]
        comments = original.comments
    else:
        rows = list(_fresh_rows(words, extent, source))
        comments = _fresh_comments(words, extent, source)
    sentence = Sentence(list(comments), rows)
    if "text" not in sentence.metadata():
        sentence.comments.append(f"# text = {_surface_text(rows)}")
    return sentence


def _fresh_rows(words: list[Word], extent: range, source: _Source) -> Iterator[Row]:
    """Rows for new sentence bounds, which enhanced arcs and empty nodes cannot follow."""
    multiword_end = 0
    for i in extent:
        number = i - extent.start + 1
        multiword = source.multiwords.get(i)
        if multiword and i + (size := len(multiword.multiword_range)) <= extent.stop:
            multiword_end = i + size
            yield multiword._replace(id=f"{number}-{number + size - 1}")
        misc = source.words[i].misc if source.words else "_"
        row = Row(str(number), _one_line(words[i].form), misc=misc)
        if i >= multiword_end:
            # A document's last word is followed by the next document, not glued to it.
            row = row.with_space_after(words[i].space_after or " " * (i == len(words) - 1))
        yield _annotate(row, words, i, extent)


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


def _fresh_comments(words: list[Word], extent: range, source: _Source) -> list[str]:
    """Keep the comments of the input sentences that began here, the first for each key."""
    comments: dict[str, str] = {}
    for i in extent:
        for comment in source.sentences[i].comments if i in source.sentences else ():
            key, _ = split_comment(comment)
            if key not in ("text", "sent_id", "speaker"):
                comments.setdefault(key, comment)
    if speaker := _one_line(words[extent.start].speaker):
        comments["speaker"] = f"# speaker = {speaker}"
    return sorted(comments.values(), key=lambda comment: not _DOCUMENT_COMMENT.match(comment))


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
