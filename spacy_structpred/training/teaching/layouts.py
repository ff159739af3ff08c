"""Give a passage what clean corpora lack and users' texts have: lists, wrapped lines and the like.

Every function returns a changed copy, in which the sentences are still the same.
"""

import string
from random import Random

import numpy as np

from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training.teaching.labelled_text import insert, keep, unlabelled

# The student must know these even if the text lacks them, or it could not tell them from emoji.
KNOWN_BULLETS = "---**••·–+>"
# This one stands for all that it does not know, and is used only at the start of a line.
_RARE_BULLET = "▪"
# A word of each is the number of the item.
_NUMBERINGS = (["{}", "."], ["{}", ")"], ["(", "{}", ")"])
_EMOJI = [*map(chr, range(0x1F300, 0x1F650)), *"❤✨✅☺", *[":)", ":-)", ";)", ":(", ":D"] * 40]
_QUOTES = (['"'], ['"'], ['"'], ["'"], ["(", ")"])
_ELLIPSES = ([".", ".", "."], [".", ".", "."], ["..."], [".."])
_NARROWEST_LINE, _WIDEST_LINE = 30, 100
_SHORTEST_SYLLABLE = 3
_LONG_WORD = 6
_LONGEST_ITEM = 25


def as_lists(words: np.ndarray, rng: Random) -> np.ndarray:
    """Runs of short sentences become items, on lines or inline, with or without a full stop."""
    words, insertions, is_kept = words.copy(), [], np.ones(len(words), bool)
    n_items = 0
    for sentence in sentence_slices(words["starts_sentence"]):
        if sentence.stop - sentence.start > _LONGEST_ITEM or rng.random() < 0.25:
            if n_items and sentence.start:
                words["gap"][sentence.start] = max(words["gap"][sentence.start], Gap.LINE_BREAK)
            n_items = 0
            continue
        if not n_items:
            gap = rng.choice([Gap.LINE_BREAK, Gap.LINE_BREAK, Gap.SPACE])
            bullets = KNOWN_BULLETS if gap == Gap.SPACE else KNOWN_BULLETS + _RARE_BULLET
            marker = rng.choice([[rng.choice(bullets)], rng.choice(_NUMBERINGS)])
            numbers = rng.choice(["123456789", "123456789", "abcdefghi"])
            # Without a stop before it, a number in a line more likely ends a sentence: "Room 4."
            has_stops = rng.random() < 0.5 or (gap == Gap.SPACE and marker in _NUMBERINGS)
            if sentence.start and words["form"][sentence.start - 1] == "." and rng.random() < 0.4:
                words["form"][sentence.start - 1] = ":"
        new = unlabelled([part.format(numbers[n_items % len(numbers)]) for part in marker], gap)
        insertions.append((sentence.start, _as_start_of(words, sentence.start, new, Gap.SPACE)))
        is_kept[sentence.stop - 1] = has_stops or words["form"][sentence.stop - 1] != "."
        n_items += 1
    places = [place for place, new in insertions for _ in new]
    return keep(insert(words, insertions), np.insert(is_kept, places, True))


def with_quotes(words: np.ndarray, rng: Random) -> np.ndarray:
    words, insertions = words.copy(), []
    for sentence in sentence_slices(words["starts_sentence"]):
        if rng.random() < 0.25 and not words["is_punctuation"][sentence.start]:
            marks = rng.choice(_QUOTES)
            opening = unlabelled(marks[:1], words["gap"][sentence.start])
            insertions.append((sentence.start, _as_start_of(words, sentence.start, opening)))
            insertions.append((sentence.stop, unlabelled(marks[-1:], Gap.NONE)))
    return insert(words, insertions)


def with_emoji(words: np.ndarray, rng: Random) -> np.ndarray:
    """They follow a sentence, or take the place of its full stop."""
    words, insertions = words.copy(), []
    for sentence in sentence_slices(words["starts_sentence"]):
        if rng.random() < 0.4:
            emoji = unlabelled(rng.choices(_EMOJI, k=rng.choice([1, 1, 1, 2, 3])), Gap.SPACE)
            last = words[sentence.stop - 1 :][:1]
            if last["form"] == "." and rng.random() < 0.4:
                last["form"], last["gap"] = emoji["form"][0], Gap.SPACE
                continue
            if last["form"] == "." and rng.random() < 0.5:
                last["form"] = "!"
            insertions.append((sentence.stop, emoji))
    return insert(words, insertions)


