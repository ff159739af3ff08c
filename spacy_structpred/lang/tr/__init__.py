"""Turkish."""

from spacy_structpred.lang.base import Lang


class Turkish(Lang):
    has_dotted_i = True


LANGUAGE = Turkish()
