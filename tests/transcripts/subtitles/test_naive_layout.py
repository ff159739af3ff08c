"""The layout against trying every way to cut a few words into cues and lines."""

import random
from itertools import pairwise, product
from math import inf

import pytest

from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.transcripts.spoken.times import timed_passages
from spacy_structpred.transcripts.spoken.words import words_of
from spacy_structpred.transcripts.subtitles.layout import lay_out
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from tests.support.timed import timed_doc

TEXTS = "a to the home ferry carried extraordinarily left. rained? [Music] ＡＢ".split()


class Naive:
    """Lines and cues are ranges of the words' numbers."""

    def __init__(self, words, break_costs, options):
        self.words, self.break_costs, self.options = words, break_costs, options

    def width(self, part):
        own = self.words[part.start : part.stop]
        text = "".join(" " * word.follows_space + word.text for word in own).lstrip()
        return len(text) + text.count("Ａ") + text.count("Ｂ")

    def is_boundary(self, place):
        return place == len(self.words) or self.words[place].starts_sentence

    def unevenness(self, part):
        return 40 * (self.width(part) / self.options.max_line_length) ** 2

    def fits(self, line):
        return len(line) == 1 or self.width(line) <= self.options.max_line_length

    def fewest_lines(self, cue):
        if not cue:
            return 0
        size = max(size for size in range(1, len(cue) + 1) if self.fits(cue[:size]))
        return 1 + self.fewest_lines(cue[size:])

    def line_cost(self, line):
        is_whole = self.is_boundary(line.start) and self.is_boundary(line.stop)
        is_scrap = len(line) == 1 or self.width(line) < self.options.max_line_length / 4
        cost = self.break_costs[line.stop] + self.unevenness(line)
        return cost + 8 * sum(map(self.is_boundary, line[1:])) + 35 * (is_scrap and not is_whole)

    def is_allowed(self, cue, lines):
        options, own = self.options, self.words[cue.start : cue.stop]
        if not all(map(self.fits, lines)) or len(lines) > options.max_lines:
            return False
        if len(cue) == 1:
            return True
        return (
            len(lines) == self.fewest_lines(cue)
            and self.width(cue[:-1]) < options.max_lines * (options.max_line_length + 1)
            and own[-1].end - own[0].start <= options.max_duration
            and not any(b.starts_paragraph or b.start - a.end >= 2 for a, b in pairwise(own))
        )

    def cue_cost(self, lines):
        cue, options = range(lines[0].start, lines[-1].stop), self.options
        if not self.is_allowed(cue, lines):
            return inf
        cost = 5 + self.break_costs[cue.stop] - self.unevenness(cue) / len(lines)
        for before, after in pairwise(self.words[cue.start : cue.stop]):
            cost += 14 * max(after.start - before.end - 0.25, 0)
            if after.starts_sentence:
                cost += 40 if "[Music]" in (before.text, after.text) else 4
        if any(map(self.is_boundary, cue[1:])):
            cost += 25 * (2 - self.is_boundary(cue.start) - self.is_boundary(cue.stop))
        if cue.stop < len(self.words):
            time = self.words[cue.stop].start - self.words[cue.start].start - options.min_gap
            cost += 12 * max(options.reading_time(self.width(cue)) - time, 0)
            cost += 16 * max(1 - time / (2 * options.min_duration), 0)
            cost += 60 * (time < options.min_duration)
        return cost + sum(map(self.line_cost, lines))

    def least_cost(self):
        best = [0.0]
        for stop in range(1, len(self.words) + 1):
            cues = (lines for start in range(stop) for lines in ways_to_cut(start, stop))
            best.append(min(best[lines[0].start] + self.cue_cost(lines) for lines in cues))
        return best[-1]


def ways_to_cut(start, stop):
    inside = range(start + 1, stop)
    for are_cuts in product((False, True), repeat=len(inside)):
        bounds = [start, *(place for place, is_cut in zip(inside, are_cuts) if is_cut), stop]
        yield [range(*pair) for pair in pairwise(bounds)]


def random_words(nlp, rng):
    pieces, now = [], 0.0
    for text in rng.choices(TEXTS, k=rng.randint(1, 8)):
        pieces.append((text, now, now := now + rng.uniform(0.2, 0.6), rng.choice("AAAAAAAAAB")))
        now += rng.choice([0, 0, 0, 0.4, 0.4, 2.5])
    doc = timed_doc(nlp, *pieces)
    (words,) = timed_passages(words_of(doc), TIMES.get(doc))
    return words


def test_no_layout_costs_less(shared_blank):
    for seed in range(150):
        rng = random.Random(seed)
        words = random_words(shared_blank, rng)
        break_costs = [0.0, *(rng.choice([0, 2, 15, 60]) for _ in words[1:]), 0.0]
        options = SubtitleOptions(
            max_lines=rng.randint(1, 3),
            max_line_length=rng.choice([8, 14, 42]),
            max_duration=rng.choice([1.5, 7]),
            min_gap=rng.choice([0, 0.1]),
        )
        cues, naive = lay_out(words, break_costs, options), Naive(words, break_costs, options)
        assert [word for cue in cues for line in cue for word in line] == words
        ranges = [[range(words.index(x[0]), words.index(x[-1]) + 1) for x in cue] for cue in cues]
        assert sum(map(naive.cue_cost, ranges)) == pytest.approx(naive.least_cost()), seed


def test_a_gap_may_leave_a_cue_no_time(shared_blank):
    doc = timed_doc(shared_blank, ("we", 0.0, 0.1), ("left", 0.1, 0.4))
    (words,) = timed_passages(words_of(doc), TIMES.get(doc))
    assert lay_out(words, [0.0, 15.0, 0.0], SubtitleOptions(min_duration=0, min_gap=1)) == [[words]]


def test_each_place_needs_its_cost(shared_blank):
    with pytest.raises(ValueError, match="a cost before each word"):
        lay_out(words_of(shared_blank("we left")), [0.0], SubtitleOptions())
