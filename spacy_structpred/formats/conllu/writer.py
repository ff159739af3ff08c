"""Write Docs as CoNLL-U, keeping what a Doc that was read from CoNLL-U came with."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE
from spacy_structpred.formats.conllu.corefud import EntityWriter
from spacy_structpred.formats.conllu.graphs import GraphKeeper, with_carried_graph
from spacy_structpred.formats.conllu.rows import Row, Sentence, key_of
from spacy_structpred.formats.conllu.source import Source, multiwords_in_source, read_source
from spacy_structpred.formats.words.document import Document
from spacy_structpred.formats.words.word import Word, multiword_ranges

_DOCUMENT_COMMENT = re.compile(r"#\s*(newdoc|global\.|meta::|genre\b)")
# A sentence may have one comment of each of these kinds.
_SINGLE_COMMENT = re.compile(r"#\s*(newdoc|newpar|parallel_id)\b")


class Draft(NamedTuple):
    sentences: list[Sentence]
    document: Document
    has_graphs: bool
    has_same_words: bool


def write_conllu(docs: Iterable[Doc], file: TextIO) -> None:
    join_conllu(map(render_conllu, docs), file)


def render_conllu(doc: Doc) -> Draft | None:
    document = Document.from_doc(doc, multiwords=multiwords_in_source(doc))
    if not (words := document.words):
        return None
    source = read_source(doc, words)
    sentences = [_make_sentence(words, extent, source) for extent in document.sentences()]
    _mark_document(sentences, doc, source)
    return Draft(sentences, document, source.has_enhanced_arcs, len(source.words) == len(words))


def join_conllu(rendered: Iterable[Draft | None], file: TextIO) -> None:
    used_ids: set[str] = set()
    entities, graphs = EntityWriter(), GraphKeeper(file)
    for number, draft in enumerate(rendered, start=1):
        if draft is None:
            continue
        graphs.adapt(draft.sentences, draft.has_graphs)
        entities.write(draft.sentences, draft.document, has_same_words=draft.has_same_words)
        fresh_ids = (f"d{number}-s{n}" for n in count(1))
        for sentence in draft.sentences:
            _ensure_unique_id(sentence, used_ids, fresh_ids)
            file.write(f"{sentence}\n\n")


def _make_sentence(words: list[Word], extent: range, source: Source) -> Sentence:
    original = source.sentences.get(extent.start)
    if original and len(original.words) == len(extent):
        annotated = (_annotate(source.words[i], words, i, extent) for i in extent)
        rows = [next(annotated) if row.is_word else row for row in original.rows]
        comments = original.comments
    else:
        rows = list(_fresh_rows(words, extent, source))
        if source.has_enhanced_arcs or source.empty_nodes:
            rows = with_carried_graph(rows, extent, source)
        comments = _fresh_comments(words, extent, source)
    sentence = Sentence(list(comments), rows)
    if "text" not in sentence.metadata():
        sentence.comments.append(f"# text = {_surface_text(rows)}")
    return sentence


def _fresh_rows(words: list[Word], extent: range, source: Source) -> Iterator[Row]:
    """The words and the multiword tokens of a sentence that the input did not have."""

    def with_space(row: Row, i: int) -> Row:
        # A document's last word is followed by the next document, not glued to it.
        return row.with_space_after(words[i].space_after or " " * (i == len(words) - 1))

    multiwords, multiword_end = _multiword_rows(words, extent, source), 0
    for i in extent:
        if multiword := multiwords.get(i):
            multiword_end = i + len(multiword.multiword_range)
            yield with_space(multiword, multiword_end - 1)
        # What a sentence boundary has cut off a multiword token is written as the text has it.
        form = words[i].form if i < multiword_end else words[i].text or words[i].form
        misc = source.words[i].misc if i in source.words else "_"
        row = Row(str(i - extent.start + 1), _one_line(form), misc=misc)
        yield _annotate(row if i < multiword_end else with_space(row, i), words, i, extent)


def _multiword_rows(words: list[Word], extent: range, source: Source) -> dict[int, Row]:
    """By their first word."""
    own, rows = words[extent.start : extent.stop], {}
    for token in multiword_ranges(own):
        form = _one_line("".join(own[i].text for i in token))
        rows[extent[token[0]]] = Row(f"{token[0] + 1}-{token[-1] + 1}", form)
    for number, i in enumerate(extent, start=1):
        row = source.multiwords.get(i)
        if row and i + (size := len(row.multiword_range)) <= extent.stop:
            rows[i] = row._replace(id=f"{number}-{number + size - 1}")
    return rows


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
        elif key_of(comment) not in ("text", "sent_id", "speaker"):
            comments.append(comment)
    if speaker := _one_line(words[extent.start].speaker):
        comments.append(f"# speaker = {speaker}")
    return sorted(comments, key=lambda comment: not _DOCUMENT_COMMENT.match(comment))


def _mark_document(sentences: list[Sentence], doc: Doc, source: Source) -> None:
    """A Doc may be a part of a document that was read, or be joined from several."""
    first, *others = sentences
    if not first.starts_document and (DOC_ID in doc.user_data or not source.comments):
        own = [c for c in _document_comments(doc) if key_of(c) not in first.metadata()]
        first.comments[:0] = own
    for sentence in others:
        sentence.comments = [
            _as_merged(comment) if key_of(comment).startswith("newdoc") else comment
            for comment in sentence.comments
        ]


def _as_merged(comment: str) -> str:
    return f"# merged_{comment[1:].lstrip()}"


def _document_comments(doc: Doc) -> list[str]:
    doc_id, genre = (_one_line(str(doc.user_data.get(key, ""))) for key in (DOC_ID, GENRE))
    newdoc = f"# newdoc id = {doc_id.replace(' ', '_')}" if doc_id else "# newdoc"
    return [newdoc, f"# meta::genre = {genre}"] if genre else [newdoc]


def _ensure_unique_id(sentence: Sentence, used: set[str], fresh_ids: Iterator[str]) -> None:
    sent_id = sentence.metadata().get("sent_id")
    if not sent_id or sent_id in used:
        sent_id = next(name for name in fresh_ids if name not in used)
        sentence.remove_comments("sent_id")
        position = list(map(key_of, sentence.comments)).index("text")
        sentence.comments.insert(position, f"# sent_id = {sent_id}")
    used.add(sent_id)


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
