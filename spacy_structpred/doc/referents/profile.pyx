# cython: boundscheck=True, wraparound=True
"""What the mentions of a cluster say about it: its name, its kind and its gender."""

cimport cython

from bisect import bisect_left
from collections import Counter
from operator import itemgetter

from spacy.tokens import Span

from spacy_structpred.doc.offset_rows import NAMES, TRAITS
from spacy_structpred.doc.referents.best_name import best_name
from spacy_structpred.doc.referents.mention_reader import MentionReader
from spacy_structpred.doc.referents.noted_names import NotedNames
from spacy_structpred.lang.words import plain

cdef dict KINDS_OF_ENTITIES = {
    **dict.fromkeys(("PERSON", "PER"), "person"),
    **dict.fromkeys(("GPE", "LOC", "FAC", "GPE_LOC"), "place"),
    **dict.fromkeys(("PRODUCT", "WORK_OF_ART", "EVENT", "LAW", "DATE", "TIME"), "thing"),
    "ORG": "organization",
    "NORP": "people",
}
# With more descriptions than this for each name, the names are taken for wrong links.
cdef int DESCRIPTIONS_PER_NAME = 20
cdef object OFFSETS = itemgetter(0, 1)


@cython.final
cdef class Profile:
    cdef readonly object phrase  # What stands for the cluster, if anything can.
    cdef readonly list phrases  # Of all its mentions that have one, in text order.
    cdef readonly list names  # Those of them that are names.
    cdef readonly dict senses  # How many of its pronouns have each.
    cdef readonly set inner_pronouns  # The tokens that lie in a longer mention of the cluster.
    # Those that the model found, or else those that the mentions show.
    cdef readonly object kind, gender


@cython.final
cdef class Profiler:
    """Make one for each question, or for several between which nothing can edit the Doc."""

    cdef readonly object doc, lang, reader
    cdef readonly bint knows_characters
    cdef object name_notes, trait_notes

    def __init__(self, doc):
        self.reader = MentionReader(doc)
        self.doc, self.lang = doc, self.reader.lang
        self.name_notes, self.trait_notes = NAMES.get(doc), TRAITS.get(doc)
        self.knows_characters = self.name_notes

    cpdef noted_names(self, first_mention):
        note = self.note(self.name_notes, first_mention)
        return NotedNames.of_note(note) if note else None

    def profile(self, mentions):
        """`mentions` are in text order, each before those that are nested in it."""
        cdef Profile profile = Profile.__new__(Profile)
        cdef list usable
        profile.phrases, usable, profile.senses, profile.inner_pronouns = self.reader.read(mentions)
        usable = usable or profile.phrases
        profile.names = [phrase for phrase in usable if phrase.is_name]
        if noted := self.noted_names(mentions[0]):
            profile.phrase = noted_phrase(noted.name, profile.names or usable, self.lang)
        else:
            profile.phrase = self.best_phrase(usable, profile.names, gender_of(profile.senses))
        profile.phrases.sort()
        kind, gender = self.note(self.trait_notes, mentions[0]) or ("", "")
        kind = kind or self.evident_kind(profile)
        if not gender and kind in ("person", ""):
            gender = gender_of_title(profile.phrase, self.lang) or gender_of(profile.senses)
        profile.kind, profile.gender = kind, gender
        return profile

    cdef note(self, rows, mention):
        if not rows:
            return ()
        span = Span(self.doc, mention[0], mention[1])
        offsets = span.start_char, span.end_char
        place = bisect_left(rows, offsets, key=OFFSETS)
        return rows[place][2:] if place < len(rows) and OFFSETS(rows[place]) == offsets else ()

    cdef best_phrase(self, list usable, list names, gender):
        if len(usable) < 2:
            return usable[0] if usable else None
        descriptions = [phrase for phrase in usable if not phrase.is_name]
        if gender:
            names = [n for n in names if gender_of_title(n, self.lang) in (gender, "")] or names
        if names and len(descriptions) <= DESCRIPTIONS_PER_NAME * len(names):
            return best_name(names, self.lang)
        return self.best_description(descriptions)

    cdef best_description(self, list descriptions):
        """Unquantified, then with the commonest noun, then the same whoever speaks, then early."""
        cdef dict nouns = {phrase: self.reader.noun_of(phrase) for phrase in descriptions}
        cdef dict counts = {}, merits = {}
        for noun in nouns.values():
            counts[noun] = counts.get(noun, 0) + 1
        unbeatable = True, max(counts.values()), True
        for phrase, noun in nouns.items():
            is_definite = not self.lang.is_quantified(Span(self.doc, phrase.start, phrase.end))
            merits[phrase] = is_definite, counts[noun], not self.reader.has_participant(phrase)
            if merits[phrase] == unbeatable:
                return phrase
        return max(merits, key=merits.get)

    cdef evident_kind(self, Profile profile):
        senses, names, best = profile.senses, profile.names, profile.phrase
        n_personal = senses["male"] + senses["female"] + senses["speaker"] + senses["hearer"]
        n_others = senses["neuter"] + senses["plural"] + senses["speakers"]
        if n_personal > n_others or title_of(best, self.lang):
            return "person"
        types = [self.doc[name.end - 1].ent_type_ for name in names]
        if kinds := [KINDS_OF_ENTITIES[each] for each in types if each in KINDS_OF_ENTITIES]:
            kind = commonest_first(kinds)[0]
            return "people" if kind == "person" and self.is_plural(best) else kind
        if senses["speakers"]:
            return "organization" if names and not self.is_plural(best) else "people"
        # With a name, "it" may be a company or a town as well.
        return "thing" if senses["neuter"] and not names else ""

    cdef bint is_plural(self, phrase):
        return phrase is not None and self.lang.is_plural(phrase.span(self.doc))


cpdef list commonest_first(list texts):
    """Each once, and equals in their order."""
    cdef list different = list(dict.fromkeys(texts))
    if 1 < len(different) < len(texts):  # A Counter costs more than the rest of a small profile.
        different.sort(key=Counter(texts).get, reverse=True)
    return different


cdef noted_phrase(str name, list phrases, lang):
    """The name, in the place of the phrase that is most like it. That tells its grammar."""
    if not (name and phrases):
        return None
    first, space, rest = name.partition(" ")
    text = first.lower() + space + rest if rest and plain(first) in lang.definite_articles else name
    cdef set words = set(text.split())
    cdef dict first_uses = {}
    for phrase in phrases:
        first_uses.setdefault(phrase.text, phrase)
    distances = {other: len(words.symmetric_difference(other.split())) for other in first_uses}
    return first_uses[min(distances, key=distances.get)]._replace(text=text, is_name=True)


cdef title_of(phrase, lang):
    cdef list words = phrase.text.split() if phrase and phrase.is_name else []
    title = plain(words[0]) if len(words) > 1 and lang.conjunction not in words else ""
    return title if title in lang.titles else ""


cdef gender_of_title(phrase, lang):
    return lang.titles.get(title_of(phrase, lang), "")


cdef gender_of(dict senses):
    if senses["male"] == senses["female"]:
        return ""
    return "male" if senses["male"] > senses["female"] else "female"
