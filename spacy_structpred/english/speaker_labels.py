"""The English words that tell a speaker's label from other text before a colon."""

# Alone, each of these heads a remark.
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
# A name may have these in lower case.
NAME_PARTICLES = set(
    "al and bin da das de del della den der di do dos du el ibn la le of ten ter van von y".split()
)
