"""The English words that tell of speech."""

_REGULAR_VERBS = """accuse acknowledge add address admonish advise agree announce answer apologise
    apologize argue ask assent assert assure bark bawl bellow blurt boast breathe call caution
    challenge chant chime chuckle claim coax command comment complain concede conclude confess
    confide confirm continue correct counter cry declare demand drawl echo ejaculate emphasise
    emphasize enquire entreat exclaim explain expostulate falter gasp giggle greet groan growl
    grumble grunt hiss holler howl implore inform inquire insist interject interpose interrupt jeer
    joke lament laugh moan mumble murmur muse mutter note object observe offer order pant persist
    plead pray proceed proclaim promise prompt propose protest pursue query question reassure recall
    recite reflect reiterate rejoin remark remind remonstrate repeat reply report respond resume
    retort return roar scoff scold scream shout shriek sigh snarl sneer snort splutter stammer state
    stress stutter suggest tease testify thunder tweet urge utter venture volunteer vow wail warn
    whimper whine whisper wonder yell""".split()
_OTHER_FORMS = """admit admits admitted admitting beg begs begged begging begin begins began
    quip quips quipped quipping quoth say says said saying saith sing sings sang singing
    snap snaps snapped snapping sob sobs sobbed sobbing speak speaks spoke spoken speaking
    tell tells told telling think thinks thought write writes wrote written writing""".split()


def _forms(verb: str) -> tuple[str, ...]:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return verb, f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"
    stem = verb.removesuffix("e")
    present = f"{verb}es" if verb.endswith(("s", "sh", "o")) else f"{verb}s"
    return verb, present, f"{stem}ed", f"{verb if verb.endswith('ee') else stem}ing"


# "According to X" works like "said X".
SPEECH_VERBS: set[str] = {"according", *_OTHER_FORMS}.union(*map(_forms, _REGULAR_VERBS))
