"""The word classes of the commonest function words, for text that has no tags."""

ARTICLES = frozenset(("a", "an", "the"))
POSSESSIVES = frozenset("my your his its our their".split())
LEANING_PRONOUNS = POSSESSIVES | set("i he she we they".split())

_WORDS_OF_CLASSES = {
    "DET": "a an the every each another",
    "ADP": "of in on at to for from with by into onto about between among during without than as",
    "CCONJ": "and or but nor",
    "SCONJ": "because if although unless whether while when where which who whose that",
    "AUX": "am is are was were be been has have had will would shall should can could may might "
    "must 'm 're 've 'll 'd ’m ’re ’ve ’ll ’d",
    "PART": "not n't n’t",
    "PRON": " ".join(LEANING_PRONOUNS),
}
WORD_CLASSES = {word: pos for pos, words in _WORDS_OF_CLASSES.items() for word in words.split()}
SAID_TWICE = set(
    """very really many much far long way super big huge tiny little great deep early slowly never
    ever hard high low old bad good nice fast lots quite extremely please bye""".split()
)
