"""What the verbs after an English pronoun need of a name that takes its place."""

from collections.abc import Iterator

from spacy.tokens import Token

_ADVERBS = set(
    """not n't n’t never ever always often already just also still only even once long soon
    then all both so too quite almost sometimes""".split()
)
_PARTICIPLES = set(
    """been got gotten gone done had made said sent seen taken given known thought told found left
    felt kept brought bought caught taught fought sought heard held lost met paid meant built spent
    stood understood sat slept won written spoken broken chosen driven eaten fallen forgotten
    forgiven hidden ridden risen stolen worn torn sworn born borne drawn grown thrown flown shown
    begun drunk sung swum sold led fed fled laid lent dealt struck stuck hung shot""".split()
)
_BASE_OR_PARTICIPLE = set(
    "come become run put cut set let hit hurt read shut cost quit spread cast bet split".split()
)
_BASES_IN_ED = set("need feed speed bleed breed heed proceed succeed exceed shed embed wed".split())
# These are the same after "they" and after "she".
_NUMBERLESS = set(
    """will would shall should can could may might must ca wo 'll ’ll 'd ’d had did went came took
    gave saw knew wrote spoke began ran sent said told made got left paid kept""".split()
)
_AUXILIARIES = ("aux", "aux:pass", "auxpass", "cop")
_PLURAL_WORDS = ("themselves", "both", "all", "each")
_REACH = 6  # Tokens from a subject to its verb, where there is no tree to tell.


def next_content_word(token: Token) -> Token | None:
    """The next word that is no adverb, unless punctuation comes first."""
    for word in token.doc[token.i + 1 : token.i + 1 + _REACH]:
        is_adverb = word.lower_ in _ADVERBS or (word.lower_.endswith("ly") and word.pos_ != "VERB")
        if not (word.is_space or is_adverb):
            return None if word.is_punct else word
    return None


def is_participle(verb: Token) -> bool | None:
    """None if nothing tells. The spelling comes first, since taggers err most after a clitic."""
    word = verb.lower_
    if word in _PARTICIPLES or (word.endswith("ed") and word not in _BASES_IN_ED):
        return True
    if verb.tag_ in ("VBN", "VBD") or "VerbForm=Part" in verb.morph:
        return verb.tag_ != "VBG" and not word.endswith("ing")
    return None if word in _BASE_OR_PARTICIPLE and not verb.tag_ else False


def allows_singular(they: Token) -> bool:
    """Whether the clause of this "they" stays grammatical with a singular subject."""
    following = they.doc[they.i + 1 : they.i + 1 + _REACH]
    if any(word.lower_ in _PLURAL_WORDS for word in following[:2]):
        return False
    if any(word.lower_ == "themselves" for word in following):
        return False
    verbs = list(_finite_verbs(they)) if "subj" in they.dep_ else []
    if not verbs and (verb := next_content_word(they)):
        verbs = [verb]
    return bool(verbs) and all(map(_is_numberless, verbs))


def _finite_verbs(subject: Token) -> Iterator[Token]:
    """The first verb of its predicate, and of each further one that shares the subject."""
    for predicate in (subject.head, *subject.head.conjuncts):
        children = list(predicate.children)
        is_shared = predicate.i > subject.head.i and not any("subj" in c.dep_ for c in children)
        if predicate == subject.head or is_shared:
            verb = next((child for child in children if child.dep_ in _AUXILIARIES), predicate)
            if predicate == subject.head or verb.tag_ in ("VBP", "VBD"):
                yield verb


def _is_numberless(verb: Token) -> bool:
    if verb.lower_ in _NUMBERLESS or verb.tag_ == "MD":
        return True
    is_past = verb.tag_ == "VBD" or "Tense=Past" in verb.morph or bool(is_participle(verb))
    return is_past and verb.lower_ != "were"
