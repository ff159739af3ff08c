"""All that the product may ask of a language, with the answers for one that has no rules."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Span, Token

from spacy_structpred.lang import names
from spacy_structpred.lang.number_words import NumberWords
from spacy_structpred.lang.token_columns import Strings, TokenColumns
from spacy_structpred.lang.words import values_of

_PLAIN_SPEECH_VERBS = set("said says asked asks replied answered cried shouted whispered".split())
_CLITICS = ["n't", *(f"'{end}" for end in "s d m ll re ve S D M LL RE VE".split())]
_ELISIONS = set("tis tisn twas twasn twere twill twould taint em cause til bout".split())
_INFLECTED_CASES = {"Gen", "Dat", "Ins", "Loc", "Abl", "Par"}
_IRREGULAR_PLURALS = set("people men women children police cattle feet teeth mice geese".split())
_PLURAL_ENDING = re.compile(r"[^siu]s$")


class Lang:
    """A language overrides what it knows better. Words are in lower case, unless it says not.

    The neutral answers come from a Doc's universal tags and features. Where there is no such
    answer, the one here is English, since its names and phrases turn up in any text.
    """

    # Tokens, lemmas and case

    # The cased forms that a lemma shares with another. `lemma_in_context` is asked about them.
    doubtful_lemmas: Mapping[str, Sequence[str]] = {}
    # The punctuator gives these a capital wherever they stand. Its training saw them only as two
    # words, and not every tokenizer splits them.
    always_capitalised: Sequence[str] = "I'd", "I'm", "I'll", "I've", "I'd've"
    # Then each part of a noun with hyphens has a capital, and two in a row are no sign of a name.
    capitalises_nouns = False
    has_dotted_i = False  # Whether an i keeps its dot, or its lack of one, in either case.

    def is_always_capitalised(self, word: str) -> bool:
        return word in self.always_capitalised

    def extend_tokenizer(self, nlp: Language) -> None:
        """Add to spaCy's rules, in the bundled pipeline and in those that are trained."""

    def lemma_in_context(self, word: Token) -> str | None:
        """None leaves it the lemma that the bundled lemmatizer gave it."""
        return None

    # Names. Titles, offices and suffixes are spelled without their full stop.

    # "male", "female" or "" for each. A title stays even before a full name.
    titles: Mapping[str, str] = names.TITLE_GENDERS
    offices: Collection[str] = names.OFFICES  # A full name loses these.
    endearments: Collection[str] = names.ENDEARMENTS  # And any name these.
    name_links: Collection[str] = names.LINKS  # They may stand between its capitalised words.
    name_suffixes: Collection[str] = names.SUFFIXES  # A comma before these does not end it.
    capitalises_only_names = False  # Inside a sentence, that is.

    # Noun phrases

    definite_articles: Collection[str] = ("the",)
    conjunction = "and"
    possessive_markers: Collection[str] = ("'s", "’s", "'", "’")
    relative_words: Collection[str] = ()  # A phrase is cut off before one.

    def is_coordination(self, phrase: Span) -> bool:
        head = phrase.root
        if not head.dep:
            return any(token.lower_ == self.conjunction for token in phrase)
        for token in phrase:  # noqa: SIM110 - It is asked of each mention, and `any` is slower.
            if token.dep_ == "conj" and token.head == head:
                return True
        return False

    def is_plural(self, phrase: Span) -> bool:
        if self.is_coordination(phrase):
            return True
        head = root if (root := phrase.root).dep else phrase[-1]
        if head.lower_ in _IRREGULAR_PLURALS or head.tag_ in ("NNS", "NNPS"):
            return True
        if number := values_of(head, "Number"):
            return "Sing" not in number
        is_singular = head.tag_ in ("NN", "NNP") or (head.is_title and len(phrase) == 1)
        return not is_singular and bool(_PLURAL_ENDING.search(head.lower_))

    def is_quantified(self, phrase: Span) -> bool:
        """Said again, "no man" or "most voters" would be a new claim about other people."""
        return not {"Tot", "Neg", "Int"}.isdisjoint(values_of(phrase[0], "PronType"))

    def is_empty(self, head: Token) -> bool:
        """Whether a phrase with this head, such as "the one", says no more than a pronoun."""
        return False

    def belongs_to_name(self, determiner: Token) -> bool:
        """As "the" does in "the Hague". After any other, only a title makes a name."""
        return True

    def has_capital_by_position(self, word: Token, is_name: bool) -> bool:
        """Whether the capitalised first word of a phrase would lose its capital elsewhere."""
        return word.pos_ in ("DET", "PRON") and word.text != "I"

    # Pronouns

    pronoun_forms: Collection[str] = ()  # For text that has no tags.
    replaceable_pronouns: Collection[str] = ()  # If it lists any, no others are looked at.

    def only_looks_like_a_pronoun(self, word: Token) -> bool:
        """As "US" and the last word of "Charles I" do. Taggers go by the letters too."""
        return False

    def sense_of(self, pronoun: Token) -> str:
        """One of male, female, neuter, plural, speaker, speakers and hearer, or else empty."""
        features = pronoun.morph.to_dict()
        if features.get("Person") == "1":
            return "speakers" if features.get("Number") == "Plur" else "speaker"
        if features.get("Person") == "2":
            return "hearer"
        # In many languages a table is "he" too.
        if features.get("Animacy") == "Hum":
            return {"Masc": "male", "Fem": "female"}.get(features.get("Gender", ""), "")
        return ""

    def can_replace(self, pronoun: Token, phrase: Span) -> bool:
        """Whether it is of the third person, and its sentence stays grammatical with `phrase`."""
        morph = pronoun.morph
        if "Person=3" not in morph or "Reflex=Yes" in morph or "Poss=Yes" in morph:
            return False
        # We cannot inflect, so the cases must agree where both are known.
        own, other = values_of(pronoun, "Case"), values_of(phrase.root, "Case")
        return own == other if own and other else not _INFLECTED_CASES & {*own, *other}

    def in_place_of(self, pronoun: Token, text: str, phrase: Span, is_name: bool) -> str:
        """The `text` of `phrase`, with the article and the ending that the pronoun calls for."""
        return text

    def clitics_after(self, pronoun: Token) -> list[Token]:
        """The tokens that lean on it, and that a name cannot carry."""
        return []

    def spelled_out(self, clitics: list[Token]) -> str | None:
        """What follows the name in their place, or None if the pronoun must stay."""
        return ""

    # Quotes

    # Beside one of these, even a few words in quotation marks are speech: He said "no".
    plain_speech_verbs: Collection[str] = _PLAIN_SPEECH_VERBS
    speech_verbs: frozenset[str] = frozenset()  # All their forms, if they are known.
    clitics: Collection[str] = _CLITICS  # Tokens, with case, whose apostrophe is no mark.
    elisions: Collection[str] = _ELISIONS  # An apostrophe begins these even with a capital.

    # Hesitation. Training makes up disfluencies with these, and a model then knows its own.

    fillers: Sequence[str] = "uh", "um"
    filler_phrases: Sequence[str] = ()  # With their case. They are fillers between commas.
    meant_phrases: Sequence[str] = ()  # In these, the same words belong to the sentence.
    said_twice: Collection[str] = ()  # For emphasis, so that both stay.

    @property
    def all_fillers(self) -> Collection[str]:
        """The first word of each."""
        return {filler.split()[0] for filler in (*self.fillers, *self.filler_phrases)}

    # Numbers, as they are spoken

    numbers = NumberWords()

    # Line breaks in subtitles. Each method answers for all the tokens of a Doc.

    word_classes: Mapping[str, str] = {}  # The universal tags of function words, for bare text.
    abbreviated_titles: Collection[str] = ()  # With and without their full stop.

    def are_numbers(self, tokens: TokenColumns) -> np.ndarray:
        return tokens.like_num

    def relations_of(self, tokens: TokenColumns) -> Strings:
        """Their labels, in the terms of Universal Dependencies or of spaCy's English pipelines."""
        return tokens.dep

    def are_articles(self, tokens: TokenColumns) -> np.ndarray:
        may_be = tokens.test_feature("PronType", lambda values: values in ([], ["Art"]))
        return may_be & tokens.pos.among("DET") & (~tokens.has_dep | (tokens.head > tokens.i))

    def lean_forward(self, tokens: TokenColumns) -> np.ndarray:
        """Whether they need the next words, although neither their class nor a tree says so."""
        # spaCy's short stop words are the best guess at function words.
        return ~tokens.is_tagged & tokens.is_stop & (tokens.length <= 5) & tokens.has_space
