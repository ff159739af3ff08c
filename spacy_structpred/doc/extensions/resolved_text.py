"""Replace third-person pronouns by the name of their cluster.

A wrong name is worse than a pronoun, and so is bad grammar: in doubt, the pronoun stays.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.clusters import get_extents, sorted_mentions
from spacy_structpred.doc.edited_string import EditedString
from spacy_structpred.doc.edits import Edit, EditedText, Replacement
from spacy_structpred.doc.offset_rows import DOUBTFUL
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.referents.cluster_index import ClusterIndex, IndexedCluster
from spacy_structpred.doc.referents.kept_pronouns import is_stray, may_mean_code, precedes_its_name
from spacy_structpred.doc.referents.phrases import Phrase, one_line
from spacy_structpred.doc.referents.profile import Profile, Profiler
from spacy_structpred.doc.referents.voices import have_one_voice
from spacy_structpred.doc.span_groups import forget_index

# A phrase may have pronouns in it, whose phrases may have more, or lead back to the first.
_DEEPEST_NESTING = 3
# In tokens. Further from where it stands, "her mother" no longer says whose.
_REACH_OF_A_PRONOUN = 100
_START = itemgetter(0)


def resolved_text(text: Doc | Span) -> str:
    return _resolved(text).text


def resolved_texts(doc: Doc, spans: Iterable[Span]) -> list[str]:
    """As `resolved_text` of each, in one pass over the whole Doc."""
    rewriter, whole, texts = _Rewriter(doc, _AllClusters(doc)), text_of(doc), []
    for span in spans:
        text = whole[span.start_char : span.end_char]
        if edits := rewriter.edits(span.start, span.end):
            text = EditedString(text, edits, span.start_char).text
        texts.append(text)
    return texts


def replacements_in(text: Doc | Span) -> list[Replacement]:
    return _resolved(text).replacements


def _resolved(text: Doc | Span) -> EditedText:
    if isinstance(text, Doc):
        return EditedText(text, _Rewriter(text, _AllClusters(text)).edits(0, len(text)))
    rewriter = _Rewriter(text.doc, _IndexedClusters(text.doc))
    return EditedText(text, rewriter.edits(text.start, text.end))


class _AllClusters:
    """A pass over the whole Doc can afford to read every mention and its tags again."""

    def __init__(self, doc: Doc) -> None:
        forget_index(doc)  # So later look-ups agree with this pass.
        self._clusters = get_extents(doc)
        self._numbers = {
            start: number
            for number in reversed(range(len(self._clusters)))
            for start, end in self._clusters[number]
            if end == start + 1
        }
        self._tokens = sorted(self._numbers)
        self._profiles: dict[int, Profile] = {}

    def candidates(self, start: int, end: int) -> Sequence[int]:
        """The tokens that may be mentions on their own."""
        return self._tokens[bisect_left(self._tokens, start) : bisect_left(self._tokens, end)]

    def profile_at(self, i: int, profiler: Profiler) -> Profile | None:
        """That of the first cluster in which this token is a mention."""
        if (number := self._numbers.get(i)) is None:
            return None
        if number not in self._profiles:
            self._profiles[number] = profiler.profile(sorted_mentions(self._clusters[number]))
        return self._profiles[number]


class _IndexedClusters:
    """The same for a Span, in a time that does not grow with its Doc."""

    def __init__(self, doc: Doc) -> None:
        self._index = ClusterIndex(doc)
        self._profiles: dict[IndexedCluster, Profile] = {}

    def candidates(self, start: int, end: int) -> Sequence[int]:
        return range(start, end)

    def profile_at(self, i: int, profiler: Profiler) -> Profile | None:
        mention = Span(profiler.doc, i, i + 1)
        if (cluster := self._index.cluster_with(mention)) is None:
            return None
        if cluster not in self._profiles:
            self._profiles[cluster] = cluster.profile(mention, profiler)
        return self._profiles[cluster]


class _StandIn(NamedTuple):
    """A cluster's phrase, and what holds for it whichever pronoun it replaces."""

    phrase: Phrase
    span: Span
    is_quantified: bool
    depends_on_voice: bool


class _Wording(NamedTuple):
    """A phrase with its own pronouns replaced, as it is written inside a sentence."""

    text: str
    kept_pronouns: list[int]


