"""Decide who the characters of a text are, and tell each name's mentions."""

from typing import NamedTuple

from spacy_structpred.tasks.coref.characters.book_grouping import (
    BookGrouping,
    is_bare_title,
    is_description,
    is_family,
    is_place,
)
from spacy_structpred.tasks.coref.characters.cast import Cast, CastRow
from spacy_structpred.tasks.coref.characters.grouping import (
    HABITUAL,
    REPEATED,
    Identity,
    identities,
)
from spacy_structpred.tasks.coref.characters.listed_names import ListedNames
from spacy_structpred.tasks.coref.characters.name_forms import NameForm
from spacy_structpred.tasks.coref.characters.narration import Narration
from spacy_structpred.tasks.coref.characters.narrator_names import find_narrator, is_told_by_i
from spacy_structpred.tasks.coref.characters.whole_names import WholeNames
from spacy_structpred.tasks.coref.facts import Facts
from spacy_structpred.tasks.coref.mentions.description import Mentions, Referent
from spacy_structpred.tasks.coref.mentions.tree import NameType

_FAMILY: Identity = 0, int(Referent.PEOPLE), 0, 0
_PLACE: Identity = 0, int(Referent.GROUP), 0, 0


class NameInText(NamedTuple):
    """In words. `article` is that of a description such as `the Professor`, or -1."""

    article: int
    start: int
    after_titles: int
    end: int
    n_uses: int


class Known(NamedTuple):
    """A character whose names are better known from the whole text than from its mentions."""

    mention: int  # Any of its own
    names: list[NameInText]  # In text order, and without those that its row lists
    row: CastRow | None
    own_word: int  # For the narrator, a word `I` of the narration. Otherwise -1.


def find_characters(
    mentions: Mentions,
    knowledge: Facts,
    formal_names: dict[int, list[int]],
    cast: Cast,
    finds_narrator: bool,
) -> list[Known]:
    """The character of a cast's row has the row's number."""
    names = ListedNames(mentions, knowledge, cast) if cast.rows else WholeNames(mentions, knowledge)
    narration, narrator = Narration(names), None
    characters = BookGrouping(formal_names, cast.rows).group(names.forms) if names.forms else []
    if finds_narrator and narration.n_own:
        row = names.narrator if isinstance(names, ListedNames) else 0
        if row or is_told_by_i(narration):
            characters = characters or BookGrouping(formal_names, cast.rows).characters
            narrator = find_narrator(narration, characters, characters[row - 1] if row else None)
    rows = identities(names.forms, characters)
    for form in names.forms:
        if form.count >= REPEATED and not (form.told or (rows[form.number] or _PLACE)[0]):
            _classify(form, rows, names)
    names.assign(rows)
    known = []
    for number, character in enumerate(characters, start=1):
        used = sorted((form for form in character.forms if form.count), key=lambda f: f.start)
        if character is narrator:
            narration.bind(number, narrator.given)
            mention, own_word = narration.example()
        elif used and (character.is_listed or character.count >= HABITUAL):
            mention, own_word = used[0].mention, -1
        else:
            continue
        unlisted = [_in_text(form) for form in used if not form.row]
        listed = cast.rows[number - 1] if character.is_listed else None
        known.append(Known(mention, unlisted, listed, own_word))
    return known


def _classify(form: NameForm, rows: list[Identity | None], names: WholeNames) -> None:
    """A name that is nobody's is of one kind throughout, whatever each use looks like."""
    if is_bare_title(form) and REPEATED * form.n_narrated < form.count:
        names.drop(form)
    elif is_family(form) and (form.title or 2 * form.n_as_person > form.count):
        rows[form.number] = _FAMILY
        names.set_type(form, NameType.PEOPLE_NAME)
    elif is_place(form):
        rows[form.number] = _PLACE
        names.set_type(form, NameType.PLACE_NAME)
    elif rows[form.number] and 2 * form.n_as_other <= form.count:
        names.set_type(form, NameType.OTHER_NAME)  # Or it would pass for a firm.


def _in_text(form: NameForm) -> NameInText:
    article = form.article if is_description(form) else -1
    return NameInText(article, form.start, form.first, form.end, form.count)
