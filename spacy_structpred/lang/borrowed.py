"""The English words that tell who speaks, which readers look for in a file of any language.

They find its speakers and turns before there is a Doc, so a language cannot override these.
"""

from spacy_structpred.lang.names import PARTICLES

PARTICLES_IN_LABELS = PARTICLES | set("and das do of ten ter y".split())
# Alone before a colon, each of these heads a remark, and is no speaker's label.
HEADINGS = set(
    """agenda attention caution conclusion correction date disclaimer e.g. edit example fyi hint
    important n.b. nb note notes p.s. ps reminder source subject summary tip title todo topic update
    warning""".split()
)
# Several words with one of these among them are the start of a sentence.
CLAUSE_WORDS = set(
    """about are asked because been but follows following had has have here here's how if is it
    it's let's like means need said say says that that's there there's these they think this those
    told was we were what when which why with wrote""".split()
)

# These are often a whole turn, and a backchannel is hardly ever a part of another's sentence.
BACKCHANNELS = frozenset(
    """
    yes yeah yep yup nope nah okay ok alright oh ah aha wow huh hm hmm mm mhm mmhmm mm-hmm mm-mm
    uh-huh uh-uh uh um
    """.split()
)
SHORT_ANSWERS = frozenset(
    """
    no right sure fine good great nice cool true correct exactly absolutely definitely indeed
    perfect really maybe never thanks sorry pardon please wait stop hello hi hey bye what why how
    who when where
    """.split()
)
