"""Find mentions: choose the edges for each head, and rate how likely each is to refer."""

import numpy as np

from spacy_structpred.choices import ChoiceTask
from spacy_structpred.table import Classifier
from spacy_structpred.tasks.coref.mentions.description import MENTION_COLUMNS, Mentions
from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.mentions.edges import EDGE_COLUMNS, Edges, best_spans, sort_spans
from spacy_structpred.tasks.coref.mentions.tree import Tree
from spacy_structpred.text.spelling import SPELLING_COLUMNS

EDGE_FEATURES = [
    "variant + {head.pos,inner.label,outer.label,inside.word,outside.word,length}",
    "variant + inner.label + {outer.label,head.pos,has_copula,inner.word,inside.tag}",
    "variant + outer.label + {head.pos,has_copula,outer.word,outside.tag}",
    "variant + inside.tag + {outside.tag,outside.label}",
    "variant + inside.word + in_quotes + excluded",
    "side + {included,excluded} + has_copula",
    "side + head.label + inner.label + outer.label",
    "side + head.word + inner.label",
    "side + inside.label + outside.label + entity",
    "variant + cuts_pair + keeps_pair + head.pos",
    "variant + inner.label + keeps_pair",
    "variant + outer.label + cuts_pair + outside.pos",
]

# Added for a text with stems.
INFLECTED_EDGE_FEATURES = [
    "variant + head.pos + definite + {inner_first,outer_first}",
    "variant + head.tag + definite + {inner.label,outer.label}",
    "variant + inner_first + {inner.word,inner.label + head.pos}",
    "variant + outer_first + {outer.word,outer.label + head.pos}",
    "variant + beyond + {outside.tag,outside.word}",
    "variant + before + {inner.label,outer.label}",
]

FILTER_FEATURES = [
    "m.{type,form,head,frame,length}",
    "m.form + m.{label,path,governor,prev,next,next_tag,clause,in_quotes}",
    "m.type + m.repeats + m.{seen,label,length}",
    "m.head + m.{label,determiner,marker}",
]

# A ChoiceTask has no memo, so its atoms need no sources.
EDGE_ATOMS = dict.fromkeys(EDGE_COLUMNS, 0)
FILTER_ATOMS = {f"m.{column}": 0 for column in MENTION_COLUMNS}
_MARK = SPELLING_COLUMNS.index("mark")
_DROPPED = np.zeros(len(MENTION_COLUMNS), np.uint32)  # The option of dropping a mention.


def find_spans(classifier: Classifier, tree: Tree, keeps_names: bool) -> np.ndarray:
    """Rows of start, end and head, in text order, with each span once."""
    return _sorted_spans(best_spans(tree, keeps_names, *classifier.for_prediction()))


def outside_quotes(spans: np.ndarray, discourse: Discourse) -> np.ndarray:
    """End each mention before a quote that it would run into, as in `said he, "and you`."""
    quotes = discourse.quotes
    if quotes is None or not len(quotes):
        return spans
    starts, ends = quotes[np.maximum(quotes[:, 0].searchsorted(spans[:, 1]) - 1, 0)].T
    is_cut = (spans[:, 2] < starts) & (starts < spans[:, 1]) & (spans[:, 1] < ends - 1)
    if not is_cut.any():
        return spans
    starts, spans = starts[is_cut], spans.copy()
    has_mark = discourse.words.spelling[starts - 1, _MARK] != 0
    spans[is_cut, 1] = np.maximum(starts - has_mark, spans[is_cut, 2] + 1)
    return _sorted_spans(spans)


def with_heads(tree: Tree, extents: np.ndarray) -> np.ndarray:
    """As `find_spans`, for mentions that are given as rows of start and end."""
    spans = np.column_stack([extents, tree.heads_of_spans(extents)])
    return _sorted_spans(np.ascontiguousarray(spans, np.int32))


def rate(classifier: Classifier, mentions: Mentions) -> np.ndarray:
    """Positive for a mention that the training data would mark (section 3.2.2)."""
    return mentions.ratings(*classifier.for_prediction())


def filter_task(classifier: Classifier, mentions: Mentions, is_gold: np.ndarray) -> ChoiceTask:
    """A task for training, in which each mention competes with being dropped."""
    atoms = np.tile(_DROPPED, (2 * len(mentions), 1))
    atoms[0::2] = mentions.atoms()
    bounds = np.arange(0, len(atoms) + 1, 2, dtype=np.int32)
    is_correct = np.stack([is_gold, ~is_gold], axis=1).ravel().view(np.uint8)
    return ChoiceTask(atoms, bounds, *classifier.for_training(), is_correct)


def edge_lesson(classifier: Classifier, edges: Edges, is_correct: np.ndarray) -> ChoiceTask:
    """A task for training, of the choices that have a correct option."""
    has_answer = np.add.reduceat(is_correct, edges.bounds[:-1], dtype=int) > 0
    sizes = np.diff(edges.bounds)
    options = np.repeat(has_answer, sizes)
    bounds = np.cumsum([0, *sizes[has_answer]], dtype=np.int32)
    templates, weights = classifier.for_training()
    return ChoiceTask(edges.atoms[options], bounds, templates, weights, is_correct[options])


def correct_edges(edges: Edges, gold_spans: np.ndarray) -> np.ndarray:
    """Mark the options that are edges of the gold mention with the same head."""
    is_correct = np.zeros(len(edges.positions), dtype=np.uint8)
    for start, end, head in gold_spans.tolist():
        mention, after = np.searchsorted(edges.heads, [head, head + 1])
        if mention == after:
            continue
        if after - mention == 2:  # The head has a second mention, for its whole coordination.
            ends_of_whole = edges.positions[edges.bounds[2 * after - 1] : edges.bounds[2 * after]]
            mention += end > ends_of_whole.min()
        for choice, edge in ((2 * mention, start), (2 * mention + 1, end - 1)):
            options = slice(edges.bounds[choice], edges.bounds[choice + 1])
            is_correct[options] |= edges.positions[options] == edge
    return is_correct


def _sorted_spans(spans: np.ndarray) -> np.ndarray:
    return spans[: sort_spans(spans)]
