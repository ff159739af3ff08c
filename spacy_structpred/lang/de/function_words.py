"""The word classes of the commonest function words, for text that has no tags."""

_ENDINGS = "", "e", "em", "en", "er", "es"
_CONTRACTIONS = "am ans aufs beim im ins vom zum zur".split()
ARTICLES = frozenset(
    [*"der die das dem den des".split(), *(f"ein{ending}" for ending in _ENDINGS), *_CONTRACTIONS]
)
LEANING_PRONOUNS = frozenset("ich du er wir man".split())
ABBREVIATED_TITLES = frozenset(
    title + stop for title in "dr prof hr hrn fr frl st".split() for stop in ("", ".")
)

# Not the auxiliaries and "nicht", which often end their clause, nor the likes of "an" and "auf".
_WORDS_OF_CLASSES = {
    "DET": [
        *ARTICLES,
        *(stem + ending for stem in ("kein", "mein", "dein", "unser") for ending in _ENDINGS),
        *(stem + ending for stem in ("dies", "jed", "sein", "ihr") for ending in _ENDINGS[1:]),
    ],
    "ADP": [*"in von für bei gegen ohne seit zwischen trotz wegen als".split(), *_CONTRACTIONS],
    "CCONJ": "und oder aber sondern sowie".split(),
    "SCONJ": "dass daß weil wenn ob obwohl falls nachdem bevor indem während sodass".split(),
}
WORD_CLASSES = {word: pos for pos, words in _WORDS_OF_CLASSES.items() for word in words}
