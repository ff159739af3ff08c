"""German: where it answers otherwise than `Lang`, by the lists and rules in this folder."""

import re

from spacy.tokens import Token

from spacy_structpred.lang.base import Lang
from spacy_structpred.lang.de import function_words, tiger
from spacy_structpred.lang.de.numbers import NUMBERS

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

    def is_number(self, word: Token) -> bool:
        """spaCy knows only German digits."""
        is_large = word.lower_ in NUMBERS.scales
        return word.like_num or is_large or bool(_NUMBER.fullmatch(word.lower_))

    word_classes = function_words.WORD_CLASSES
    abbreviated_titles = function_words.ABBREVIATED_TITLES
    relation_of = staticmethod(tiger.relation_of)

    def is_article(self, word: Token) -> bool:
        """Without tags, "der" may be a pronoun and "ein" a verb's particle, but seldom is."""
        if not word.pos_:
            return word.lower_ in function_words.ARTICLES
        has_article_in_it = word.tag_ == "APPRART" and (word.n_rights > 0 or not word.has_dep())
        return has_article_in_it or super().is_article(word)

    def leans_forward(self, word: Token) -> bool:
        return not word.pos_ and word.lower_ in function_words.LEANING_PRONOUNS


LANGUAGE = German()
