"""Write Docs as CoNLL-U.

Rendering does all that needs just one Doc. Joining does what depends on the earlier ones: ids are
unique in a file, it has one declaration of entities, and enhanced graphs everywhere or nowhere.
"""

from collections.abc import Iterable
from typing import NamedTuple, TextIO

from spacy.tokens import Doc

from spacy_structpred.formats.conllu.corefud import (
    Coreference,
    EntityWriter,
    has_brackets_for,
    write_entities,
)
from spacy_structpred.formats.conllu.graphs import (
    GraphKeeper,
    add_missing_graphs,
    set_graphs_aside,
    with_basic_arcs,
)
from spacy_structpred.formats.conllu.rows import Sentence
from spacy_structpred.formats.conllu.sentences import make_sentences
from spacy_structpred.formats.conllu.source import multiwords_in_source, read_source
from spacy_structpred.formats.conllu.used_names import SentenceIds
from spacy_structpred.formats.words.document import Document
from spacy_structpred.formats.words.spelling_out import token_numbers

# It counts as whitespace, so no value that we write has it.
_GAP = "\x1f"


class Template(NamedTuple):
    """A Doc's finished text, but for gaps. Each is a number between two of `_GAP`.

    They count the ids of the sentences, then those of the entities, and last the declared fields.
    """

    text: str
    n_sentences: int
    n_entities: int


class Draft(NamedTuple):
    """A Doc that was read from CoNLL-U. Which of its ids and brackets can stay is not yet known."""

    sentences: list[Sentence]
    coreference: Coreference
    has_graphs: bool
    may_keep_brackets: bool  # It has no clusters, or still all the words that were read.
    keeps_brackets: bool  # And they say what the clusters do.


def write_conllu(docs: Iterable[Doc], file: TextIO) -> None:
    join_conllu(map(render_conllu, docs), file)


def render_conllu(doc: Doc) -> Template | Draft:
    document = Document.from_doc(doc, multiwords=multiwords_in_source(doc))
    if not (words := document.words):
        return Template("", 0, 0)
    source = read_source(doc, words)
    sentences = make_sentences(doc, words, source)
    coreference = Coreference(document.clusters, [w.head for w in words], token_numbers(words))
    if not source.comments:
        return _template(sentences, coreference)
    may_keep = len(source.words) == len(words) or not document.clusters
    keeps = may_keep and has_brackets_for(sentences, coreference)
    return Draft(sentences, coreference, source.has_enhanced_arcs, may_keep, keeps)


def join_conllu(rendered: Iterable[Template | Draft], file: TextIO) -> None:
    """Drafts are used up."""
    ids, entities, graphs = SentenceIds(), EntityWriter(), GraphKeeper(file)
    for part in rendered:
        if isinstance(part, Draft):
            file.write(_finished(part, ids, entities, graphs))
        elif part.text:
            text = _filled(part, ids, entities)
            file.write(with_basic_arcs(text) if graphs.admit(have_graphs=False) else text)
        ids.end_document()


def _template(sentences: list[Sentence], coreference: Coreference) -> Template:
    n_sentences, n_entities = len(sentences), len(coreference.clusters)
    *gaps, fields = [f"{_GAP}{number}{_GAP}" for number in range(n_sentences + n_entities + 1)]
    if n_entities:
        write_entities(sentences, coreference, gaps[n_sentences:], fields)
    for sentence, gap in zip(sentences, gaps):
        sentence.comments.insert(-1, f"# sent_id = {gap}")
    return Template(_text_of(sentences), n_sentences, n_entities)


def _filled(template: Template, ids: SentenceIds, entities: EntityWriter) -> str:
    values = ids.fresh_ids(template.n_sentences)
    if template.n_entities:
        values += entities.fresh_ids(template.n_entities)
        values.append(entities.declare_own_fields())
    pieces = template.text.split(_GAP)
    pieces[1::2] = [values[number] for number in map(int, pieces[1::2])]
    return "".join(pieces)


def _finished(draft: Draft, ids: SentenceIds, entities: EntityWriter, graphs: GraphKeeper) -> str:
    sentences, coreference, has_graphs, may_keep_brackets, keeps_brackets = draft
    if graphs.admit(has_graphs):
        add_missing_graphs(sentences)
    elif has_graphs:
        set_graphs_aside(sentences)
        keeps_brackets = may_keep_brackets and has_brackets_for(sentences, coreference)
    entities.write(sentences, coreference, keeps_brackets)
    for sentence in sentences:
        if not ((own := sentence.comment("sent_id")) and ids.claim(own)):
            sentence.set_id(*ids.fresh_ids(1))
    return _text_of(sentences)


def _text_of(sentences: list[Sentence]) -> str:
    return "\n\n".join([*map(str, sentences), ""])
