"""Set up the pipeline that one of our configs describes."""

from importlib.resources import files
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.util import get_lang_class, load_config_from_str, load_model_from_config
from thinc.api import Config

from spacy_structpred.lang import language_of
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.factories import SETTINGS, component_class
from spacy_structpred.pipeline.sentences import finds_sentences
from spacy_structpred.pipeline.tokenizer import TreebankTokenizer
from spacy_structpred.storage import bundle
from spacy_structpred.training.edited_corpus import reads_edited_text
from spacy_structpred.training.tokenizer import LANGUAGE_TOKENIZER

LEMMATIZER = "perceptron_lemmatizer"

_CONFIGS = files("spacy_structpred.configs")


def recipe_names() -> list[str]:
    names = (file.name for file in _CONFIGS.iterdir())
    return sorted(name.removesuffix(".cfg") for name in names if name.endswith(".cfg"))


def read_recipe(recipe: str) -> Config:
    if recipe not in recipe_names():
        raise ValueError(f"Unknown component {recipe!r}. Choose from: {', '.join(recipe_names())}.")
    return load_config_from_str((_CONFIGS / f"{recipe}.cfg").read_text("utf-8"))


def make_pipeline(
    recipe: str,
    overrides: dict[str, Any],
    *,
    lang: str | None = None,
    start_from: str | None = None,
    syntax: str | None = None,
    lemmas: bool = False,
) -> Language:
    """Components that `start_from` has too begin with its weights and settings.

    The components of `syntax` take the place of all that come before the last, and stay frozen.
    With `lemmas`, a lemmatizer follows any tagger that is to be trained.
    """
    config = read_recipe(recipe)
    source = spacy.load(start_from) if start_from else None
    if source and start_from:
        config["nlp"]["lang"] = source.lang
        _prepare_source(source, recipe, lang, is_bundled=bool(bundle.bundle_named(start_from)))
    parser = _use_syntax(config, syntax) if syntax else None
    if lemmas:
        _add_lemmatizer(config)
    config["nlp"]["lang"] = known_language(lang or config["nlp"]["lang"])
    inherited = _inherit_settings(config, source) if source else {}
    earlier = next((p for p in (parser, source) if p and p.lang == config["nlp"]["lang"]), None)
    _choose_tokenizer(config, earlier, is_frozen=parser is not None)
    for key, value in overrides.items():
        _override(config, key, value)
    nlp = load_model_from_config(config, auto_fill=True)
    if earlier and not any(key.startswith("nlp.tokenizer") for key in overrides):
        copy_tokenizer(earlier, nlp)
    else:
        language_of(nlp).extend_tokenizer(nlp)
    for name, component in inherited.items():
        cast(PerceptronPipe, nlp.get_pipe(name)).start_from(component)
    return nlp


def known_language(lang: str) -> str:
    try:
        get_lang_class(lang)
    except ImportError:
        raise ValueError(f"spaCy has no language {lang!r}. Use xx for any that it lacks.") from None
    return lang


def _prepare_source(source: Language, recipe: str, lang: str | None, is_bundled: bool) -> None:
    """Give the pipeline to continue from the components, and the names, that the recipe has."""
    if lang not in (None, source.lang) and LEMMATIZER in source.pipe_names:
        source.remove_pipe(LEMMATIZER)  # Data without lemmas would never correct it.
    if recipe in bundle.EXTRAS and recipe not in source.component_names:
        named = (name for name in source.pipe_names if source.get_pipe_meta(name).factory == recipe)
        if name := next(named, None):
            source.rename_pipe(name, recipe)
        elif is_bundled:
            source.add_pipe(recipe)


def _choose_tokenizer(config: Config, earlier: Language | None, is_frozen: bool) -> None:
    """Components must get the words that they learned from, so an `earlier` tokenizer is kept.

    It learns on if the recipe's would, unless it is the user's own or its parser `is_frozen`.
    """
    learns = config["nlp"]["tokenizer"].get("learns") and not is_frozen
    if earlier and not (learns and _has_usual_rules(earlier)):
        config["nlp"]["tokenizer"] = dict(earlier.config["nlp"]["tokenizer"])
        if isinstance(earlier.tokenizer, TreebankTokenizer):
            config["initialize"]["tokenizer"] = {"frozen": True}
    elif not learns:
        del config["nlp"]["tokenizer"]  # The language's own is filled in, with all its settings.


