"""Annotated words: the form that readers build Docs from and writers take Docs apart into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

import numpy as np
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from spacy_structpred.doc.clusters import (
    Cluster,
    get_clusters,
    in_text_order,
    set_clusters,
)
from spacy_structpred.doc.keys import MULTIWORDS, ROOT_LABEL, SPEAKERS, WHITESPACE_LABEL
from spacy_structpred.doc.multiwords import Multiword, get_multiwords, set_multiwords
from spacy_structpred.doc.span_groups import cluster_keys, get_spans, prefix_of, set_spans
from spacy_structpred.formats.words.word import Word as Word
from spacy_structpred.formats.words.word import as_written, spell_out

# Where a file does not say where its documents end.
SENTENCES_PER_DOCUMENT = 50


@dataclass
class Document:
    words: list[Word]
    clusters: list[Cluster] = field(default_factory=list)
    # Other runs of words as (start, end, label), by their key in `doc.spans`.
    spans: dict[str, list[tuple[int, int, str]]] = field(default_factory=dict)

    def sentences(self) -> list[range]:
        starts = [i for i, word in enumerate(self.words) if word.starts_sentence or i == 0]
        return [range(start, end) for start, end in zip(starts, [*starts[1:], len(self.words)])]

    def to_doc(self, vocab: Vocab) -> Doc:
        """Build a Doc. Spacing other than one blank becomes whitespace tokens."""
        written = as_written(self.words)
        tokens: list[Word] = []
        positions = []
        for index, word in enumerate(written.words):
            positions.append(len(tokens))
            tokens.append(word)
            if gap := word.space_after.removeprefix(" "):
                head, label = (None, "") if word.head is None else (index, WHITESPACE_LABEL)
                tokens.append(Word(gap, space_after="", head=head, label=label))
        is_tagged = any(token.upos or token.feats for token in tokens)
        doc = Doc(
            vocab,
            words=[token.form for token in tokens],
            spaces=[token.space_after.startswith(" ") for token in tokens],
            lemmas=[token.lemma for token in tokens],
            pos=[token.upos for token in tokens],
            tags=[token.xpos for token in tokens],
            morphs=[token.feats for token in tokens] if is_tagged else None,
        )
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
        by_token = _words_by_token(doc)
        words = spell_out(doc, get_multiwords(doc) or list(multiwords), by_token)
        n_words_before = list(accumulate(map(len, by_token), initial=0))

        def runs(spans: Iterable[Span]) -> list[tuple[int, int, str]]:
            return renumber(((span.start, span.end, span.label_) for span in spans), n_words_before)

        for start, end, speaker in runs(get_spans(doc, SPEAKERS)):
            for word in words[start:end]:
                word.speaker = speaker
        clusters = in_text_order([run[:2] for run in runs(group)] for group in get_clusters(doc))
        own = {MULTIWORDS, *cluster_keys(doc.spans, prefix_of(doc))}
        others = [key for key in doc.spans if with_other_spans and key not in own]
        return cls(words, clusters, {key: runs(get_spans(doc, key)) for key in others})


def renumber(
    runs: Iterable[tuple[int, int, str]], n_kept_before: Sequence[int]
) -> list[tuple[int, int, str]]:
    """Map runs onto the items that were kept, leaving out runs with nothing left."""
    mapped = ((n_kept_before[start], n_kept_before[end], label) for start, end, label in runs)
    return list(dict.fromkeys(run for run in mapped if run[0] < run[1]))


def _words_by_token(doc: Doc) -> list[list[Word]]:
    """Whitespace has none. The heads are numbers of tokens."""
    by_token: list[list[Word]] = []
    word, starts_sentence = None, True
    for token in doc:
        starts_sentence = starts_sentence or bool(token.is_sent_start)
        if token.is_space:
            by_token.append([])
            if word:
                word.space_after += token.text_with_ws
            continue
        # Other parsers may attach words to whitespace.
        head = next((above for above in token.ancestors if not above.is_space), token)
        word = Word(
            token.text,
            token.whitespace_,
            token.lemma_,
            token.pos_,
            token.tag_,
            str(token.morph),
            head.i if token.dep else None,
            token.dep_,
            starts_sentence,
            entity=_entity_tag(token),
        )
        by_token.append([word])
        starts_sentence = False
    return by_token


def _set_syntax(doc: Doc, tokens: list[Word], positions: list[int]) -> None:
    if not tokens:
        return
    arcs = np.zeros((len(tokens), 2), dtype=np.uint64)
    offsets = arcs.view(np.int64)[:, 0]
    for i, token in enumerate(tokens):
        if token.head is not None:
            offsets[i] = positions[token.head] - i
            label = (token.label or "dep") if offsets[i] else ROOT_LABEL
            arcs[i, 1] = doc.vocab.strings.add(label)
    doc.from_array(["HEAD", "DEP"], arcs)
    # Apart from the trees, because spaCy finds no sentence where heads are missing.
    starts = np.array([1 if token.starts_sentence else -1 for token in tokens], dtype=np.int64)
    starts[0] = 1
    doc.from_array(["SENT_START"], starts.view(np.uint64))


def _entity_tag(token: Token) -> str:
    """A token that was blocked counts as outside."""
    return f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else token.ent_iob_ and "O"


def _set_entities(doc: Doc, words: list[Word], positions: list[int]) -> None:
    if not any(word.entity for word in words):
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
    for speaker, turn in groupby(words, key=lambda word: word.speaker):
        start, end = end, end + len(list(turn))
        if speaker:
            turns.append((start, end, speaker))
    return {SPEAKERS: turns} if turns else {}
