"""What the model makes of the mention that a speech tag gives as a quote's speaker."""

from bisect import bisect_left
from functools import cached_property

from spacy_structpred.tasks.coref.speakers.narration import POSSESSORS
from spacy_structpred.tasks.coref.speakers.scene import FIRST_PERSON, NOBODY, Scene
from spacy_structpred.tasks.coref.speakers.turns import Quote


class Tags:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def speaker(self, quote: Quote) -> int:
        """A mention, or NOBODY if the tag tells no more than any narration does."""
        scene, mention = self._scene, quote.speaker
        if mention == NOBODY:
            return self._narrator_at(quote.verb + 1) if quote.is_tagged else NOBODY
        if not quote.is_tagged and scene.mention_heads[mention] < scene.quotes[quote.number][0]:
            return NOBODY
        mention = self._within_narration(mention, quote.number)
        if scene.may_speak(mention):
            return mention
        owner = self._owner_of(mention)
        # In `was the answer` and `the report said`, the noun itself looks like a verb of speech.
        head = scene.mention_heads[mention]
        verb = scene.heads[head] if quote.verb == head else quote.verb
        is_sayer = verb not in (NOBODY, head) and scene.says[verb]
        return mention if owner == NOBODY and is_sayer else owner

    def _within_narration(self, mention: int, quote: int) -> int:
        """In `said he, "and his wife`, a parser may find a couple."""
        scene, inner = self._scene, mention + 1
        runs_on = scene.mention_ends[mention] > scene.narration_after(quote).stop
        if runs_on and inner < len(scene.mention_heads):
            return inner if scene.mention_heads[inner] == scene.mention_heads[mention] else mention
        return mention

    def _owner_of(self, thing: int) -> int:
        """As in `was her reply`, `said Ann's voice` and `cried the voice of Ann`."""
        scene, head = self._scene, self._scene.mention_heads[thing]
        for mention in scene.mentions_in(range(*scene.cast.spans[thing, :2])):
            word = scene.mention_heads[mention]
            if scene.heads[word] == head != word and scene.may_speak(mention):
                is_owner = scene.labels[word] in POSSESSORS
                if is_owner or (scene.is_name(mention) and scene.cast.is_person[mention]):
                    return mention
        return NOBODY

    @cached_property
    def _narrators(self) -> tuple[list[int], set[int]]:
        """The mentions of the narration that are an I, and the forms that they have."""
        scene = self._scene
        is_own = (scene.cast.persons == FIRST_PERSON) & (scene.quotes_around < 0)
        mentions = is_own.nonzero()[0].tolist()
        return mentions, {scene.forms[scene.mention_heads[mention]] for mention in mentions}

    def _narrator_at(self, word: int) -> int:
        """The end of `said I.` is often read as an initial, which is no mention."""
        scene, (mentions, forms) = self._scene, self._narrators
        if word == scene.n_words or scene.forms[word] not in forms:
            return NOBODY
        return mentions[
            max(bisect_left(mentions, word, key=scene.mention_heads.__getitem__) - 1, 0)
        ]
