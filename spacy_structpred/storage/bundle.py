"""Find the weights that a language's components have until they are trained.

They are a saved pipeline: `models/de` in this package, or else an installed `de_structpred`.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path

from spacy.util import load_config, load_meta

from spacy_structpred.storage.model_file import MODEL_FILE_NAME
from spacy_structpred.storage.pipeline_files import digest_of_file

NAME = "spacy_structpred"
# A layer of annotation is named for the bundled component that makes it.
TAGS, TREES = LAYERS = "perceptron_tagger", "doc_segparser"
# The factories that a flag of the command adds to a pipeline that lacks them.
EXTRAS = "perceptron_disfluency", "perceptron_punctuator", "perceptron_ner"
DETECTOR, PUNCTUATOR, RECOGNIZER = EXTRAS
# The recogniser's name in a pipeline, which is what programs written for spaCy look for.
NER = "ner"
# That of the punctuator which a distilled pipeline keeps disabled until it is added.
SPARE_PUNCTUATOR = "punctuator"
# By language, the bundles that are packages of their own in this repository.
PACKAGES = {"de": "de_structpred"}
MODELS = Path(__file__).parent.parent / "models"
_SUFFIX = "_structpred"


@dataclass(frozen=True)
class Bundle:
    name: str  # For `spacy.load`.
    lang: str
    folder: Path

    def serves(self, factory: str) -> bool:
        return self.model_path(factory).exists()

    def model_path(self, factory: str) -> Path:
        """A component that the pipeline does not list may have a folder of its factory's name."""
        return self.folder / self._names.get(factory, factory) / MODEL_FILE_NAME

    @property
    def has_syntax(self) -> bool:
        """Whether its components can tag and parse for themselves."""
        return all(map(self.serves, LAYERS))

    @cached_property
    def edition(self) -> str:
        """It tells the language of the weights, and whose tags and trees they work on."""
        return f"{self.lang}:" + "".join(digest_of_file(self.model_path(each)) for each in LAYERS)

    @cached_property
    def _names(self) -> dict[str, str]:
        """Of the first component that each factory makes."""
        if not (path := self.folder / "config.cfg").exists():
            return {}  # A saved pipeline must load also where the weights have been removed.
        config = load_config(path)
        names = reversed(config["nlp"]["pipeline"])
        return {config["components"][name]["factory"]: name for name in names}


# What the package's own name loads. Its files name their edition, without a language.
DEFAULT = Bundle(NAME, "en", MODELS / "en")


def bundle_for(lang: str) -> Bundle | None:
    return DEFAULT if lang == DEFAULT.lang else _in_package(lang) or _installed(lang)


def bundle_with(lang: str, factory: str) -> Bundle | None:
    """The language's, if that has weights for this factory."""
    bundle = bundle_for(lang)
    return bundle if bundle and bundle.serves(factory) else None


def bundle_named(name: str) -> Bundle | None:
    """None for the name of any other pipeline."""
    if name == NAME:
        return DEFAULT
    return _installed(name.removesuffix(_SUFFIX)) if name.endswith(_SUFFIX) else None


def language_of_edition(edition: str) -> str:
    return edition.rpartition(":")[0] or DEFAULT.lang


@cache
def _in_package(lang: str) -> Bundle | None:
    folder = MODELS / lang
    return Bundle(str(folder), lang, folder) if folder in MODELS.glob("*") else None


@cache
def _installed(lang: str) -> Bundle | None:
    """`spacy package` declares the entry point, and lays the files out in this way."""
    for entry in entry_points(group="spacy_models", name=lang + _SUFFIX):
        package = Path(entry.load().__file__).parent
        version = load_meta(package / "meta.json")["version"]
        return Bundle(entry.name, lang, package / f"{entry.name}-{version}")
    return None
