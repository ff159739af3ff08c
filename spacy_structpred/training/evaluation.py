"""Score a pipeline on gold Docs."""

from collections.abc import Sequence
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from tqdm import tqdm

from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.pipeline.sentences import finds_sentences, has_sentences, punctuates
from spacy_structpred.scoring.coref_scorer import score_clusters
from spacy_structpred.scoring.disfluency_scorer import score_disfluency
from spacy_structpred.scoring.entity_scorer import score_entities
from spacy_structpred.scoring.lemma_scorer import score_lemmas
from spacy_structpred.scoring.punctuation_scorer import score_punctuation
from spacy_structpred.scoring.scorers import score_parses, score_tags
from spacy_structpred.training.disfluent_corpus import unmarked
from spacy_structpred.training.examples import make_example, make_transcript


def evaluate(
    nlp: Language,
    gold: Sequence[Doc],
    *,
    gold_sentences: bool | None = None,
    speakers: bool | None = None,
    raw_text: bool = False,
) -> dict[str, float]:
    """Score whatever both the pipeline and the data annotate, from 0 to 1.

    By default a pipeline is given the sentences only if it has no way to find them, and the
    speakers only for scoring coreference.
    """
    is_given_sentences = not finds_sentences(nlp) if gold_sentences is None else gold_sentences
    has_speakers = any(SPEAKERS in doc.spans for doc in gold)

    @cache
    def annotate(speakers: bool) -> list[Example]:
        options = {"gold_sentences": is_given_sentences, "speakers": speakers, "raw_text": raw_text}
        docs = nlp.pipe(make_example(nlp, doc, **options).predicted for doc in gold)
        progress = tqdm(docs, total=len(gold), desc="Evaluating", disable=None, leave=False)
        return [Example(doc, reference) for doc, reference in zip(progress, gold)]

    scores = _score_words(annotate(has_speakers and bool(speakers)))
    if any(isinstance(pipe, LatentCoref) for _, pipe in nlp.pipeline):
        scores |= score_clusters(annotate(has_speakers and speakers is not False))
    if punctuates(nlp):
        scores |= evaluate_punctuation(nlp, gold)
    scores_boundaries = not is_given_sentences and any(map(has_sentences, gold))
    return {
        key: score
        for key, score in scores.items()
        if isinstance(score, float) and (scores_boundaries or not key.startswith("boundary"))
    }


def evaluate_punctuation(nlp: Language, edited: Sequence[Doc | Span]) -> dict[str, float]:
    """Score how well the marks and capitals of edited text are put back, once they are removed."""
    pairs = [make_transcript(nlp, text) for text in edited]
    docs = nlp.pipe(pair.predicted for pair in pairs)
    progress = tqdm(docs, total=len(pairs), desc="Evaluating", disable=None, leave=False)
    scores = score_punctuation(Example(doc, pair.reference) for doc, pair in zip(progress, pairs))
    return {key: score for key, score in scores.items() if isinstance(score, float)}


def evaluate_disfluency(nlp: Language, marked: Sequence[Doc]) -> dict[str, float]:
    docs = nlp.pipe(map(unmarked, marked))
    scores = score_disfluency(Example(doc, reference) for doc, reference in zip(docs, marked))
    return {key: score for key, score in scores.items() if isinstance(score, float)}


def _score_words(examples: Sequence[Example]) -> dict[str, float | None]:
    def is_predicted(*attributes: str) -> bool:
        return any(eg.predicted.has_annotation(name) for eg in examples for name in attributes)

    scores = score_tags(examples) if is_predicted("TAG", "POS") else {}
    if is_predicted("LEMMA"):
        scores |= score_lemmas(examples)
    if is_predicted("ENT_IOB"):
        scores |= score_entities(examples)
    if is_predicted("SENT_START"):
        scores |= score_parses(examples)
    if not is_predicted("DEP"):
        scores |= {"dep_uas": None, "dep_las": None}
    return scores