class _Rewriter:
    def __init__(self, doc: Doc, clusters: _AllClusters | _IndexedClusters) -> None:
        self._doc, self._clusters, self._profiler = doc, clusters, Profiler(doc)
        self._reader, self._lang = self._profiler.reader, self._profiler.lang
        self._doubtful = DOUBTFUL.get(doc)
        self._stand_ins: dict[Phrase, _StandIn] = {}
        self._wordings: dict[tuple[Phrase, int], _Wording | None] = {}

    def edits(self, start: int, end: int) -> list[Edit]:
        """Each pronoun that is replaced, together with its clitics, and the new words."""
        edits = []
        for i in self._clusters.candidates(start, end):
            token = self._doc[i]
            if (profile := self._profile_of(token)) and (edit := self._edit(token, profile, end)):
                edits.append(edit)
        return edits

    def _profile_of(self, token: Token) -> Profile | None:
        """That of its cluster, if it is a pronoun with a link that is sure enough."""
        if (listed := self._lang.replaceable_pronouns) and token.lower_ not in listed:
            return None
        place = bisect_left(self._doubtful, token.idx, key=_START)
        if place < len(self._doubtful) and self._doubtful[place][0] == token.idx:
            return None
        if not self._reader.is_pronoun(token.i):
            return None
        return self._clusters.profile_at(token.i, self._profiler)

    def _edit(self, pronoun: Token, profile: Profile, end: int) -> Edit | None:
        sense = self._lang.sense_of(pronoun)
        stand_in = self._stand_in_for(pronoun, sense, profile)
        words = stand_in and self._words_for(pronoun, stand_in, _DEEPEST_NESTING)
        if not words or precedes_its_name(pronoun, profile):
            return None
        if may_mean_code(pronoun, sense, profile):
            return None
        leaning = [each for each in self._lang.clitics_after(pronoun) if each.i < end]
        if (verbs := self._lang.spelled_out(leaning)) is None:
            return None
        last = leaning[-1] if leaning else pronoun
        return pronoun.idx, last.idx + len(last), words + verbs

    def _stand_in_for(self, pronoun: Token, sense: str, profile: Profile) -> _StandIn | None:
        phrase = profile.phrase
        if phrase is None or pronoun.i in profile.inner_pronouns or is_stray(sense, profile):
            return None
        stand_in = self._stand_ins.get(phrase) or self._new_stand_in(phrase)
        if stand_in.is_quantified:
            return None
        if stand_in.depends_on_voice and not have_one_voice(stand_in.span[0], pronoun):
            return None
        return stand_in if self._lang.can_replace(pronoun, stand_in.span) else None

    def _new_stand_in(self, phrase: Phrase) -> _StandIn:
        span = phrase.span(self._doc)
        is_quantified = not (phrase.is_name and len(span) > 1) and self._lang.is_quantified(span)
        depends_on_voice = not phrase.is_name and self._reader.has_participant(phrase)
        stand_in = self._stand_ins[phrase] = _StandIn(phrase, span, is_quantified, depends_on_voice)
        return stand_in

    def _words_for(self, pronoun: Token, stand_in: _StandIn, depth: int) -> str | None:
        """With the definite article, and the pronoun's capital and possessive form."""
        phrase = stand_in.phrase
        if (key := (phrase, depth)) not in self._wordings:
            self._wordings[key] = self._wording(phrase, depth)
        if (wording := self._wordings[key]) is None:
            return None
        for i in wording.kept_pronouns:
            if abs(i - pronoun.i) > _REACH_OF_A_PRONOUN:
                return None
        text = self._lang.in_place_of(pronoun, wording.text, stand_in.span, phrase.is_name)
        # A name like "eBay" has its capital already.
        if pronoun.text[0].isupper() and text.split()[0].islower():
            text = text[0].upper() + text[1:]
        return text

    def _wording(self, phrase: Phrase, depth: int) -> _Wording | None:
        text, kept_pronouns = phrase.text, []
        if not phrase.is_name:
            parts = []
            for i in range(phrase.start, phrase.end):
                token = self._doc[i]
                if (words := self._inner_words(token, phrase, depth)) is None:
                    return None
                if words.lower() in self._lang.replaceable_pronouns:
                    kept_pronouns.append(i)
                parts += [words, token.whitespace_]
            text = one_line("".join(parts))
        first = self._doc[phrase.start]
        is_capitalised = text.startswith(first.text) and first.text.split()[0].istitle()
        if is_capitalised and self._lang.has_capital_by_position(first, phrase.is_name):
            text = text[0].lower() + text[1:]
        return _Wording(text, kept_pronouns)

    def _inner_words(self, token: Token, phrase: Phrase, depth: int) -> str | None:
        profile = self._profile_of(token)
        inner = profile and self._stand_in_for(token, self._lang.sense_of(token), profile)
        # "Omar and his wife" says whose wife she is.
        if not inner or _is_named_in(inner.phrase, Span(self._doc, phrase.start, token.i)):
            return token.text
        return self._words_for(token, inner, depth - 1) if depth > 1 else None


def _is_named_in(phrase: Phrase, span: Span) -> bool:
    return any(token.text in phrase.text.split() for token in span if token.pos_ != "DET")
