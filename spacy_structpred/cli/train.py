from pathlib import Path
from typing import Any

import click

from spacy_structpred.cli import options
from spacy_structpred.formats.reading import corpus_files
from spacy_structpred.storage.errors import naming
from spacy_structpred.training import recipes, run
from spacy_structpred.training.edited_corpus import edited_files, reads_edited_text

# Flags that name an entry of a config's [paths]. A config that lacks the entry refuses these.
_FOR_SOME_CONFIGS = {
    "partial": "--partial",
    "knowledge": "--knowledge",
    "word_vectors": "--vectors",
}
# Weights that are trained on keep what these gave them.
_FOR_NEW_MODELS = ("knowledge", "word_vectors", "context", "gender_table")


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
@click.option(
    "--vectors",
    "word_vectors",
    metavar="MODEL",
    help="Learn word classes from this pipeline's vectors.",
)
@click.option(
    "--context", metavar="FILE", help="A context model from `pretrain`, or spacy_structpred."
)
@options.read_options("encoding", "text_column", "max_length")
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
    read_options: dict[str, Any],
    **paths: Path | str | None,
) -> None:
    """Train COMPONENT and all that it needs upstream, and keep the epoch that is best on DEV.

    COMPONENT is perceptron_tagger, swap_parser, doc_segparser, latent_coref, perceptron_lemmatizer,
    perceptron_ner, perceptron_punctuator, perceptron_disfluency or another config. The last two
    learn from plain edited text, and a tagger gets a lemmatizer if TRAIN has lemmas.
    OVERRIDES change the config, as in --components.doc_segparser.beam_width 16.
    """
    if start_from and any(paths[name] for name in _FOR_NEW_MODELS):
        raise click.UsageError(
            "--knowledge, --vectors, --context and --gender-table need a new model, not --from."
        )
    config = recipes.read_recipe(component)
    for name, flag in _FOR_SOME_CONFIGS.items():
        if paths[name] and name not in config["paths"]:
            raise click.UsageError(f"{component} has no use for {flag}.")
    is_edited = reads_edited_text(config["corpora"]["train"])
    if is_edited:
        del read_options["max_length"]  # Such text has no limit.
    paths |= {"train": train_path, "dev": dev_path}
    settings: dict[str, Any] = {f"paths.{name}": path and str(path) for name, path in paths.items()}
    for corpus in config["corpora"]:
        settings |= {f"corpora.{corpus}.{name}": value for name, value in read_options.items()}
    settings["system.seed"] = seed
    if epochs:
        settings["training.max_epochs"] = epochs
    for path in dict.fromkeys([train_path, dev_path]):
        options.name_unread_files(path, edited_files(path) if is_edited else corpus_files(path))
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
        optional = list({recipes.LEMMATIZER} - set(config["nlp"]["pipeline"]))
        run.train(nlp, output, sources, optional)
    click.echo(f"Saved the best pipeline to {output}")