def _has_usual_rules(nlp: Language) -> bool:
    name = nlp.config["nlp"]["tokenizer"]["@tokenizers"]
    return name in (LANGUAGE_TOKENIZER, nlp.default_config["nlp"]["tokenizer"]["@tokenizers"])


def copy_tokenizer(earlier: Language, nlp: Language) -> None:
    old: Any = earlier.tokenizer
    new: Any = nlp.tokenizer
    if isinstance(new, TreebankTokenizer) and not isinstance(old, TreebankTokenizer):
        new = new.by_rules
    if hasattr(old, "to_bytes"):
        new.from_bytes(old.to_bytes(exclude=["vocab"]), exclude=["vocab"])


def _add_lemmatizer(config: Config) -> None:
    """It has no say in which epoch is the best."""
    names, components = config["nlp"]["pipeline"], config["components"]
    taggers = [name for name in names if components[name].get("factory") == "perceptron_tagger"]
    if taggers and LEMMATIZER not in names:
        names.insert(names.index(taggers[-1]) + 1, LEMMATIZER)
        components[LEMMATIZER] = {"factory": LEMMATIZER}
        config["training"]["score_weights"]["lemma_acc"] = 0.0


def _use_syntax(config: Config, model: str) -> Language:
    last = config["nlp"]["pipeline"][-1]
    factory = config["components"][last]["factory"]
    component = component_class(factory)
    if not component.follows_syntax:
        able = ", ".join(name for name in SETTINGS if component_class(name).follows_syntax)
        raise ValueError(f"--syntax is for training one of these: {able}.")
    # Coreference would learn from the entities of the bundled recogniser.
    source = spacy.load(model, exclude=[bundle.NER] if bundle.bundle_named(model) else [])
    names = [
        name
        for name, pipe in source.pipeline
        if source.get_pipe_meta(name).factory not in (factory, *component.rivals)
        if not isinstance(pipe, PerceptronPipe) or pipe.serves_others
    ]
    if not any("token.dep" in source.get_pipe_meta(name).assigns for name in names):
        raise ValueError(f"{model} has no parser, so it cannot serve as --syntax.")
    config["nlp"].update(lang=source.lang, pipeline=[*names, last])
    config["components"] = {name: {"source": model} for name in names} | {
        last: config["components"][last]
    }
    config["training"]["frozen_components"] = names
    own_weights = Language.get_factory_meta(factory).default_score_weights
    config["training"]["score_weights"] = dict(own_weights or {})
    if source.vocab.vectors.size:
        config["initialize"]["vectors"] = model
    train, lacks_sentences = config["corpora"]["train"], not finds_sentences(source)
    if component.upstream_layers:
        train["annotated_by" if reads_edited_text(train) else "jackknifed"] = names
    if component.needs_sentences and lacks_sentences:
        if reads_edited_text(train):
            raise ValueError(f"{model} finds no sentences, so it cannot parse a transcript.")
        for corpus in config["corpora"].values():
            corpus["gold_sentences"] = True
    return source


def _inherit_settings(config: Config, source: Language) -> dict[str, PerceptronPipe]:
    inherited = {
        name: component
        for name, component in source.pipeline
        if isinstance(component, PerceptronPipe) and "factory" in config["components"].get(name, ())
    }
    if not inherited:
        wanted = ", ".join(config["nlp"]["pipeline"])
        raise ValueError(f"The pipeline to continue from has none of these components: {wanted}.")
    for name in inherited:
        config["components"][name] = dict(source.get_pipe_config(name))
    return inherited


def _override(config: Config, dotted_key: str, value: Any) -> None:
    *sections, key = dotted_key.split(".")
    section = config
    for name in sections:
        if not isinstance(section.get(name), dict):
            choices = ", ".join(key for key in section if isinstance(section[key], dict))
            raise ValueError(
                f"--{dotted_key}: there is no section {name!r}. Choose from: {choices}."
            )
        section = section[name]
    section[key] = value
