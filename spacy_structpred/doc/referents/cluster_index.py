"""Find the clusters of a token or a mention without going through all mentions.

spaCy reports no edits, so each look-up first compares the index with the Doc's span groups.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.clusters import Extent, cluster_places, position_of, sorted_mentions
from spacy_structpred.doc.keys import CLUSTER_INDEX, NOTES
from spacy_structpred.doc.referents.group_sizes import GroupSizes
from spacy_structpred.doc.referents.mention_reader import MentionReader
from spacy_structpred.doc.referents.profile import Profile, Profiler
from spacy_structpred.doc.span_groups import OwnGroup, cluster_keys, prefix_of

# Up to this many mentions in plain groups, a look-up reads them all. Beyond that, a loop over a
# novel would take hours, so it compares the groups' sizes, and reads only the mentions it finds.
_FEW_MENTIONS = 64
# Answers about a cluster up to this size are worked out anew.
_SMALL = 8
# Those about a longer one are kept while the tags of this many of its mentions stay the same.
# spaCy reports no new tags, and to read all of them for each mention would take quadratic time.
_N_SAMPLES = 32
# So would reading all tokens of very long mentions, which nest.
_TOKENS_WATCHED = 50
# Copying a longer list for each of its mentions would take quadratic memory, so it is shared.
_LONGEST_COPY = 500

_FIELDS = attrgetter("start", "end", "label", "kb_id", "id")
_TAGS = attrgetter("pos", "tag", "dep", "ent_type", "head.i", "morph.key")


class IndexedCluster:
    """Its mentions are at `places` in `group`, and are numbered in that order."""

    def __init__(self, group: Sequence[Span], places: Sequence[int]) -> None:
        self.group, self._places = group, places
        self._fields = list(map(_FIELDS, self._new_mentions()))
        self.number_of: dict[Extent, int] = {}
        for number, (start, end, *_) in enumerate(self._fields):
            self.number_of.setdefault((start, end), number)
        self.extents = sorted_mentions(self.number_of)
        self._mentions: list[Span] = []
        self._shared: list[Span] = []
        self._main: int | None = None
        self._profile: Profile | None = None
        # The tags of its watched tokens when those two were found, and the tokens to compare.
        self._tags: dict[int, tuple[int, ...]] = {}
        self._samples: list[int] = []

    def __len__(self) -> int:
        return len(self._fields)

    def is_intact(self) -> bool:
        return list(map(_FIELDS, self._new_mentions())) == self._fields

    def is_intact_at(self, number: int) -> bool:
        """Whether the group still has this mention and the main one."""
        return self._still_has(number) and (self._main is None or self._still_has(self._main))

    def mention(self, number: int) -> Span:
        return self.group[self._places[number]]

    def mentions(self) -> list[Span]:
        if len(self) <= _SMALL:
            return self._new_mentions()
        self._mentions = self._mentions or self._new_mentions()
        if len(self) <= _LONGEST_COPY:
            return list(self._mentions)
        if self._shared != self._mentions:  # One that a caller has changed is not handed out again.
            self._shared = list(self._mentions)
        return self._shared

    def main(self, asked: Span) -> Span:
        """`asked` is one of its mentions."""
        self._follow_tags(asked)
        if self._main is None:
            main = MentionReader(asked.doc).main_mention(self.extents)
            self._main = self.number_of[main]
            self._samples += _watched(*main)
        return self.mention(self._main)

    def profile(self, asked: Span, profiler: Profiler) -> Profile:
        self._follow_tags(asked)
        if self._profile is None:
            self._profile = profiler.profile(self.extents)
            if phrase := self._profile.phrase:
                self._samples += (i for i in range(phrase.start, phrase.end) if i in self._tags)
        return self._profile

    def mention_before(self, span: Span) -> Span | None:
        place = bisect_left(self.extents, position_of((span.start, span.end)), key=position_of)
        return self.mention(self.number_of[self.extents[place - 1]]) if place else None

    def _still_has(self, number: int) -> bool:
        return _FIELDS(self.mention(number)) == self._fields[number]

    def _new_mentions(self) -> list[Span]:
        return [self.group[place] for place in self._places]

    def _follow_tags(self, asked: Span) -> None:
        """Forget the answers if the sample, the chosen mention or the asked one has new tags."""
        doc, tags = asked.doc, self._tags
        tokens = [*self._samples, *_watched(asked.start, asked.end)]
        if tags and all(_TAGS(doc[i]) == tags.get(i) for i in tokens):
            return
        self._main, self._profile, self._samples = None, None, []
        if len(self) > _SMALL:
            mentions = [doc[start : _watched(start, end).stop] for start, end in self.extents]
            self._tags = {token.i: _TAGS(token) for mention in mentions for token in mention}
            self._samples = [mention.root.i for mention in _most_varied(mentions)]


def _watched(start: int, end: int) -> range:
    return range(start, min(end, start + _TOKENS_WATCHED))


def _most_varied(mentions: Sequence[Span]) -> list[Span]:
    """The first of each wording, then the second of each, and so on."""
    counts: Counter[str] = Counter()
    ranks = {}
    for mention in filter(len, mentions):
        ranks[mention] = counts[mention.text] = counts[mention.text] + 1
    return sorted(ranks, key=ranks.__getitem__)[:_N_SAMPLES]


# A cluster, and the number of one of its mentions.
Found = tuple[IndexedCluster, int]


class _Tables:
    """A Doc's clusters as they were when this was made."""

    def __init__(self, doc: Doc) -> None:
        self._clusters = [IndexedCluster(*cluster) for cluster in cluster_places(doc)]
        plain = [each for each in self._clusters if not isinstance(each.group, OwnGroup)]
        self._to_reread = plain if sum(map(len, plain)) <= _FEW_MENTIONS else []
        self._n_tokens, self._prefix = len(doc), prefix_of(doc)
        self._sizes = GroupSizes(doc.spans.data)

    def fit(self, doc: Doc) -> bool:
        if changed := self._sizes.changed_keys(doc.spans.data):
            if NOTES in changed or cluster_keys(changed, self._prefix):
                return False
            self._sizes = GroupSizes(doc.spans.data)
        return len(doc) == self._n_tokens and all(each.is_intact() for each in self._to_reread)

    @cached_property
    def by_extent(self) -> dict[Extent, list[Found]]:
        found = defaultdict(list)
        for cluster in self._clusters:
            for extent, number in cluster.number_of.items():
                found[extent].append((cluster, number))
        return found

    @cached_property
    def by_token(self) -> dict[int, list[Found]]:
        found = defaultdict(list)
        for cluster in self._clusters:
            covered = 0  # Mentions of one cluster may overlap.
            for start, end in cluster.extents:
                mention = cluster, cluster.number_of[start, end]
                for token in range(max(start, covered), end):
                    found[token].append(mention)
                covered = max(covered, end)
        return found


class ClusterIndex:
    """Make one for each question, or for several between which nothing can edit the Doc."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        kept = getattr(doc.spans, CLUSTER_INDEX, None)
        self._tables = kept if kept and kept.fit(doc) else self._read()

    def clusters_at(self, token: Token) -> list[IndexedCluster]:
        return self._look_up(lambda tables: tables.by_token.get(token.i, ()))

    def cluster_with(self, mention: Span) -> IndexedCluster | None:
        extent = mention.start, mention.end
        return next(iter(self._look_up(lambda tables: tables.by_extent.get(extent, ()))), None)

    def _look_up(self, find: Callable[[_Tables], Iterable[Found]]) -> list[IndexedCluster]:
        if not all(cluster.is_intact_at(number) for cluster, number in find(self._tables)):
            self._tables = self._read()
        return [cluster for cluster, _ in find(self._tables)]

    def _read(self) -> _Tables:
        tables = _Tables(self._doc)
        setattr(self._doc.spans, CLUSTER_INDEX, tables)
        return tables
