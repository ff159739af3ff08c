"""Group the names of a whole document by the person that they stand for.

Full names come first. Then each surname with a title joins one of them, and then each bare word.
Two people who are merged cannot be told apart again, so a form in doubt stays by itself.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_structpred.tasks.coref.characters.name_forms import NameForm
from spacy_structpred.tasks.coref.facts import Title
from spacy_structpred.tasks.coref.mentions.description import Referent

_MALE, _FEMALE, _PERSON = int(Referent.MALE), int(Referent.FEMALE), int(Referent.PERSON)
_GROUP = int(Referent.GROUP)
_OPEN_TITLE, _MAIDEN_TITLE = int(Title.OPEN_TITLE), int(Title.MAIDEN_TITLE)
_TITLES_OF_THE_ELDEST = (_MAIDEN_TITLE, int(Title.PLAIN_TITLE))

# One of several people with a name gets it if they are named this many times as often as the next.
DOMINANCE = 3
# With this many uses, a form is a habit of the text and no accident.
REPEATED, HABITUAL = 3, 10
# Of the uses of one name, what those of another must reach to be a second person's.
_SHARE_IN_FULL, _SHARE_WITH_TITLE, _SHARE_BARE = 0.05, 0.1, 0.2
# Pronouns decide an open gender if one has this many votes more than the other. They overrule a
# first name only if they are many, and have this share.
_DECIDING_LEAD, _OVERRULING_SHARE = 3, 0.8
MOST_NAMESAKES = 8  # With one first and last name. It keeps the time linear.

Identity = tuple[int, int, int, int]  # A row of what NameForms.assign takes.


@dataclass(slots=True, eq=False)
class Character:
    forms: list[NameForm] = field(default_factory=list)  # The first is a fullest one.
    title: int = 0
    referents: int = _PERSON
    given: int = 0  # Referents that no count of pronouns changes, such as those from a cast.
    is_listed: bool = False
    is_described: bool = False  # It has a description for a name.

    @property
    def count(self) -> int:
        return sum(form.count for form in self.forms)

    def add(self, form: NameForm, referents: int) -> None:
        self.forms.append(form)
        self.title = max(self.title, form.title)
        self.referents &= referents

    def take_names_of(self, other: "Character") -> None:
        self.referents &= other.referents
        self.forms, other.forms = self.forms + other.forms, []

    def fits(self, form: NameForm, referents: int) -> bool:
        has_other_title = min(self.title, form.title) > _OPEN_TITLE and self.title != form.title
        return bool(self.referents & referents) and not has_other_title

    def uses_of(self, word: int) -> int:
        return sum(form.count for form in self.forms if word in form.words)

    def first_place(self) -> int:
        return min(form.number for form in self.forms)


def identify(
    forms: Sequence[NameForm], formal_names: Mapping[int, list[int]]
) -> list[Identity | None]:
    if not forms:  # As in most short texts
        return []
    return identities(forms, Grouping(formal_names).group(forms))


def identities(forms: Sequence[NameForm], characters: Sequence[Character]) -> list[Identity | None]:
    rows: list[Identity | None] = [
        (0, _GROUP, 0, 0) if form.count >= HABITUAL and is_place_or_firm(form) else None
        for form in forms
    ]
    for number, character in enumerate(characters, start=1):
        if character.forms:
            row = number, referents_of(character), character.forms[0].leaning, character.count
            for form in character.forms:
                rows[form.number] = row
    return rows


def with_namesakes(clusters: np.ndarray, characters: np.ndarray) -> np.ndarray:
    """Put each name without a cluster in that of a name of its character, or else in a new one."""
    of_character = clusters.max(initial=0) + 1 + np.arange(characters.max(initial=0) + 1)
    is_marked = clusters >= 0
    of_character[characters[is_marked]] = clusters[is_marked]
    completed = np.where(is_marked | (characters == 0), clusters, of_character[characters])
    return completed.astype(np.int32)


class Grouping:
    def __init__(self, formal_names: Mapping[int, list[int]]) -> None:
        self.characters: list[Character] = []
        self._formal_names = formal_names
        self._by_full_name: dict[tuple[int, int], list[Character]] = defaultdict(list)
        self._by_word: dict[int, dict[Character, None]] = defaultdict(dict)
        self._bare: dict[int, NameForm] = {}
        self._maiden_names: set[int] = set()

    def group(self, forms: Sequence[NameForm]) -> list[Character]:
        full = [form for form in forms if len(form.words) > 1]
        titled = [form for form in forms if len(form.words) == 1 and form.title]
        bare = [form for form in forms if len(form.words) == 1 and not form.title]
        self._bare |= {form.words[0]: form for form in bare}
        self._maiden_names |= {form.words[0] for form in titled if form.title == _MAIDEN_TITLE}
        for form in sorted(filter(is_person, full), key=self._is_nickname):
            self._add_full(form)
        for form in sorted(titled, key=lambda form: (form.title != _MAIDEN_TITLE, -form.count)):
            self._add_titled(form)
        for form in sorted(bare, key=self._is_nickname):
            self._add_bare(form)
        return self.characters

    def _is_nickname(self, form: NameForm) -> bool:
        return form.words[0] in self._formal_names

    def _join(self, character: Character | None, form: NameForm, referents: int) -> Character:
        if character is None:
            self.characters.append(character := Character())
        character.add(form, referents)
        self._by_word[form.words[-1]][character] = None
        if form.as_name & referents or not form.as_name:  # Mrs. John Hale is not called John.
            self._by_word[form.words[0]][character] = None
        return character

    def _add_full(self, form: NameForm) -> None:
        first, *middle, last = form.words
        referents = by_title(form) or _by_first_name(form)
        if referents == _PERSON:  # Or Mrs. Newton Hale would make her husband a woman.
            voters = [form, *filter(None, [self._bare.get(first)])]
            n_he, n_she = sum(f.n_he for f in voters), sum(f.n_she for f in voters)
            referents = by_pronouns(n_he, n_she, is_open=True) or _PERSON
        namesakes = (
            character
            for name in (first, *self._formal_names.get(first, ()))
            for character in self._by_full_name[name, last][:MOST_NAMESAKES]
            if character.fits(form, referents)
            and not (middle and any(f.words[1:-1] not in ((), (*middle,)) for f in character.forms))
        )
        found = next(namesakes, None)
        character = self._join(found, form, referents)
        if not found:
            self._by_full_name[first, last].append(character)

    def _titled_bearers(self, form: NameForm) -> list[Character]:
        (word,) = form.words
        bearers = [
            character
            for name in (word, *self._formal_names.get(word, ()))
            for character in self._by_word[name]
            if character.fits(form, form.titled) and not self._is_relative(character, form)
        ]
        return [c for c in bearers if c.title == form.title != _MAIDEN_TITLE] or bearers

    def _add_titled(self, form: NameForm) -> None:
        (word,), bearers = form.words, self._titled_bearers(form)
        chosen = dominant(bearers, [self._prominence(character, word) for character in bearers])
        if not chosen and form.count < HABITUAL:
            chosen = _latest_before(form, bearers)
        self._join(chosen, form, form.titled)

    def _is_relative(self, character: Character, form: NameForm) -> bool:
        """Whether the text takes care to tell somebody with this surname from `form`."""
        fullest = character.forms[0]
        if len(fullest.words) == 1 or fullest.words[-1] != form.words[0]:
            return False
        first_name = self._bare.get(fullest.words[0])
        if form.title in _TITLES_OF_THE_ELDEST and is_younger(character, form, first_name):
            return True
        if form.title in (_OPEN_TITLE, _MAIDEN_TITLE):
            return False
        if form.title and form.title == character.title and form.title not in _TITLES_OF_THE_ELDEST:
            return False
        # A narrator who calls the children by their first names means a parent by the surname.
        by_first_name = first_name.n_narrated if first_name else 0
        if form.titled == _FEMALE and form.words[0] in self._maiden_names:
            return True
        if form.title and _FEMALE in (form.titled, character.referents):
            return by_first_name >= HABITUAL
        fewer, more = sorted([by_first_name, form.n_narrated])
        return fewer >= max(HABITUAL, (_SHARE_WITH_TITLE if form.title else _SHARE_BARE) * more)

    def _prominence(self, character: Character, shared_word: int) -> int:
        count, first = character.count, character.forms[0].words[0]
        return count + (
            self._bare[first].count if first != shared_word and first in self._bare else 0
        )

    def _add_bare(self, form: NameForm) -> None:
        (word,) = form.words
        is_known = word in self._by_word or word in self._formal_names
        if is_known and not _is_something_else(form) and (bearers := self._bearers_of(form)):
            chosen = dominant(bearers, [character.uses_of(word) for character in bearers])
            self._join(chosen or _latest_before(form, bearers) or bearers[0], form, _PERSON)
        elif is_person(form):
            is_open = form.may_be_surname and not form.told
            self._join(None, form, _PERSON if is_open else _by_first_name(form))

    def _bearers_of(self, form: NameForm) -> list[Character]:
        (word,) = form.words
        gender = by_pronouns(form.n_he, form.n_she, is_open=False) or _PERSON
        bearers = [
            character
            for character in self._by_word[word]
            if character.referents & gender
            and _may_go_bare(character, form)
            and not self._is_relative(character, form)
        ]
        # Hale is Mr. Hale, and never his sister.
        bearers = [c for c in bearers if not _is_lady(c, word)] or bearers
        if form.count >= HABITUAL and all(c.uses_of(word) == 1 for c in bearers):
            return self._bearers_of_nickname(form) or bearers
        return bearers or self._bearers_of_nickname(form)

    def _bearers_of_nickname(self, form: NameForm) -> list[Character]:
        """Two names that the narrator uses both are those of two people."""
        return [
            character
            for name in self._formal_names.get(form.words[0], ())
            if not (_is_narrated(form) and name in self._bare and _is_narrated(self._bare[name]))
            for character in self._by_word[name]
            if any(other.words[0] == name and not other.title for other in character.forms)
        ]


def is_younger(character: Character, eldest: NameForm, first_name: NameForm | None) -> bool:
    """A text that keeps saying Mr. John Hale has another Mr. Hale, unless that is only how it
    introduces him.
    """
    in_full = sum(form.count for form in character.forms if form.title == eldest.title)
    is_kept_up = min(in_full, eldest.count) >= REPEATED and in_full >= _SHARE_IN_FULL * eldest.count
    has_other_forms = first_name is not None or len(character.forms) > 1
    return is_kept_up and (has_other_forms or eldest.number < character.first_place())


def is_person(form: NameForm) -> bool:
    if form.told:
        return bool(form.told & _PERSON)
    if form.title or has_pronouns(form):
        return True
    if _never_acts(form):
        return False
    return form.n_as_person + bool(form.as_name) > form.n_as_other and (
        bool(form.as_name) or 2 * form.n_as_person > form.count
    )


def _is_something_else(form: NameForm) -> bool:
    """Such as Washington, in a text that also has George Washington."""
    return (2 * form.n_as_other > form.count or _never_acts(form)) and not is_person(form)


def is_place_or_firm(form: NameForm) -> bool:
    return not form.told and _is_something_else(form)


def _never_acts(form: NameForm) -> bool:
    """The context model takes many a country house for a person."""
    return form.n_narrated >= HABITUAL * max(REPEATED if form.as_name else 1, form.n_as_subject)


def has_pronouns(form: NameForm) -> bool:
    return form.n_he + form.n_she >= max(REPEATED, form.count / HABITUAL)


def _is_narrated(form: NameForm) -> bool:
    return DOMINANCE * form.n_narrated > form.count


def by_title(form: NameForm) -> int:
    return form.titled if form.titled != _PERSON else 0


def _by_first_name(form: NameForm) -> int:
    return form.told & _PERSON or form.as_name or _PERSON


def by_pronouns(n_he: int, n_she: int, *, is_open: bool) -> int:
    """The gender that they vote for, or 0 if they are not clear enough."""
    if is_open:
        is_clear = abs(n_he - n_she) >= _DECIDING_LEAD
    else:
        is_clear = max(n_he, n_she) >= max(HABITUAL, _OVERRULING_SHARE * (n_he + n_she))
    return is_clear * (_MALE if n_he > n_she else _FEMALE)


def _is_lady(character: Character, surname: int) -> bool:
    is_titled = character.referents == _FEMALE and character.title > _OPEN_TITLE
    return is_titled and character.forms[0].words[-1] == surname


def _may_go_bare(character: Character, form: NameForm) -> bool:
    """Lady Ann is not the Ann of her novel, nor is Mrs. Hale ever just Hale."""
    fullest, (word,) = character.forms[0], form.words
    if not all(other.title for other in character.forms):
        return True
    is_first_name = len(fullest.words) > 1 or character.referents == _FEMALE
    if fullest.words[0] == word and form.as_name and is_first_name:
        return character.uses_of(word) < max(2 * HABITUAL, DOMINANCE * form.count)
    return len(fullest.words) > 1 or not _is_lady(character, word)


def dominant(characters: list[Character], counts: list[int]) -> Character | None:
    if len(characters) < 2:
        return characters[0] if characters else None
    second, best = sorted(counts)[-2:]
    return characters[counts.index(best)] if best >= DOMINANCE * second else None


def _latest_before(form: NameForm, characters: list[Character]) -> Character | None:
    """A short form is first used soon after the name that it is short for."""
    earlier = (character for character in characters if character.first_place() < form.number)
    return max(earlier, key=Character.first_place, default=None)


def referents_of(character: Character) -> int:
    forms, count = character.forms, character.count
    if character.given not in (0, _PERSON):
        return character.given
    if any(form.told or by_title(form) for form in forms):
        return character.referents
    n_he, n_she = sum(form.n_he for form in forms), sum(form.n_she for form in forms)
    if gender := by_pronouns(n_he, n_she, is_open=character.referents == _PERSON):
        return gender
    if character.given or any(form.title or has_pronouns(form) for form in forms):
        return character.referents
    # Tulsa and Lumex may be a town and a firm, whatever one witness says.
    is_typed = 2 * sum(form.n_as_person for form in forms) > count
    is_plain = _looks_like_person(forms[0])
    return character.referents if is_typed and is_plain else character.referents | _GROUP


def _looks_like_person(form: NameForm) -> bool:
    """Nora Stone does, and Aston Foods does not."""
    if form.ends_in_thing:
        return form.as_name in (_MALE, _FEMALE) and not form.ends_like_firm
    return bool(form.as_name) or len(form.words) > 1
