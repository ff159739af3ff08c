import json
from pathlib import Path
from typing import Any

import click

from spacy_structpred.cli import options


@click.command(context_settings=options.WITH_OVERRIDES)
@click.argument("model")
@click.argument("gold", type=options.INPUT_PATH)
@options.overrides_argument
@click.option("--gold-sentences", is_flag=True, help="Give the pipeline the sentence boundaries.")
@click.option("--raw-text", is_flag=True, help="Tokenize the text, instead of taking GOLD's words.")
@click.option("--speakers/--no-speakers", default=None, help="Give the pipeline the speaker turns.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores from 0 to 1.")
@click.option("-o", "--output", type=options.OUTPUT_PATH, help="Also write the JSON to this file.")
@options.encoding_option
def evaluate(
    model: str,
    gold: Path,
    overrides: dict[str, Any],
    gold_sentences: bool,
    raw_text: bool,
    speakers: bool | None,
    as_json: bool,
    output: Path | None,
    encoding: str | None,
) -> None:
    """Score the pipeline MODEL on the annotated file GOLD.

    A pipeline that cannot find sentences is always given them.
    """
    import spacy

    from spacy_structpred.atomic import write_bytes
    from spacy_structpred.formats import read_corpus
    from spacy_structpred.training import evaluation
    from spacy_structpred.training.score_names import SCORE_NAMES

    nlp = spacy.load(model, config=overrides)
    scores = evaluation.evaluate(
        nlp,
        read_corpus(gold, nlp, encoding=encoding),
        gold_sentences=gold_sentences or None,
        speakers=speakers,
        raw_text=raw_text,
    )
    if not scores:
        raise ValueError(f"{gold} has no annotation of the kinds that {model} predicts.")
    if output:
        write_bytes(output, f"{json.dumps(scores, indent=2)}\n".encode())
    if as_json:
        click.echo(json.dumps(scores, indent=2))
    else:
        for key, name in SCORE_NAMES.items():
            if key in scores:
                click.echo(f"{name:<20}{100 * scores[key]:6.2f}")
