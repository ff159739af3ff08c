from spacy_structpred.tasks.coref.facts import Facts
from spacy_structpred.tasks.coref.mentions.description import Mentions

class NameForm:
    number: int
    title: int
    words: tuple[int, ...]
    titled: int
    as_name: int
    told: int
    leaning: int
    may_be_surname: bool
    ends_in_thing: bool
    ends_like_firm: bool
    count: int
    n_narrated: int
    n_as_subject: int
    n_as_person: int
    n_as_other: int
    n_he: int
    n_she: int
    row: int
    is_plain_phrase: bool
    title_word: int
    as_title: int
    as_noun: int
    mention: int
    start: int
    first: int
    end: int
    article: int
    n_with_article: int
    n_as_speaker: int
    n_as_plural: int
    n_as_place: int
    n_called: int
    n_called_to_narrator: int
    n_called_by_narrator: int
    sentences: list[int]

class NameForms:
    forms: list[NameForm]
    def __init__(self, mentions: Mentions, knowledge: Facts) -> None: ...
    def assign(self, identities: list[tuple[int, int, int, int] | None]) -> None: ...
