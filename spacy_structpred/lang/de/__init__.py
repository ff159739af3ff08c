"""German: where it answers otherwise than `Lang`, by the lists and rules in this folder."""

import re

import numpy as np

from spacy_structpred.lang.base import Lang
from spacy_structpred.lang.de import function_words, tiger
from spacy_structpred.lang.de.numbers import NUMBERS
from spacy_structpred.lang.token_columns import Strings, TokenColumns

# A number is one word. Alone, "ein" is more often the article.
_NUMBER = re.compile(
    "(?!(?:ein|und)$)(?:null|eins?|zwei|zwo|drei|vier|fünf|sechs?|sieb(?:en)?|acht|neun|zehn|elf"
    "|zwölf|zwan|zig|ßig|ssig|hundert|tausend|und)+"
)


class German(Lang):
    capitalises_nouns = True

    fillers = "äh", "ähm", "äh", "ähm", "öh", "öhm", "ehm"
    said_twice = "sehr", "ganz", "viel", "viele", "lange", "weit", "nie"

    numbers = NUMBERS

    word_classes = function_words.WORD_CLASSES
    abbreviated_titles = function_words.ABBREVIATED_TITLES

    def are_numbers(self, tokens: TokenColumns) -> np.ndarray:
        """spaCy knows only German digits."""
        is_large = tokens.lower.among(*NUMBERS.scales)
        return tokens.like_num | is_large | tokens.lower.test(_NUMBER.fullmatch)

    def relations_of(self, tokens: TokenColumns) -> Strings:
        return Strings.of(list(map(tiger.relation_of, tokens.doc)))

    def are_articles(self, tokens: TokenColumns) -> np.ndarray:
        """Without tags, "der" may be a pronoun and "ein" a verb's particle, but seldom is."""
        has_article_in_it = tokens.tag.among("APPRART") & (tokens.has_rights | ~tokens.has_dep)
        by_tags = has_article_in_it | super().are_articles(tokens)
        return np.where(tokens.is_tagged, by_tags, tokens.lower.among(*function_words.ARTICLES))

    def lean_forward(self, tokens: TokenColumns) -> np.ndarray:
        return ~tokens.is_tagged & tokens.lower.among(*function_words.LEANING_PRONOUNS)


LANGUAGE = German()