def with_final_numbers(words: np.ndarray, rng: Random) -> np.ndarray:
    """Numbers that look like the start of an item, but end a sentence: "page 4." and "it.[4]"."""
    words, insertions, has_citations = words.copy(), [], rng.random() < 0.5
    is_glued = rng.random() < 0.5
    for sentence in sentence_slices(words["starts_sentence"]):
        last_two = words["form"][sentence][-2:].tolist()
        if last_two[0].isalpha() and last_two[-1] == "." and rng.random() < 0.3:
            number = str(rng.randint(1, rng.choice([9, 40])))
            if has_citations and is_glued:  # As spaCy's rules leave it
                words["form"][sentence.stop - 2] += f".[{number}"
                words["form"][sentence.stop - 1] = "]"
            elif has_citations:
                insertions.append((sentence.stop, unlabelled(["[", number, "]"], Gap.NONE)))
            else:
                insertions.append((sentence.stop - 1, unlabelled([number], Gap.SPACE)))
    return insert(words, insertions)


def with_ellipses(words: np.ndarray, rng: Random) -> np.ndarray:
    """They take the place of commas."""
    words, insertions = words.copy(), []
    for comma in (words["form"] == ",").nonzero()[0].tolist():
        if rng.random() < 0.25:
            first, *rest = rng.choice(_ELLIPSES)
            words["form"][comma], words["gap"][comma] = first, rng.choice([Gap.NONE, Gap.SPACE])
            insertions += [(comma + 1, unlabelled([dot], Gap.SPACE)) for dot in rest]
    return insert(words, insertions)


def with_abbreviations(words: np.ndarray, rng: Random) -> np.ndarray:
    """Cut words short, most of all those before a number or a name, and end some with a letter."""
    words, insertions = words.copy(), []
    forms, starts = words["form"], words["starts_sentence"]
    for i, (form, following) in enumerate(zip(forms.tolist(), forms[1:])):
        if starts[i + 1] or not form.isalpha():
            continue
        if following == "." and starts[i + 2 : i + 3].all():
            if len(form) > _SHORTEST_SYLLABLE and rng.random() < 0.1:
                forms[i + 1] = f"{rng.choice(string.ascii_uppercase)}."
                words["gap"][i + 1], words["syntax"][i + 1] = Gap.SPACE, 0
        elif words["gap"][i + 1] != Gap.NONE and rng.random() < _chance_of_cut(form, following):
            is_label = following[0].isdigit() and rng.random() < 0.5
            short = form[: rng.randint(2, max(4, len(form) * 2 // 3))]
            forms[i] = short.title() if is_label else short
            insertions.append((i + 1, unlabelled(["."], Gap.NONE)))
    return insert(words, insertions)


def _chance_of_cut(form: str, following: str) -> float:
    if following[0].isdigit():
        return 0.8 if len(form) >= _LONG_WORD or form.istitle() else 0.3 * (len(form) > 4)
    if len(form) < _LONG_WORD:
        return 0
    return 0.1 if form.istitle() and following.istitle() else 0.02 * following.islower()


def wrapped(words: np.ndarray, rng: Random) -> np.ndarray:
    """Break the lines at a fixed width, and in some passages hyphenate the words there."""
    words, insertions, column = words.copy(), [], 0
    width, is_hyphenated = rng.randint(_NARROWEST_LINE, _WIDEST_LINE), rng.random() < 0.5
    for i, (form, gap) in enumerate(zip(words["form"].tolist(), words["gap"].tolist())):
        column = len(form) if gap >= Gap.LINE_BREAK else column + gap + len(form)
        if column > width and gap == Gap.SPACE:
            column = len(form)
            if is_hyphenated and form.isalpha() and len(form) >= 2 * _SHORTEST_SYLLABLE:
                cut = rng.randint(_SHORTEST_SYLLABLE - 1, len(form) - _SHORTEST_SYLLABLE)
                first = words[i : i + 1].copy()
                first["form"], first["syntax"]["head"] = f"{form[:cut]}-", 0
                insertions.append((i, first))
                words["form"][i], words["starts_sentence"][i] = form[cut:], False
            words["gap"][i] = Gap.LINE_BREAK
    return insert(words, insertions)


def _as_start_of(words: np.ndarray, start: int, new: np.ndarray, gap: int = Gap.NONE) -> np.ndarray:
    """Let `new` start the sentence in the place of the word at `start`, which follows `gap`."""
    new["starts_sentence"][0] = True
    words["starts_sentence"][start], words["gap"][start] = False, gap
    return new
