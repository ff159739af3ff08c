from pathlib import Path
from typing import Any

import click

from spacy_structpred.cli import options
from spacy_structpred.files.limits import MAX_LENGTH
from spacy_structpred.formats.reading import corpus_files
from spacy_structpred.storage.bundle import PUNCTUATOR
from spacy_structpred.storage.errors import naming
from spacy_structpred.training import recipes, run
from spacy_structpred.training.edited_corpus import edited_files


@click.command(context_settings=options.WITH_OVERRIDES)
@click.argument("component")
@click.argument("train_path", metavar="TRAIN", type=options.INPUT_PATH)
@click.argument("dev_path", metavar="DEV", type=options.INPUT_PATH)
@options.overrides_argument
@click.option("-o", "--output", type=options.OUTPUT_PATH, required=True, help="Folder to save to.")
@click.option("--lang", help="spaCy's language code; xx if it has none.  [default: en]")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
@click.option("--epochs", type=click.IntRange(1), help="Passes over the training data.")
@click.option("--from", "start_from", metavar="MODEL", help="Continue from this pipeline.")
@click.option("--syntax", metavar="MODEL", help="Add COMPONENT to this pipeline, which parses.")
@click.option("--no-lemmas", is_flag=True, help="Add no lemmatizer, even if TRAIN has lemmas.")
@click.option("--gender-table", type=options.INPUT_PATH, help="For latent_coref: words to know.")
@click.option(
    "--partial", type=options.INPUT_PATH, help="For latent_coref: more data, partly annotated."
)
@click.option("--knowledge", type=options.INPUT_PATH, help="For latent_coref: a knowledge file.")
@click.option("--cache", type=options.OUTPUT_PATH, help="Folder to keep the jackknife's folds in.")
@click.option("--diagnostics", type=options.OUTPUT_PATH, help="File for a line of JSON an epoch.")
@click.option("--vectors", metavar="MODEL", help="Learn word classes from this pipeline's vectors.")
@click.option(
    "--context", metavar="FILE", help="A context model from `pretrain`, or spacy_structpred."
)
@options.encoding_option
@options.text_column_option
@options.max_length_option
def train(
    component: str,
    train_path: Path,
    dev_path: Path,
    overrides: dict[str, Any],
    output: Path,
    lang: str | None,
    seed: int,
    epochs: int | None,
    start_from: str | None,
    syntax: str | None,
    no_lemmas: bool,
    gender_table: Path | None,
    partial: Path | None,
    knowledge: Path | None,
    cache: Path | None,
    diagnostics: Path | None,
    vectors: str | None,
    context: str | None,
    encoding: str | None,
    text_column: str | None,
    max_length: int,
) -> None:
    """Train COMPONENT and all that it needs upstream, and keep the epoch that is best on DEV.

    COMPONENT is perceptron_tagger, swap_parser, doc_segparser, latent_coref, perceptron_lemmatizer,
    perceptron_ner, perceptron_punctuator or another config. A punctuator learns from plain edited
    text, and a tagger gets a lemmatizer if TRAIN has lemmas.
    OVERRIDES change the config, as in --components.doc_segparser.beam_width 16.
    """
    if start_from and (vectors or context or gender_table or knowledge):
        raise click.UsageError(
            "--knowledge, --vectors, --context and --gender-table need a new model, not --from."
        )
    if (partial or knowledge) and component != "latent_coref":
        raise click.UsageError("--partial and --knowledge are for training latent_coref.")
    if vectors and component == PUNCTUATOR:
        raise click.UsageError("A punctuator has no use for --vectors. Try --context.")
    settings: dict[str, Any] = {
        "paths.train": str(train_path),
        "paths.dev": str(dev_path),
        "corpora.train.encoding": encoding,
        "corpora.dev.encoding": encoding,
        "paths.cache": cache and str(cache),
        "paths.gender_table": gender_table and str(gender_table),
        "paths.partial": partial and str(partial),
        "paths.knowledge": knowledge and str(knowledge),
        "paths.diagnostics": diagnostics and str(diagnostics),
        "paths.word_vectors": vectors,
        "paths.context": context,
        "system.seed": seed,
    }
    for corpus in ("corpora.train", "corpora.dev"):
        if text_column:
            settings[f"{corpus}.text_column"] = text_column
        if max_length != MAX_LENGTH and component != PUNCTUATOR:  # It has no limit.
            settings[f"{corpus}.max_length"] = max_length
    if epochs:
        settings["training.max_epochs"] = epochs
    files_of = edited_files if component == PUNCTUATOR else corpus_files
    for path in dict.fromkeys([train_path, dev_path]):
        options.name_unread_files(path, files_of(path))
    with naming(train_path):
        nlp = recipes.make_pipeline(
            component,
            settings | overrides,
            lang=lang,
            start_from=start_from,
            syntax=syntax,
            lemmas=not no_lemmas,
        )
        sources = [name for name in (start_from, syntax) if name]
        optional = [] if component == recipes.LEMMATIZER else [recipes.LEMMATIZER]
        run.train(nlp, output, sources, optional)
    click.echo(f"Saved the best pipeline to {output}")
