"""Azerbaijani."""

from spacy_structpred.lang.base import Lang


class Azerbaijani(Lang):
    has_dotted_i = True


LANGUAGE = Azerbaijani()
