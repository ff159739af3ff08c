"""A made-up treebank with each kind of multiword token."""

import random

NOUNS = ["gato", "barco", "libro", "vecino", "puerto", "hielo", "suelo", "pelo", "campo", "tren"]
VERBS = ["compr", "mir", "pint", "busc", "lav", "llev", "cort", "tom", "cant", "guard", "firm"]
_ACCENTS = str.maketrans("aeiou", "áéíóú")

# A word is form:upos:head:label, and a multiword token text=word+word. ~ glues, and _ is a blank.
_SENTENCES = [
    "El:DET:2:det {a}:NOUN:6:nsubj del=de:ADP:5:case+el:DET:5:det {b}:NOUN:2:nmod va:VERB:0:root",
    "Al=A:ADP:3:case+el:DET:3:det {a}:NOUN:4:obl llega:VERB:0:root Ana:PROPN:4:nsubj",
    # "des" is two words after a noun, and one after a verb.
    "El:DET:2:det {a}:NOUN:6:nsubj des=de:ADP:5:case+les:DET:5:det {b}s:NOUN:2:nmod va:VERB:0:root",
    "Ana:PROPN:2:nsubj {v}a:VERB:0:root des:DET:4:det {a}s:NOUN:2:obj",
    "Ana:PROPN:2:nsubj va:VERB:0:root à=a:ADP:5:case+a:DET:5:det casa:NOUN:2:obl",
    "Ana:PROPN:2:nsubj va:VERB:0:root junto:ADV:6:case à=a:ADP:3:fixed+a:DET:6:det mesa:NOUN:2:obl",
    "Es:AUX:2:cop igual:ADJ:0:root à=a:ADP:4:case+a:PRON:2:obl nueva:ADJ:4:amod",
    "Quiere:VERB:0:root {v}arlo={v}ar:VERB:1:xcomp+lo:PRON:2:obj",
    "Hoy:ADV:2:advmod {stressed}amelo={v}a:VERB:0:root+me:PRON:2:iobj+lo:PRON:2:obj",
    "Ana:PROPN:2:nsubj {v}a:VERB:0:root l'~:DET:4:det {a}:NOUN:2:obj",
    "Ana:PROPN:2:nsubj tiene:VERB:0:root {n}_000:NUM:4:nummod {a}s:NOUN:2:obj",
]


def treebank(n_sentences, seed=0, verbs=VERBS):
    rng = random.Random(seed)
    return "".join(_sentence(i, rng, verbs) for i in range(n_sentences))


def _sentence(number, rng, verbs):
    (a, b), verb = rng.sample(NOUNS, 2), rng.choice(verbs)
    vowel = max(map(verb.rfind, "aeiou"))
    stressed = verb[:vowel] + verb[vowel:].translate(_ACCENTS)
    pattern = _SENTENCES[number % len(_SENTENCES)]
    tokens = pattern.format(a=a, b=b, v=verb, stressed=stressed, n=rng.randrange(2, 99)).split()
    rows, text, n_words = [], "", 0
    for place, token in enumerate(tokens, start=1):
        written, _, words = token.replace("_", " ").replace("~", "").rpartition("=")
        words = [word.split(":") for word in words.split("+")]
        is_glued = "~" in token or place == len(tokens)
        misc = "SpaceAfter=No" if is_glued else "_"
        text += (written or words[0][0]) + " " * (not is_glued)
        if written:
            rows.append([f"{n_words + 1}-{n_words + len(words)}", written, *"_" * 7, misc])
        for form, upos, head, label in words:
            n_words += 1
            own = "_" if written else misc
            rows.append([n_words, form, form.lower(), upos, "_", "_", head, label, "_", own])
    root = next(row[0] for row in rows if row[6] == "0")
    rows.append([n_words + 1, ".", ".", "PUNCT", "_", "_", root, "punct", "_", "_"])
    lines = [f"# sent_id = {number}", f"# text = {text}.", *("\t".join(map(str, r)) for r in rows)]
    return "\n".join(lines) + "\n\n"
