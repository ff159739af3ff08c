"""The markup of a page's sentences, beside one that is made token by token."""

from html import escape

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.extensions.readable import glyph_after, punctuated
from spacy_structpred.doc.offset_rows import RESTORED
from spacy_structpred.doc.referents.entities import referents_in
from spacy_structpred.formats.reports.html_sentences import sentence_blocks

WORDS = ["ida", "<b>", "\n", "New  York", "she", "R&D", '"', "it's", "left", " "]
HEADS = [1, 1, 1, 2, 1, 8, 5, 8, 8, 8]
EXTENTS = st.tuples(st.integers(0, 6), st.integers(1, 4)).map(lambda e: (e[0], sum(e)))


@pytest.fixture(scope="module")
def vocab():
    return spacy.blank("en").vocab


def naive_marked(sentence, elements):
    opened, edited = [(sentence.end, "")], punctuated(sentence)
    for token in sentence:
        for _, end, name, attributes in sorted(
            (each for each in elements if each[0] == token.i), reverse=True
        ):
            opened.append((min(end, opened[-1][0]), name))
            yield f"<{name} {attributes}>"
        end = token.idx + len(token)
        word = edited.part(token.idx, end)
        mark = glyph_after(token) * word.endswith(glyph_after(token))
        yield escape(word.removesuffix(mark))
        while len(opened) > 1 and opened[-1][0] == token.i + 1:
            yield f"</{opened.pop()[1]}>"
        yield escape(mark + edited.part(end, end + len(token.whitespace_)))


def naive_tree(sentence):
    words = [token for token in sentence if not token.is_space]
    for place, word in enumerate(words):
        head = words.index(word.head) if word.head in words else place
        yield escape(f"{' '.join(word.text.split())}\t{word.pos_}\t{word.dep_}\t{head}")


@settings(max_examples=60)
@given(
    st.lists(st.lists(EXTENTS, min_size=1, max_size=4), max_size=3),
    EXTENTS,
    st.sets(st.sampled_from([0, 1, 3, 4, 8])),
)
def test_blocks_are_those_of_a_walk_over_the_tokens(vocab, clusters, named, restored):
    doc = Doc(vocab, WORDS, heads=HEADS, deps=["a<b"] * len(WORDS), pos=["NOUN"] * len(WORDS))
    doc.ents = [Span(doc, *named, "ORG")]
    set_clusters(doc, clusters)
    tokens = [doc[i] for i in sorted(restored)]
    RESTORED.set(doc, [[t.idx, t.idx + len(t), t.text.upper(), ","] for t in tokens])
    referents = [(f'data-cluster="{each.number}"', each) for each in referents_in(doc)]
    elements = [(*named, "b", 'data-entity="ORG"')] + [
        (*extent, "mark", f'{attributes} title="{escape(each.name)}"')
        for attributes, each in referents
        for extent in each.extents
    ]
    assert sentence_blocks(doc, referents) == [
        '<details data-tree="{}"><summary dir="auto">{}</summary></details>\n'.format(
            "\n".join(naive_tree(sentence)), "".join(naive_marked(sentence, elements))
        )
        for sentence in doc.sents
    ]
