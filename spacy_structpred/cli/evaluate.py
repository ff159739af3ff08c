import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

import click
import spacy
from spacy.language import Language

from spacy_structpred.cli import options
from spacy_structpred.formats import read_corpus
from spacy_structpred.formats.reading import corpus_files, has_annotated_files
from spacy_structpred.pipeline.sentences import finds_disfluencies, finds_sentences, punctuates
from spacy_structpred.scoring.score_names import SCORE_NAMES
from spacy_structpred.scoring.significance import p_value
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import STANDARD_OUTPUT, prepare_outputs
from spacy_structpred.storage.pipeline_files import files_of_pipeline
from spacy_structpred.training import evaluation
from spacy_structpred.training.disfluent_corpus import marked_passages
from spacy_structpred.training.edited_corpus import edited_files, passages_of

_Scoring = Callable[[Language, list[Any]], dict[str, float]]


@click.command(context_settings=options.WITH_OVERRIDES)
@click.argument("model")
@click.argument("gold", type=options.INPUT_PATH)
@options.overrides_argument
@click.option("--gold-sentences", is_flag=True, help="Give the pipeline the sentence boundaries.")
@click.option("--raw-text", is_flag=True, help="Tokenize the text, instead of taking GOLD's words.")
@click.option("--speakers/--no-speakers", default=None, help="Give the pipeline the speaker turns.")
@click.option("--compare", "other", metavar="OTHER", help="Test the difference to this pipeline.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores from 0 to 1.")
@click.option("-o", "--output", type=options.OUTPUT_PATH, help="Also write the JSON to this file.")
@options.read_options("encoding", "text_column", "max_length")
def evaluate(
    model: str,
    gold: Path,
    overrides: dict[str, Any],
    other: str | None,
    as_json: bool,
    output: Path | None,
    read_options: dict[str, Any],
    **given: Any,
) -> None:
    """Score the pipeline MODEL on the annotated file GOLD.

    A pipeline that cannot find sentences is always given them. For a punctuator or a disfluency
    detector, GOLD may be plain text.
    """
    model_files = [file for name in (model, other) if name for file in files_of_pipeline(name)]
    is_annotated = has_annotated_files(gold)
    gold_files = corpus_files(gold) if is_annotated else edited_files(gold)
    options.name_unread_files(gold, gold_files)
    prepare_outputs([output, None] if output else [None], [*gold_files, *model_files])
    with naming(model):
        nlp = spacy.load(model, config=overrides)
    docs: list[Any]
    score: _Scoring
    if finds_disfluencies(nlp) and not (is_annotated and finds_sentences(nlp)):
        docs = list(marked_passages(gold, nlp, **read_options))
        score = evaluation.evaluate_disfluency
    elif punctuates(nlp) and not is_annotated:
        docs = [text for file in gold_files for text in passages_of(file, nlp, **read_options)]
        score = evaluation.evaluate_punctuation
    else:
        docs = read_corpus(gold, nlp, **read_options)
        given["gold_sentences"] = given["gold_sentences"] or None  # None leaves it to the pipeline.
        score = cast(_Scoring, partial(evaluation.evaluate, **given))
    with naming(gold):
        scores = score(nlp, docs)
    if not scores:
        raise ValueError(f"{gold} has no annotation of the kinds that {model} predicts.")
    result: dict[str, Any] = scores
    rows = {key: f"{100 * value:6.2f}" for key, value in scores.items()}
    if other:
        with naming(other):
            result = _compare(scores, nlp, spacy.load(other), docs, score)
        rows = {key: _comparison_row(**row) for key, row in result.items()}

    if output:
        write_bytes(output, f"{json.dumps(result, indent=2)}\n".encode())
    table = "\n".join(f"{name:<20}{rows[key]}" for key, name in SCORE_NAMES.items() if key in rows)
    with naming(STANDARD_OUTPUT):
        click.echo(json.dumps(result, indent=2) if as_json else table)


def _compare(
    scores: dict[str, float], nlp: Language, other: Language, docs: list[Any], score: _Scoring
) -> dict[str, dict[str, Any]]:
    other_scores = score(other, docs)
    by_document = [[score(each, [doc]) for doc in docs] for each in (nlp, other)]
    return {
        key: {
            "model": value,
            "other": other_scores[key],
            "p": p_value(by_document[0], by_document[1], key),
        }
        for key, value in scores.items()
        if key in other_scores
    }


def _comparison_row(model: float, other: float, p: float | None) -> str:
    verdict = "too few documents differ" if p is None else f"p = {p:.3g}"
    return f"{100 * model:6.2f} against {100 * other:6.2f}  {verdict}"
