"""The grouping of names as it is today: `Grouping`, with a user's cast before it, descriptions
after it, and the company that names keep as a second witness on who is whose relative.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from spacy_structpred.tasks.coref.characters.cast import CastRow
from spacy_structpred.tasks.coref.characters.company import Company
from spacy_structpred.tasks.coref.characters.grouping import (
    HABITUAL,
    MOST_NAMESAKES,
    REPEATED,
    Character,
    Grouping,
    by_pronouns,
    by_title,
    dominant,
    has_pronouns,
    is_person,
    is_younger,
)
from spacy_structpred.tasks.coref.characters.name_forms import NameForm
from spacy_structpred.tasks.coref.characters.narrator_names import is_called_as_narrator
from spacy_structpred.tasks.coref.facts import Title
from spacy_structpred.tasks.coref.mentions.description import Referent

_PERSON, _FEMALE, _THING = int(Referent.PERSON), int(Referent.FEMALE), int(Referent.THING)
_OPEN_TITLE = int(Title.OPEN_TITLE)
# A description is a name from this many uses. If its noun is no person's, it must speak as often.
_FEWEST_DESCRIPTIONS = 6
# Of a name's uses: typed as a place, as a subject, and wrongly parsed as a speaker.
_SHARE_AS_PLACE, _SHARE_ACTING, _STRAY_SHARE = 1 / 6, 0.05, 0.02
_SHARE_WITH_NAME = 0.02  # A Doctor Watts who is named in passing is not the Doctor of the book.


class BookGrouping(Grouping):
    """The first characters are those of the cast's rows, whether or not the text names them."""

    def __init__(self, formal_names: Mapping[int, list[int]], rows: Sequence[CastRow]) -> None:
        super().__init__(formal_names)
        self.characters += [Character(given=row.referents, is_listed=True) for row in rows]

    def group(self, forms: Sequence[NameForm]) -> list[Character]:
        for form in sorted((form for form in forms if form.row), key=lambda f: -len(f.words)):
            self._add_listed(form)
        unlisted = [form for form in forms if not form.row]
        surnames = {form.words[-1] for form in forms if form.title or is_place(form)}
        super().group([form for form in unlisted if _may_be_name(form, surnames)])
        self._join_married_names()
        if descriptions := list(filter(is_description, unlisted)):
            self._add_descriptions(descriptions)
        return self.characters

    def _add_listed(self, form: NameForm) -> None:
        character = self.characters[form.row - 1]
        is_phrase = form.is_plain_phrase or is_description(form)
        if not character.forms:
            if is_phrase and character.given in (0, _PERSON) and form.as_noun & _PERSON:
                character.given = _referents_of_description(form) & (character.given or ~0)
            character.referents = character.given or _PERSON
        # The user's word holds, even against a title.
        told = by_title(form) or (form.as_name if len(form.words) > 1 else 0)
        referents = character.referents & told or character.referents
        if is_phrase or not referents & _PERSON:
            character.add(form, referents)
            return
        self._join(character, form, referents)
        if len(form.words) > 1:
            self._by_full_name[form.words[0], form.words[-1]].append(character)
        elif not form.title:
            self._bare.setdefault(form.words[0], form)
        elif form.title == Title.MAIDEN_TITLE:
            self._maiden_names.add(form.words[0])

    def _is_relative(self, character: Character, form: NameForm) -> bool:
        fullest = character.forms[0]
        if len(fullest.words) == 1 or fullest.words[-1] != form.words[0]:
            return False
        first_name = self._bare.get(fullest.words[0])
        is_relative = super()._is_relative(character, form)
        if form.count < REPEATED or not (is_relative or form.title):
            return is_relative
        own = [*character.forms]
        # Mrs. John Hale is not called John.
        if first_name and (first_name.as_name or _PERSON) & character.referents:
            own += [first_name] if not fullest.title or first_name.as_name else []
        if is_called_as_narrator([form]) and sum(other.n_narrated for other in own) >= HABITUAL:
            return True
        company = Company.of([form], own)
        if not is_relative:
            return company.shows_two
        if form.title and is_younger(character, form, first_name) and not company.n_together:
            return company.alternates  # Nothing else shows a Mr. Hale beside Mr. John Hale.
        return not company.shows_one

    def _titled_bearers(self, form: NameForm) -> list[Character]:
        """In a family whom the narrator calls by first names, a surname is not just anybody's."""
        bearers = list(dict.fromkeys(super()._titled_bearers(form)))
        # Miss Ann is Miss Ann Hale rather than Ann Orr.
        namesakes = (c for c in bearers if c.forms[0].words[0] == form.words[0])
        bearers = [character for character in namesakes if character.title == form.title] or bearers
        if form.count < HABITUAL or len(bearers) > MOST_NAMESAKES:
            return bearers
        family = [
            character
            for character in self._by_word[form.words[0]]
            if character.fits(form, form.titled) and self._is_known_by_first_name(character, form)
        ]
        if form.title != _OPEN_TITLE:
            strangers = [c for c in bearers if len(family) > 1 and self._is_elsewhere(c, form)]
            return [character for character in bearers if character not in strangers]
        if len(family) > 1:  # Squire Hale is their father.
            return []
        companies = {character: Company.of([form], character.forms) for character in bearers}
        same = sorted((c for c in bearers if companies[c].shows_one), key=lambda c: c.count)
        return same[-1:] or [c for c in bearers if not companies[c].shows_two]

    def _is_elsewhere(self, character: Character, surname: NameForm) -> bool:
        if not self._is_known_by_first_name(character, surname):
            return False
        return not Company.of([surname], [self._bare[character.forms[0].words[0]]]).shares_scenes

    def _is_known_by_first_name(self, character: Character, surname: NameForm) -> bool:
        first = character.forms[0].words[0]
        is_bare = first != surname.words[0] and first in self._bare
        return is_bare and self._bare[first].n_narrated >= HABITUAL

    def _bearers_of(self, form: NameForm) -> list[Character]:
        """A house does not become a person because the parser once read `Ann Oakfield`."""
        bearers, (word,) = super()._bearers_of(form), form.words
        if form.as_name == _FEMALE and form.n_she > REPEATED * form.n_he:
            bearers = [character for character in bearers if character.referents & _FEMALE]
        if form.count < HABITUAL or form.n_as_speaker or is_person(form):
            return bearers
        return [character for character in bearers if character.uses_of(word) != 1]

    def _bearers_of_nickname(self, form: NameForm) -> list[Character]:
        """Sir Edward is Ned to his friends, but not to the narrator."""
        bearers = super()._bearers_of_nickname(form)
        if bearers or REPEATED * form.n_narrated > form.count:
            return bearers
        return [
            character
            for name in self._formal_names.get(form.words[0], ())
            for character in islice(self._by_word[name], MOST_NAMESAKES)
            if any(f.words[0] == name and f.titled & form.as_name for f in character.forms)
            and Company.of([form], character.forms).allows_one
        ]

    def _join_married_names(self) -> None:
        """Two women with one first name who share scenes, and never a sentence, are one."""
        for word, first_name in self._bare.items():
            if first_name.n_narrated < HABITUAL:
                continue
            women = [
                character
                for character in islice(self._by_word[word], MOST_NAMESAKES)
                if character.referents == _FEMALE and character.count >= HABITUAL
                if character.forms[0].words[0] == word and len(character.forms[0].words) > 1
            ]
            main = next((woman for woman in women if first_name in woman.forms), None)
            for other in (woman for woman in women if woman is not main and not woman.is_listed):
                if main and Company.of(other.forms, main.forms).shows_one:
                    main.take_names_of(other)

    def _add_descriptions(self, forms: list[NameForm]) -> None:
        """The Major may be Major Hale, and the Hare the March Hare."""
        bearers: dict[int, dict[Character, list[NameForm]]] = defaultdict(lambda: defaultdict(list))
        for character in self.characters:
            for form in character.forms:
                if is_description(form):
                    bearers[form.words[-1]][character].append(form)
                elif form.title:
                    bearers[form.title_word][character].append(form)
                    bearers[form.title][character].append(form)  # Dr. Hale is the Doctor too.
        nouns = {form.words[-1] for form in forms if _acts_as_person(form)}
        for form in sorted(forms, key=lambda form: -form.count):
            noun = form.words[-1]
            if not (noun in nouns or bearers.get(noun) or form.as_title):
                continue
            title = form.as_title if form.as_title > _OPEN_TITLE and len(form.words) == 1 else 0
            chosen = _bearer_of(form, bearers[noun]) or _bearer_of(form, bearers[title])
            if chosen and (form.count >= REPEATED or chosen.is_described):
                chosen.add(form, chosen.referents)
            elif _acts_as_person(form):
                chosen = Character([form], given=_referents_of_description(form), is_described=True)
                chosen.referents = chosen.given
                self.characters.append(chosen)
                bearers[noun][chosen].append(form)


