"""Find the name of a narrator: others call it out, and the narration has no use for it."""

from collections.abc import Sequence

from spacy_structpred.tasks.coref.characters.grouping import (
    HABITUAL,
    REPEATED,
    Character,
    referents_of,
)
from spacy_structpred.tasks.coref.characters.name_forms import NameForm
from spacy_structpred.tasks.coref.characters.narration import Narration
from spacy_structpred.tasks.coref.mentions.description import Referent

_PERSON = int(Referent.PERSON)
# Of the narration's mentions, those in the first person are 7 to 20% in a novel that I tells, and
# hardly 1% where only the author and a letter or two say it.
_SHARE_OF_I = 0.03
_MOST_NARRATED, _MOST_NARRATED_PET_NAME = 0.25, 0.05  # Of the uses of the name.
_FEWEST_ANSWERS = 0.15  # Of the calls, those beside a quote that is tagged as the narrator's.
_OWN_QUOTES_PER_ANSWER = 60


def is_told_by_i(narration: Narration) -> bool:
    return narration.n_own > _SHARE_OF_I * narration.n_mentions


def is_called_as_narrator(forms: Sequence[NameForm], fewest: float = REPEATED) -> bool:
    n_answers = _n_answers(forms)
    return (
        n_answers >= fewest
        and n_answers >= _FEWEST_ANSWERS * sum(form.n_called for form in forms)
        and n_answers >= 2 * sum(form.n_called_by_narrator for form in forms)
        and sum(f.n_narrated for f in forms) <= _MOST_NARRATED * sum(f.count for f in forms)
    )


def find_narrator(
    narration: Narration, characters: list[Character], listed: Character | None
) -> Character:
    """One of the characters, or a new one without a name. Its pet names are moved to it."""
    fewest = max(1, narration.n_own_quotes / _OWN_QUOTES_PER_ANSWER)
    called = [
        character
        for character in (characters if narration.n_own_quotes else ())
        if is_called_as_narrator(character.forms, fewest) and _has_a_name(character)
    ]
    called.sort(key=lambda character: -_n_answers(character.forms))
    narrator = listed or next(iter(called), None)
    if narrator is None:
        characters.append(narrator := Character())
    for other in called if narrator.forms else ():
        if other is not narrator and _is_pet_name(other, narrator):
            narrator.take_names_of(other)
    if narrator.given in (0, _PERSON):
        known = referents_of(narrator) & _PERSON if narrator.forms else _PERSON
        narrator.given = _gender_of_calls(narration) if known == _PERSON else known
    return narrator


def _n_answers(forms: Sequence[NameForm]) -> int:
    return sum(form.n_called_to_narrator for form in forms)


def _has_a_name(character: Character) -> bool:
    """`Mother` and `Coroner` are none."""
    if character.is_listed:
        return bool(character.referents & _PERSON)
    return any(
        form.title
        or len(form.words) > 1
        or not (form.as_title or form.as_noun & _PERSON)
        or (form.as_name and not form.as_title)
        for form in character.forms
    )


def _is_pet_name(other: Character, narrator: Character) -> bool:
    """Two full names are those of two narrators."""
    n_full = sum(any(len(form.words) > 1 for form in each.forms) for each in (other, narrator))
    if other.is_listed or not other.referents & narrator.referents or n_full > 1:
        return False
    n_called = sum(form.n_called for form in other.forms)
    n_narrated = sum(form.n_narrated for form in other.forms)
    return n_called >= max(HABITUAL, other.count / 2, n_narrated / _MOST_NARRATED_PET_NAME)


def _gender_of_calls(narration: Narration) -> int:
    male, female = narration.n_called_male, narration.n_called_female
    if max(male, female) < max(1, 3 * min(male, female), min(REPEATED, narration.n_own_quotes / 2)):
        return _PERSON
    return int(Referent.MALE if male > female else Referent.FEMALE)
