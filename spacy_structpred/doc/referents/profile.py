"""What the mentions of a cluster say about it: its name, its kind and its gender."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import Extent
from spacy_structpred.doc.offset_rows import NAMES, TRAITS, Rows
from spacy_structpred.doc.referents.best_name import best_name
from spacy_structpred.doc.referents.mention_reader import MentionReader
from spacy_structpred.doc.referents.noted_names import NotedNames
from spacy_structpred.doc.referents.phrases import Phrase
from spacy_structpred.lang import Lang
from spacy_structpred.lang.words import plain

_KINDS_OF_ENTITIES = {
    **dict.fromkeys(("PERSON", "PER"), "person"),
    **dict.fromkeys(("GPE", "LOC", "FAC", "GPE_LOC"), "place"),
    **dict.fromkeys(("PRODUCT", "WORK_OF_ART", "EVENT", "LAW", "DATE", "TIME"), "thing"),
    "ORG": "organization",
    "NORP": "people",
}
# With more descriptions than this for each name, the names are taken for wrong links.
_DESCRIPTIONS_PER_NAME = 20
_OFFSETS = itemgetter(0, 1)

Senses = Mapping[str, int]  # How many pronouns have each. It gives 0 for any other.


class Profile(NamedTuple):
    phrase: Phrase | None  # What stands for the cluster, if anything can.
    phrases: list[Phrase]  # Of all its mentions that have one, in text order.
    names: list[Phrase]
    senses: Senses
    inner_pronouns: set[int]  # The tokens that lie in a longer mention of their own cluster.
    # Those that the model found, or else those that the mentions show.
    kind: str
    gender: str


class Profiler:
    """Make one for each question, or for several between which nothing can edit the Doc."""

    def __init__(self, doc: Doc) -> None:
        self.reader = MentionReader(doc)
        self.doc, self.lang = doc, self.reader.lang
        self._names, self._traits = NAMES.get(doc), TRAITS.get(doc)
        self.knows_characters = bool(self._names)

    def noted_names(self, first_mention: Extent) -> NotedNames | None:
        note = self._note(self._names, first_mention)
        return NotedNames.of_note(note) if note else None

    def profile(self, mentions: Sequence[Extent]) -> Profile:
        """`mentions` are in text order, each before those that are nested in it."""
        phrases, senses, inner_pronouns = self.reader.read(mentions)
        usable = self._without_genitives(phrases)
        names = [phrase for phrase in usable if phrase.is_name]
        if noted := self.noted_names(mentions[0]):
            best = _noted_phrase(noted.name, names or usable, self.lang)
        else:
            best = self._best_phrase(usable, names, _gender(senses))
        kind, gender = self._note(self._traits, mentions[0]) or ("", "")
        kind = kind or self._evident_kind(best, names, senses)
        if not gender and kind in ("person", ""):
            gender = _gender_of_title(best, self.lang) or _gender(senses)
        return Profile(best, sorted(phrases), names, senses, inner_pronouns, kind, gender)

    def main_mention(self, mentions: Sequence[Extent]) -> Extent:
        """The first name, or else the first noun phrase, or else the first mention."""
        return min(mentions, key=lambda each: (-self.reader.quality(*each), each[0], -each[1]))

    def _note(self, rows: Rows, mention: Extent) -> Sequence[Any]:
        if not rows:
            return ()
        span = Span(self.doc, *mention)
        offsets = span.start_char, span.end_char
        place = bisect_left(rows, offsets, key=_OFFSETS)
        return rows[place][2:] if place < len(rows) and _OFFSETS(rows[place]) == offsets else ()

    def _without_genitives(self, phrases: list[Phrase]) -> list[Phrase]:
        """Unless there is nothing else."""
        if len(phrases) < 2:
            return phrases
        return [phrase for phrase in phrases if not self.reader.is_genitive(phrase)] or phrases

    def _best_phrase(self, usable: list[Phrase], names: list[Phrase], gender: str) -> Phrase | None:
        if len(usable) < 2:
            return usable[0] if usable else None
        descriptions = [phrase for phrase in usable if not phrase.is_name]
        if gender:
            names = [n for n in names if _gender_of_title(n, self.lang) in (gender, "")] or names
        if names and len(descriptions) <= _DESCRIPTIONS_PER_NAME * len(names):
            return best_name(names, self.lang)
        return self._best_description(descriptions)

    def _best_description(self, descriptions: list[Phrase]) -> Phrase:
        """Unquantified, then with the commonest noun, then the same whoever speaks, then early."""
        nouns = {phrase: self.reader.noun_of(phrase) for phrase in descriptions}
        counts = dict.fromkeys(nouns.values(), 0)
        for noun in nouns.values():
            counts[noun] += 1
        most, merits = max(counts.values()), {}
        for phrase, noun in nouns.items():
            is_definite = not self.lang.is_quantified(phrase.span(self.doc))
            merits[phrase] = is_definite, counts[noun], not self.reader.has_participant(phrase)
            if merits[phrase] == (True, most, True):
                return phrase
        return max(merits, key=merits.__getitem__)

    def _evident_kind(self, best: Phrase | None, names: list[Phrase], senses: Senses) -> str:
        n_personal = senses["male"] + senses["female"] + senses["speaker"] + senses["hearer"]
        n_others = senses["neuter"] + senses["plural"] + senses["speakers"]
        if n_personal > n_others or _title_of(best, self.lang):
            return "person"
        types = [self.doc[name.end - 1].ent_type_ for name in names]
        if kinds := [_KINDS_OF_ENTITIES[each] for each in types if each in _KINDS_OF_ENTITIES]:
            kind = commonest_first(kinds)[0]
            return "people" if kind == "person" and self._is_plural(best) else kind
        if senses["speakers"]:
            return "organization" if names and not self._is_plural(best) else "people"
        # With a name, "it" may be a company or a town as well.
        return "thing" if senses["neuter"] and not names else ""

    def _is_plural(self, phrase: Phrase | None) -> bool:
        return phrase is not None and self.lang.is_plural(phrase.span(self.doc))


def commonest_first(texts: list[str]) -> list[str]:
    """Each once, and equals in their order."""
    different = list(dict.fromkeys(texts))
    if 1 < len(different) < len(texts):  # A Counter costs more than the rest of a small profile.
        different.sort(key=Counter(texts).__getitem__, reverse=True)
    return different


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


def _gender(senses: Senses) -> str:
    if senses["male"] == senses["female"]:
        return ""
    return "male" if senses["male"] > senses["female"] else "female"
