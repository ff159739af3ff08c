"""English: where it answers otherwise than `Lang`, by the lists and rules in this folder."""

import numpy as np
from spacy.tokens import Span, Token

from spacy_structpred.lang import names
from spacy_structpred.lang.base import Lang
from spacy_structpred.lang.en import clitics, function_words, noun_phrases, pronouns
from spacy_structpred.lang.en.fixed_pronouns import must_stay
from spacy_structpred.lang.en.numbers import NUMBERS
from spacy_structpred.lang.en.speech import SPEECH_VERBS
from spacy_structpred.lang.en.tokenizer import extend_tokenizer
from spacy_structpred.lang.token_columns import TokenColumns
from spacy_structpred.lang.words import opens_a_sentence


class English(Lang):
    doubtful_lemmas = clitics.DOUBTFUL_LEMMAS
    extend_tokenizer = staticmethod(extend_tokenizer)

    def is_always_capitalised(self, word: str) -> bool:
        return word == "I" or super().is_always_capitalised(word)

    def lemma_in_context(self, word: Token) -> str | None:
        """Only the next word shows that "she's been" has a form of "have"."""
        return "have" if clitics.full_form(word) == "has" else None

    speech_verbs = frozenset(SPEECH_VERBS)

    capitalises_only_names = True
    relative_words = noun_phrases.RELATIVE_WORDS
    is_quantified = staticmethod(noun_phrases.is_quantified)
    is_empty = staticmethod(noun_phrases.is_empty)

    def belongs_to_name(self, determiner: Token) -> bool:
        return determiner.lower_ in self.definite_articles

    def has_capital_by_position(self, word: Token, is_name: bool) -> bool:
        is_common = word.text == "The" if is_name else noun_phrases.is_lower_case_word(word)
        return is_common and word.text != "I" and opens_a_sentence(word)

    replaceable_pronouns = pronouns.THIRD_PERSON
    only_looks_like_a_pronoun = staticmethod(pronouns.only_looks_like_a_pronoun)
    pronoun_forms = pronouns.PRONOUNS
    clitics_after = staticmethod(clitics.clitics_after)
    spelled_out = staticmethod(clitics.spelled_out)

    def sense_of(self, pronoun: Token) -> str:
        sense = pronouns.SENSES.get(pronoun.lower_, "")
        return "" if sense and self.only_looks_like_a_pronoun(pronoun) else sense

    def can_replace(self, pronoun: Token, phrase: Span) -> bool:
        return pronouns.is_replaceable(pronoun, phrase, self) and not must_stay(pronoun, phrase)

    def in_place_of(self, pronoun: Token, text: str, phrase: Span, is_name: bool) -> str:
        known = text if is_name else noun_phrases.as_known(text, phrase)
        return pronouns.in_form_of(pronoun, known)

    fillers = "uh", "um", "uh", "um", "er", "erm", "uhm", "ah", "umm", "uhh"
    filler_phrases = "you know", "you know", "I mean"
    meant_phrases = (
        *(f"{word} you know" for word in ("as", "if", "unless", "do", "did", "let")),
        "what I mean",
    )
    said_twice = function_words.SAID_TWICE

    numbers = NUMBERS

    word_classes = function_words.WORD_CLASSES
    abbreviated_titles = names.ABBREVIATED_TITLES

    def are_articles(self, tokens: TokenColumns) -> np.ndarray:
        """Not the letter, as in "plan A"."""
        is_letter = tokens.has_text("A") & ~tokens.is_sent_start & ~tokens.pos.among("DET")
        return tokens.lower.among(*function_words.ARTICLES) & ~is_letter

    def lean_forward(self, tokens: TokenColumns) -> np.ndarray:
        return tokens.pos.among("PRON", "") & tokens.lower.among(*function_words.LEANING_PRONOUNS)


LANGUAGE = English()
