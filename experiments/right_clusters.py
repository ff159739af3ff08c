"""Resolve each mention as if all before it had been resolved rightly.

This shows what the features of clusters would be worth if the clusters had no mistakes.
"""

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.model import beam_for
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.tasks.coref.gold import NO_CLUSTER, CorefText
from spacy_structpred.tasks.coref.links.candidates import Candidates
from spacy_structpred.tasks.coref.links.task import CorefTask
from spacy_structpred.tasks.coref.mentions import detector
from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.mentions.tree import Tree


def predict_from_right_clusters(coref: LatentCoref, example: Example) -> Example:
    """For a model without rules."""
    model, settings = coref.task_model, coref.settings
    text = CorefText.of(coref.read_gold(example))
    discourse = text.unpack()
    tree = Tree(discourse)
    spans = model.find_spans(tree)
    mentions = Mentions(tree, spans, model.agreement.usages(discourse.words))
    ratings = detector.rate(model.classifiers["filter"], mentions)
    kept = (ratings >= -(settings.filter_threshold or np.inf)).view(np.uint8)
    candidates = Candidates(mentions, kept, settings.window, settings.n_matches)
    task = CorefTask(candidates, *model.classifiers["links"].for_prediction(), settings)

    chosen, latest = [], {NO_CLUSTER: -1}
    for mention, cluster in enumerate(text.clusters_of(spans).tolist()):
        task.focus(mention, mention + 1)
        beam_for(task, settings).decode()
        chosen.append(task.antecedents[mention])
        task.antecedents[mention] = latest.get(cluster, -1)
        if cluster != NO_CLUSTER:
            latest[cluster] = mention
    task.antecedents[:] = chosen
    return Example(_with_clusters(example.predicted, spans, task.clusters()), example.reference)


def _with_clusters(doc: Doc, spans: np.ndarray, firsts: np.ndarray) -> Doc:
    doc, tokens = doc.copy(), DocWords(doc).positions
    for number, first in enumerate(np.flatnonzero(np.bincount(firsts) > 1), start=1):
        doc.spans[f"coref_clusters_{number}"] = [
            doc[tokens[start] : tokens[end - 1] + 1] for start, end, _ in spans[firsts == first]
        ]
    return doc
