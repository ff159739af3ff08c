"""Annotated words: the form that readers build Docs from and writers take Docs apart into."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

import numpy as np
from spacy.errors import Errors
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_structpred.doc.clusters import Cluster, cluster_places, in_text_order, set_clusters
from spacy_structpred.doc.keys import MULTIWORDS, ROOT_LABEL, SPEAKERS, WHITESPACE_LABEL
from spacy_structpred.doc.multiwords import Multiword, get_multiwords, set_multiwords
from spacy_structpred.doc.span_groups import cluster_keys, get_spans, prefix_of, set_spans
from spacy_structpred.formats.words.brackets import clusters_of_words
from spacy_structpred.formats.words.spelling_out import as_written, spell_out
from spacy_structpred.formats.words.word import Word as Word
from spacy_structpred.formats.words.word import sentence_ranges, words_of_tokens

# Where a file does not say where its documents end.
SENTENCES_PER_DOCUMENT = 50


@dataclass
class Document:
    words: list[Word]
    clusters: list[Cluster] = field(default_factory=list)
    # Other runs of words as (start, end, label), by their key in `doc.spans`.
    spans: dict[str, list[tuple[int, int, str]]] = field(default_factory=dict)

    def sentences(self) -> list[range]:
        return sentence_ranges(self.words)

    def to_doc(self, vocab: Vocab) -> Doc:
        """Build a Doc. Spacing other than one blank becomes whitespace tokens."""
        written = as_written(self.words)
        tokens, positions = _with_whitespace(written.words)
        spaces = [token.space_after[:1] == " " for token in tokens]
        doc = Doc(vocab, words=[token.form for token in tokens], spaces=spaces)
        if tokens:
            _set_tags(doc, tokens)
            _set_syntax(doc, tokens, positions)
        _set_entities(doc, written.words, positions)
        set_multiwords(doc, (m._replace(start=positions[m.start]) for m in written.multiwords))
        positions = [positions[number] for number in written.numbers]
        for key, runs in {**_speaker_turns(self.words), **self.spans}.items():
            spans = (Span(doc, positions[s], positions[e - 1] + 1, label) for s, e, label in runs)
            set_spans(doc, key, spans)
        extents = ([(positions[s], positions[e - 1] + 1) for s, e in c] for c in self.clusters)
        set_clusters(doc, in_text_order(extents))
        return doc

    @classmethod
    def from_doc(
        cls, doc: Doc, *, with_other_spans: bool = False, multiwords: Iterable[Multiword] = ()
    ) -> "Document":
        """`multiwords` serve for a Doc that has none of its own."""
        words, n_before = words_of(doc, multiwords)

        def runs(key: str) -> list[tuple[int, int, str]]:
            return renumber(((s.start, s.end, s.label_) for s in get_spans(doc, key)), n_before)

        for start, end, speaker in runs(SPEAKERS) if SPEAKERS in doc.spans else ():
            for word in words[start:end]:
                word.speaker = speaker
        clusters = clusters_of_words(cluster_places(doc), n_before)
        if not with_other_spans:
            return cls(words, clusters)
        known = {MULTIWORDS, *cluster_keys(doc.spans, prefix_of(doc))}
        return cls(words, clusters, {key: runs(key) for key in doc.spans if key not in known})


def words_of(doc: Doc, multiwords: Iterable[Multiword] = ()) -> tuple[list[Word], list[int]]:
    """The words without speakers, and how many precede each token and the Doc's end."""
    words, n_before = words_of_tokens(doc)
    if own := get_multiwords(doc) or list(multiwords):
        return spell_out(doc, own, words, n_before)
    return words, n_before


def renumber(
    runs: Iterable[tuple[int, int, str]], n_kept_before: Sequence[int]
) -> list[tuple[int, int, str]]:
    """Map runs onto the items that were kept, leaving out runs with nothing left."""
    mapped = ((n_kept_before[start], n_kept_before[end], label) for start, end, label in runs)
    return list(dict.fromkeys(run for run in mapped if run[0] < run[1]))


def _with_whitespace(words: list[Word]) -> tuple[list[Word], list[int]]:
    """The tokens, and the place of each word among them. Heads are still numbers of words."""
    tokens: list[Word] = []
    positions = []
    for index, word in enumerate(words):
        positions.append(len(tokens))
        tokens.append(word)
        if gap := word.space_after.removeprefix(" "):
            head, label = (None, "") if word.head is None else (index, WHITESPACE_LABEL)
            tokens.append(Word(gap, space_after="", head=head, label=label))
    return tokens, positions


def _set_tags(doc: Doc, tokens: list[Word]) -> None:
    add = doc.vocab.strings.add
    columns = {
        "POS": _numbered([token.upos for token in tokens], _number_of_pos),
        "LEMMA": _numbered([token.lemma for token in tokens], add),
        "TAG": _numbered([token.xpos for token in tokens], add),
    }
    if any(token.upos or token.feats for token in tokens):
        columns["MORPH"] = _numbered([token.feats for token in tokens], doc.vocab.morphology.add)
    doc.from_array(list(columns), np.array(list(columns.values()), dtype=np.uint64).T)


def _numbered(strings: list[str], number_of: Callable[[str], int]) -> list[int]:
    numbers = {string: number_of(string) for string in dict.fromkeys(strings)}
    return list(map(numbers.__getitem__, strings))


def _number_of_pos(tag: str) -> int:
    if tag not in UNIVERSAL_TAGS:
        raise ValueError(Errors.E1021.format(pp=tag))
    return int(UNIVERSAL_TAGS[tag])


def _set_syntax(doc: Doc, tokens: list[Word], positions: list[int]) -> None:
    offsets, labels = [0] * len(tokens), [""] * len(tokens)
    for i, token in enumerate(tokens):
        if token.head is not None:
            offsets[i] = positions[token.head] - i
            labels[i] = (token.label or "dep") if offsets[i] else ROOT_LABEL
    arcs = np.empty((len(tokens), 2), dtype=np.uint64)
    arcs.view(np.int64)[:, 0], arcs[:, 1] = offsets, _numbered(labels, doc.vocab.strings.add)
    doc.from_array(["HEAD", "DEP"], arcs)
    # Apart from the trees, because spaCy finds no sentence where heads are missing.
    starts = np.array([1 if token.starts_sentence else -1 for token in tokens], dtype=np.int64)
    starts[0] = 1
    doc.from_array(["SENT_START"], starts.view(np.uint64))


def _set_entities(doc: Doc, words: list[Word], positions: list[int]) -> None:
    if not any(map(attrgetter("entity"), words)):
        return
    entities: list[Span] = []
    previous = ""
    for word, position in zip(words, positions):
        if word.entity.startswith("I-") and word.entity[2:] == previous[2:]:
            entities[-1] = Span(doc, entities[-1].start, position + 1, entities[-1].label)
        elif word.entity[2:]:
            entities.append(Span(doc, position, position + 1, word.entity[2:]))
        previous = word.entity
    missing = [doc[i : i + 1] for word, i in zip(words, positions) if not word.entity]
    doc.set_ents(entities, missing=missing)


def _speaker_turns(words: list[Word]) -> dict[str, list[tuple[int, int, str]]]:
    turns = []
    end = 0
    for speaker, turn in groupby(words, key=attrgetter("speaker")):
        start, end = end, end + len(list(turn))
        if speaker:
            turns.append((start, end, speaker))
    return {SPEAKERS: turns} if turns else {}