def is_description(form: NameForm) -> bool:
    """Such as `the Professor`, but not `the Countess Orloff`."""
    return not form.title and 2 * form.n_with_article > form.count


def is_bare_title(form: NameForm) -> bool:
    """`Sir` is whoever is spoken to. `Father` may be a name."""
    return len(form.words) == 1 and not form.title and form.as_title > _OPEN_TITLE


def is_place(form: NameForm) -> bool:
    """The context model takes a house for a person more often than not, but seldom the reverse."""
    is_speaker = form.n_as_speaker > _STRAY_SHARE * form.count
    if form.count < HABITUAL or form.title or is_speaker or has_pronouns(form):
        return False
    if form.n_narrated >= REPEATED * HABITUAL and form.n_as_subject <= _SHARE_ACTING * form.count:
        return not is_description(form) and form.n_as_place > 0
    return form.n_as_place >= max(form.n_as_subject, _SHARE_AS_PLACE * form.count)


def is_family(form: NameForm) -> bool:
    return 2 * min(form.n_as_plural, form.n_with_article + form.n_as_plural // 2) > form.count


def _may_be_name(form: NameForm, surnames: set[int]) -> bool:
    if form.told:
        return True
    if is_place(form):
        return False
    if is_description(form):  # One use of `the Nora that I knew` is no habit.
        return form.count == form.n_as_person < REPEATED and not (form.as_noun or is_family(form))
    if form.title:
        return not (is_family(form) and form.n_with_article)
    if len(form.words) == 1:
        return not is_bare_title(form) or form.n_as_speaker >= REPEATED
    is_named_after_somebody = form.ends_in_thing and form.words[0] in surnames
    return not is_named_after_somebody or bool(form.n_as_speaker) or has_pronouns(form)


def _acts_as_person(form: NameForm) -> bool:
    if form.count < _FEWEST_DESCRIPTIONS or is_family(form) or 2 * form.n_as_other > form.count:
        return False
    if form.as_noun & _PERSON or 2 * form.n_as_person > form.count:
        return form.n_as_speaker + form.n_he + form.n_she >= REPEATED
    return form.n_as_speaker >= _FEWEST_DESCRIPTIONS


def _referents_of_description(form: NameForm) -> int:
    """The Rabbit may be `it`."""
    person = form.as_noun & _PERSON or _PERSON
    if person == _PERSON:
        person = by_pronouns(form.n_he, form.n_she, is_open=True) or _PERSON
    return person | (form.as_noun & _THING if not form.as_title else 0)


def _bearer_of(form: NameForm, bearers: Mapping[Character, list[NameForm]]) -> Character | None:
    """`bearers` has the forms in which each bears the description's noun."""
    gender = form.as_noun & _PERSON or _PERSON
    fitting = [character for character in bearers if character.referents & gender]
    chosen = dominant(fitting, [_count(bearers[character]) for character in fitting])
    if not chosen or _count(bearers[chosen]) < _SHARE_WITH_NAME * form.count:
        return None
    # The Red Queen is not the White Queen.
    if len(form.words) > 1 and any(len(other.words) > 1 for other in chosen.forms):
        return None
    company = Company.of([form], bearers[chosen])
    is_other = chosen.is_described and company.shows_two
    return chosen if company.shares_scenes and not is_other else None


def _count(forms: Iterable[NameForm]) -> int:
    return sum(form.count for form in forms)
