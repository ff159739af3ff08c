"""Score a pipeline on gold Docs."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from tqdm import tqdm

from spacy_structpred.pipeline.scorers import score_parses, score_tags
from spacy_structpred.training.examples import make_example


def evaluate(
    nlp: Language,
    gold: Sequence[Doc],
    *,
    gold_sentences: bool | None = None,
    speakers: bool | None = None,
    raw_text: bool = False,
) -> dict[str, float]:
    """Score whatever both the pipeline and the data annotate, from 0 to 1.

    By default a pipeline is given the sentences only if it has no way to find them.
    """
    if gold_sentences is None:
        gold_sentences = not finds_sentences(nlp)
    examples = [
        make_example(
            nlp, doc, gold_sentences=gold_sentences, speakers=bool(speakers), raw_text=raw_text
        )
        for doc in gold
    ]
    docs = nlp.pipe(example.predicted for example in examples)
    progress = tqdm(docs, total=len(gold), desc="Evaluating", disable=None, leave=False)
    scores = score_examples([Example(doc, reference) for doc, reference in zip(progress, gold)])
    return {
        key: score
        for key, score in scores.items()
        if not (gold_sentences and key.startswith("boundary"))
    }


def score_examples(examples: Sequence[Example]) -> dict[str, float]:
    def is_predicted(*attributes: str) -> bool:
        return any(eg.predicted.has_annotation(name) for eg in examples for name in attributes)

    scores = score_tags(examples) if is_predicted("TAG", "POS") else {}
    if is_predicted("SENT_START"):
        scores |= score_parses(examples)
    if not is_predicted("DEP"):
        scores |= {"dep_uas": None, "dep_las": None}
    return {key: score for key, score in scores.items() if score is not None}


def finds_sentences(nlp: Language) -> bool:
    metas = map(nlp.get_pipe_meta, nlp.pipe_names)
    return any("doc.sents" in meta.assigns and meta.factory != "swap_parser" for meta in metas)
