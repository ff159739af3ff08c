"""What the mentions of a cluster say about it: its name, its kind and its gender."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.offset_rows import TRAITS
from spacy_structpred.doc.referents.best_name import best_name
from spacy_structpred.doc.referents.noted_names import NotedNames
from spacy_structpred.doc.referents.phrases import Phrase, is_pronoun, phrase_of
from spacy_structpred.lang import Lang, language_of
from spacy_structpred.lang.words import plain

PARTICIPANTS = ("speaker", "speakers", "hearer")

_KINDS_OF_ENTITIES = {
    **dict.fromkeys(("PERSON", "PER"), "person"),
    **dict.fromkeys(("GPE", "LOC", "FAC", "GPE_LOC"), "place"),
    **dict.fromkeys(("PRODUCT", "WORK_OF_ART", "EVENT", "LAW", "DATE", "TIME"), "thing"),
    "ORG": "organization",
    "NORP": "people",
}
# With more descriptions than this for each name, the names are taken for wrong links.
_DESCRIPTIONS_PER_NAME = 20


@dataclass(frozen=True)
class Profile:
    phrase: Phrase | None  # What stands for the cluster, if anything can.
    phrases: list[Phrase]  # Of all its mentions that have one, in text order.
    names: list[str]  # The most frequent first.
    senses: Counter[str]  # Of its pronouns.
    inner_pronouns: set[int]  # The tokens that lie in a longer mention of their own cluster.
    first_mention: tuple[int, int]  # In characters.
    evident_kind: str
    evident_gender: str
    noted: NotedNames | None

    def traits(self, doc: Doc) -> tuple[str, str]:
        """The kind and the gender that the model found, or else those that the mentions show."""
        kind, gender = TRAITS.find(doc, *self.first_mention) or ("", "")
        kind = kind or self.evident_kind
        return kind, gender or (self.evident_gender if kind in ("person", "") else "")


def profile_of(mentions: Sequence[Span]) -> Profile:
    """`mentions` are in text order, each before those that are nested in it."""
    doc, lang = mentions[0].doc, language_of(mentions[0])
    senses: Counter[str] = Counter()
    phrases, inner_pronouns, covered = [], set(), 0
    for mention in mentions:
        if is_pronoun(mention):
            senses[lang.sense_of(mention[0])] += 1
            if mention.start < covered:
                inner_pronouns.add(mention.start)
        elif phrase := phrase_of(mention):
            phrases.append(phrase)
        covered = max(covered, mention.end)
    usable = [phrase for phrase in phrases if not _is_genitive(phrase, doc)] or phrases
    names = [phrase for phrase in usable if phrase.is_name]
    gender = _gender(senses)
    fitting = [n for n in names if not gender or _gender_of_title(n, lang) in (gender, "")]
    best = _best_phrase(doc, fitting or names, [phrase for phrase in usable if not phrase.is_name])
    if noted := NotedNames.of(mentions[0]):
        best = _noted_phrase(noted.name, names or usable, lang)
    return Profile(
        best,
        sorted(phrases),
        [text for text, _ in Counter(name.text for name in names).most_common()],
        senses,
        inner_pronouns,
        (mentions[0].start_char, mentions[0].end_char),
        "person" if _title_of(best, lang) else _kind(doc, best, names, senses),
        _gender_of_title(best, lang) or gender,
        noted,
    )


def sense_of(pronoun: Token) -> str:
    return language_of(pronoun).sense_of(pronoun)


def has_participant(phrase: Span) -> bool:
    """Whether its meaning depends on who speaks, as that of "my wife" does."""
    return any(sense_of(token) in PARTICIPANTS and token.pos_ != "PROPN" for token in phrase)


def _is_genitive(phrase: Phrase, doc: Doc) -> bool:
    """A name of several words may carry the ending on its last."""
    span = phrase.span(doc)
    return "Case=Gen" in span.root.morph or (
        span[-1].dep_.startswith("flat") and "Case=Gen" in span[-1].morph
    )


def _best_phrase(doc: Doc, names: list[Phrase], descriptions: list[Phrase]) -> Phrase | None:
    lang = language_of(doc)
    if names and len(descriptions) <= _DESCRIPTIONS_PER_NAME * len(names):
        return best_name(names, lang)
    spans = {phrase: phrase.span(doc) for phrase in descriptions}
    nouns = Counter(span.root.lower_ for span in spans.values())

    def merit(phrase: Phrase) -> tuple[bool, int, bool]:
        span = spans[phrase]
        return not lang.is_quantified(span), nouns[span.root.lower_], not has_participant(span)

    return max(descriptions, key=merit, default=None)


def _noted_phrase(name: str, phrases: list[Phrase], lang: Lang) -> Phrase | None:
    """The name, in the place of the phrase that is most like it. That tells its grammar."""
    if not (name and phrases):
        return None
    first, space, rest = name.partition(" ")
    text = first.lower() + space + rest if rest and plain(first) in lang.definite_articles else name
    words = set(text.split())
    phrase = min(phrases, key=lambda other: len(words.symmetric_difference(other.text.split())))
    return phrase._replace(text=text, is_name=True)


def _title_of(phrase: Phrase | None, lang: Lang) -> str:
    words = phrase.text.split() if phrase and phrase.is_name else []
    title = plain(words[0]) if len(words) > 1 and lang.conjunction not in words else ""
    return title if title in lang.titles else ""


def _gender_of_title(phrase: Phrase | None, lang: Lang) -> str:
    return lang.titles.get(_title_of(phrase, lang), "")


def _kind(doc: Doc, best: Phrase | None, names: list[Phrase], senses: Counter[str]) -> str:
    n_personal = senses["male"] + senses["female"] + senses["speaker"] + senses["hearer"]
    if n_personal > senses["neuter"] + senses["plural"] + senses["speakers"]:
        return "person"
    types = Counter(_KINDS_OF_ENTITIES.get(doc[name.end - 1].ent_type_) for name in names)
    del types[None]
    is_plural = best is not None and language_of(doc).is_plural(best.span(doc))
    for kind, _ in types.most_common(1):
        return "people" if kind == "person" and is_plural else str(kind)
    if senses["speakers"]:
        return "organization" if names and not is_plural else "people"
    # With a name, "it" may be a company or a town as well.
    return "thing" if senses["neuter"] and not names else ""


def _gender(senses: Counter[str]) -> str:
    if senses["male"] == senses["female"]:
        return ""
    return "male" if senses["male"] > senses["female"] else "female"
