"""Group the names of a whole document by the person that they stand for.

Full names come first. Then each surname with a title joins one of them, and then each bare word.
Two people who are merged cannot be told apart again, so a form in doubt stays by itself.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from spacy_structpred.tasks.coref.knowledge import Referent, Title
from spacy_structpred.tasks.coref.name_forms import NameForm

_MALE, _FEMALE, _PERSON = int(Referent.MALE), int(Referent.FEMALE), int(Referent.PERSON)
_GROUP = int(Referent.GROUP)
_OPEN_TITLE, _MAIDEN_TITLE = int(Title.OPEN_TITLE), int(Title.MAIDEN_TITLE)
_TITLES_OF_THE_ELDEST = (_MAIDEN_TITLE, int(Title.PLAIN_TITLE))

# One of several people with a name gets it if they are named this many times as often as the next.
_DOMINANCE = 3
# With this many uses, a form is a habit of the text and no accident.
_REPEATED, _HABITUAL = 3, 10
_SHARE_IN_FULL = 0.05
# Pronouns decide an open gender if one has this many votes more than the other. They overrule a
# first name only if they are many, and have this share.
_DECIDING_LEAD, _OVERRULING_SHARE = 3, 0.8
_MOST_NAMESAKES = 8  # With one first and last name. It keeps the time linear.


@dataclass(slots=True, eq=False)
class _Character:
    forms: list[NameForm] = field(default_factory=list)  # The first is a fullest one.
    title: int = 0
    referents: int = _PERSON

    def add(self, form: NameForm, referents: int) -> None:
        self.forms.append(form)
        self.title = max(self.title, form.title)
        self.referents &= referents

    def fits(self, form: NameForm, referents: int) -> bool:
        has_other_title = min(self.title, form.title) > _OPEN_TITLE and self.title != form.title
        return bool(self.referents & referents) and not has_other_title

    def uses_of(self, word: int) -> int:
        return sum(form.count for form in self.forms if word in form.words)

    def first_place(self) -> int:
        return min(form.number for form in self.forms)


def identify(
    forms: Sequence[NameForm], formal_names: Mapping[int, list[int]]
) -> list[tuple[int, int, int, int] | None]:
    """The rows that NameForms.assign takes."""
    rows: list[tuple[int, int, int, int] | None] = [
        (0, _GROUP, 0, 0) if form.count >= _HABITUAL and _is_something_else(form) else None
        for form in forms
    ]
    for number, character in enumerate(_Grouping(forms, formal_names).characters, start=1):
        count = sum(form.count for form in character.forms)
        row = number, _referents_of(character, count), character.forms[0].leaning, count
        for form in character.forms:
            rows[form.number] = row
    return rows


class _Grouping:
    def __init__(self, forms: Sequence[NameForm], formal_names: Mapping[int, list[int]]) -> None:
        self.characters: list[_Character] = []
        self._formal_names = formal_names
        self._by_full_name: dict[tuple[int, int], list[_Character]] = defaultdict(list)
        self._by_word: dict[int, dict[_Character, None]] = defaultdict(dict)
        full, titled, bare = [], [], []
        for form in forms:
            if len(form.words) > 1:
                full.append(form)
            else:
                (titled if form.title else bare).append(form)
        self._bare = {form.words[0]: form for form in bare}
        self._maiden_names = {form.words[0] for form in titled if form.title == _MAIDEN_TITLE}
        for form in sorted(filter(_is_person, full), key=self._is_nickname):
            self._add_full(form)
        for form in sorted(titled, key=lambda form: (form.title != _MAIDEN_TITLE, -form.count)):
            self._add_titled(form)
        for form in sorted(bare, key=self._is_nickname):
            self._add_bare(form)

    def _is_nickname(self, form: NameForm) -> bool:
        return form.words[0] in self._formal_names

    def _join(self, character: _Character | None, form: NameForm, referents: int) -> _Character:
        if character is None:
            self.characters.append(character := _Character())
        character.add(form, referents)
        self._by_word[form.words[-1]][character] = None
        if form.as_name & referents or not form.as_name:  # Mrs. John Hale is not called John.
            self._by_word[form.words[0]][character] = None
        return character

    def _add_full(self, form: NameForm) -> None:
        first, *middle, last = form.words
        referents = _by_title(form) or _by_first_name(form)
        namesakes = (
            character
            for name in (first, *self._formal_names.get(first, ()))
            for character in self._by_full_name[name, last][:_MOST_NAMESAKES]
            if character.fits(form, referents)
            and not (middle and any(f.words[1:-1] not in ((), (*middle,)) for f in character.forms))
        )
        found = next(namesakes, None)
        character = self._join(found, form, referents)
        if not found:
            self._by_full_name[first, last].append(character)

    def _add_titled(self, form: NameForm) -> None:
        (word,) = form.words
        bearers = [
            character
            for name in (word, *self._formal_names.get(word, ()))
            for character in self._by_word[name]
            if character.fits(form, form.titled) and not self._is_relative(character, form)
        ]
        bearers = [c for c in bearers if c.title == form.title != _MAIDEN_TITLE] or bearers
        chosen = _dominant(bearers, [self._prominence(character) for character in bearers])
        if not chosen and form.count < _HABITUAL:
            chosen = _latest_before(form, bearers)
        self._join(chosen, form, form.titled)

    def _is_relative(self, character: _Character, form: NameForm) -> bool:
        """Whether the text takes care to tell somebody with this surname from `form`."""
        fullest = character.forms[0]
        if len(fullest.words) == 1 or fullest.words[-1] != form.words[0]:
            return False
        first_name = self._bare.get(fullest.words[0])
        if form.title in _TITLES_OF_THE_ELDEST and _is_younger(character, form, first_name):
            return True
        if form.title in (_OPEN_TITLE, _MAIDEN_TITLE):
            return False
        # A narrator who calls the children by their first names means the parents by the titles.
        by_first_name = first_name.n_narrated if first_name else 0
        if form.titled == _FEMALE:
            has_daughter = form.words[0] in self._maiden_names or by_first_name >= _HABITUAL
            return has_daughter and character.title != form.title
        fewer, more = sorted([by_first_name, form.n_narrated])
        return fewer >= max(_HABITUAL, more / _HABITUAL)

    def _prominence(self, character: _Character) -> int:
        first_name = self._bare.get(character.forms[0].words[0])
        return sum(form.count for form in character.forms) + (first_name.count if first_name else 0)

    def _add_bare(self, form: NameForm) -> None:
        (word,) = form.words
        if _is_something_else(form):
            return
        bearers = [c for c in self._by_word[word] if _may_go_bare(c, form)]
        # Hale is Mr. Hale, and never his sister.
        bearers = [c for c in bearers if not _is_lady(c, word)] or bearers
        if not bearers:
            bearers = self._bearers_of_nickname(form)
        if bearers:
            chosen = _dominant(bearers, [character.uses_of(word) for character in bearers])
            self._join(chosen or _latest_before(form, bearers) or bearers[0], form, _PERSON)
        elif _is_person(form):
            self._join(None, form, _PERSON if form.may_be_surname else _by_first_name(form))

    def _bearers_of_nickname(self, form: NameForm) -> list[_Character]:
        """Two names that the narrator uses both are those of two people."""
        return [
            character
            for name in self._formal_names.get(form.words[0], ())
            if not (_is_narrated(form) and name in self._bare and _is_narrated(self._bare[name]))
            for character in self._by_word[name]
            if any(other.words[0] == name and not other.title for other in character.forms)
        ]


def _is_younger(character: _Character, eldest: NameForm, first_name: NameForm | None) -> bool:
    """A text that keeps saying Mr. John Hale has another Mr. Hale, unless that is only how it
    introduces him.
    """
    in_full = sum(form.count for form in character.forms if form.title == eldest.title)
    is_kept_up = (
        min(in_full, eldest.count) >= _REPEATED and in_full >= _SHARE_IN_FULL * eldest.count
    )
    has_other_forms = first_name is not None or len(character.forms) > 1
    return is_kept_up and (has_other_forms or eldest.number < character.first_place())


def _is_person(form: NameForm) -> bool:
    if form.told:
        return bool(form.told & _PERSON)
    if form.title or _has_pronouns(form):
        return True
    if _never_acts(form):
        return False
    return form.n_as_person + bool(form.as_name) > form.n_as_other and (
        bool(form.as_name) or 2 * form.n_as_person > form.count
    )


def _is_something_else(form: NameForm) -> bool:
    """Such as Washington, in a text that also has George Washington."""
    return (2 * form.n_as_other > form.count or _never_acts(form)) and not _is_person(form)


def _never_acts(form: NameForm) -> bool:
    """The context model takes many a country house for a person."""
    return form.n_narrated >= _HABITUAL * max(1, form.n_as_subject) and not form.as_name


def _has_pronouns(form: NameForm) -> bool:
    return form.n_he + form.n_she >= max(_REPEATED, form.count / _HABITUAL)


def _is_narrated(form: NameForm) -> bool:
    return _DOMINANCE * form.n_narrated > form.count


def _by_title(form: NameForm) -> int:
    return form.titled if form.titled != _PERSON else 0


def _by_first_name(form: NameForm) -> int:
    return form.told & _PERSON or form.as_name or _PERSON


def _is_lady(character: _Character, surname: int) -> bool:
    is_titled = character.referents == _FEMALE and character.title > _OPEN_TITLE
    return is_titled and character.forms[0].words[-1] == surname


def _may_go_bare(character: _Character, form: NameForm) -> bool:
    """Lady Ann is not the Ann of her novel, nor is Mrs. Hale ever just Hale."""
    fullest, (word,) = character.forms[0], form.words
    if not all(other.title for other in character.forms):
        return True
    is_first_name = len(fullest.words) > 1 or character.referents == _FEMALE
    if fullest.words[0] == word and form.as_name and is_first_name:
        return character.uses_of(word) < max(2 * _HABITUAL, _DOMINANCE * form.count)
    return len(fullest.words) > 1 or not _is_lady(character, word)


def _dominant(characters: list[_Character], counts: list[int]) -> _Character | None:
    if len(characters) < 2:
        return characters[0] if characters else None
    second, best = sorted(counts)[-2:]
    return characters[counts.index(best)] if best >= _DOMINANCE * second else None


def _latest_before(form: NameForm, characters: list[_Character]) -> _Character | None:
    """A short form is first used soon after the name that it is short for."""
    earlier = (character for character in characters if character.first_place() < form.number)
    return max(earlier, key=_Character.first_place, default=None)


def _referents_of(character: _Character, count: int) -> int:
    forms = character.forms
    if any(form.told or _by_title(form) for form in forms):
        return character.referents
    n_he, n_she = sum(form.n_he for form in forms), sum(form.n_she for form in forms)
    if character.referents == _PERSON:
        is_decided = abs(n_he - n_she) >= _DECIDING_LEAD
    else:
        is_decided = max(n_he, n_she) >= max(_HABITUAL, _OVERRULING_SHARE * (n_he + n_she))
    if is_decided:
        return _MALE if n_he > n_she else _FEMALE
    if any(form.title or _has_pronouns(form) for form in forms):
        return character.referents
    # Tulsa and Brightway may be a town and a firm, whatever one witness says.
    is_typed = 2 * sum(form.n_as_person for form in forms) > count
    is_plain = any(map(_looks_like_person, forms))
    return character.referents if is_typed and is_plain else character.referents | _GROUP


def _looks_like_person(form: NameForm) -> bool:
    """Nora Stone does, and Harlow Foods does not."""
    if form.ends_in_thing:
        return form.as_name in (_MALE, _FEMALE)
    return bool(form.as_name) or len(form.words) > 1
