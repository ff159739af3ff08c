"""Which of our components takes the place, and the name, of each of a teacher's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc

from spacy_structpred.storage.bundle import PUNCTUATOR, RECOGNIZER, SPARE_PUNCTUATOR, TAGS, TREES
from spacy_structpred.training.finishing import PARSER_SETTINGS
from spacy_structpred.training.recipes import LEMMATIZER

RULER = "attribute_ruler"
_SPLITTERS = "senter", "sentencizer"


@dataclass(frozen=True)
class Role:
    """The roles of one factory have the same weights."""

    name: str
    factory: str
    settings: dict[str, Any] = field(default_factory=dict)
    is_enabled: bool = True


def roles_of(teacher: Language, sample: Sequence[Doc]) -> list[Role]:
    """By what the teacher gave these Docs, because a component need not declare what it sets."""

    def has(*attributes: str) -> bool:
        return any(doc.has_annotation(name) for doc in sample for name in attributes)

    roles = list(_taggers(teacher)) if has("TAG", "POS", "MORPH") else []
    if has("LEMMA"):
        roles.append(Role(_names(teacher, "lemmatizer", "token.lemma")[0], LEMMATIZER))
    if any(doc.ents for doc in sample):
        roles.append(Role(_names(teacher, "ner", "doc.ents")[0], RECOGNIZER))
    if not (roles or has("SENT_START")):
        raise ValueError(
            "The teacher gives this text no tags, lemmas, sentences, trees or entities, so there "
            "is nothing to learn from it."
        )
    roles += _parsers(teacher, has("DEP"))
    roles += (Role(n, RULER) for n in teacher.pipe_names if _factory(teacher, n) == RULER)
    places = {name: place for place, name in enumerate(teacher.component_names)}
    roles.sort(key=lambda role: (role.factory != TAGS, places.get(role.name, len(places))))
    return _with_own_names([*roles, Role(SPARE_PUNCTUATOR, PUNCTUATOR, is_enabled=False)])


def left_out(teacher: Language, roles: Sequence[Role]) -> list[str]:
    """What the teacher has and the student lacks."""
    kept = {role.name for role in roles}
    components = [name for name in teacher.component_names if name not in kept]
    return components + ["word vectors"] * bool(teacher.vocab.vectors.size)


def _taggers(teacher: Language) -> Iterator[Role]:
    """One does all the work, and the others step in only if it is disabled."""
    first, *others = _names(teacher, "tagger", "token.tag", "token.pos", "token.morph")
    yield Role(first, TAGS)
    yield from (Role(name, TAGS, {"overwrite": False}) for name in others)


def _parsers(teacher: Language, has_trees: bool) -> Iterator[Role]:
    splitters = _names(teacher, "senter", "token.is_sent_start", "doc.sents")
    first = _names(teacher, "parser", "token.dep")[0] if has_trees else splitters[0]
    # The language's own rules for noun chunks are those of the teacher.
    settings = PARSER_SETTINGS | {"noun_chunks": False, "trivial_trees": not has_trees}
    yield Role(first, TREES, settings)
    others = [name for name in teacher.component_names if _factory(teacher, name) in _SPLITTERS]
    # Programs enable a `senter`, which all of spaCy's pipelines have but the transformers.
    for name in others or ["senter"]:
        if name != first:
            yield Role(name, TREES, settings, is_enabled=False)


def _names(teacher: Language, usual: str, *attributes: str) -> list[str]:
    """Of the components that set one of these, the trained ones first. Or else the `usual` name."""
    names = [n for n in teacher.pipe_names if {*attributes} & {*teacher.get_pipe_meta(n).assigns}]
    names.sort(key=lambda name: not isinstance(teacher.get_pipe(name), TrainablePipe))
    return names or [usual]


def _factory(teacher: Language, name: str) -> str:
    return teacher.get_pipe_meta(name).factory


def _with_own_names(roles: Sequence[Role]) -> list[Role]:
    """One component of the teacher's may do several jobs. The first of ours then gets its name."""
    named: dict[str, Role] = {}
    for role in roles:
        name = f"{role.name}_{role.factory}" if role.name in named else role.name
        named[name] = replace(role, name=name)
    return list(named.values())
