import gc
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_structpred import Stream
from tests.support.helpers import small_tables, structpred

TALK = """good morning everyone let's get started maria finished the report yesterday she sent it to
the client in london but nobody has replied yet can you call the office today""".split()


@pytest.fixture(scope="module")
def editor():
    nlp = spacy.load("spacy_structpred")
    nlp.add_pipe("perceptron_disfluency")
    config = {"numbers": True, "glossary": ["PostgreSQL = post gres"]}
    nlp.add_pipe("perceptron_punctuator", config=config)
    return nlp


def captioned(nlp, words, **options):
    stream = Stream(nlp, **options)
    updates = [*map(stream.feed, words), stream.flush()]
    return " ".join(update.final for update in updates if update.final)


def bare(text):
    return [word.strip(",.?").lower() for word in text.split()]


def test_it_gives_the_sentences_and_capitals_of_the_whole_text(bundled, editor):
    whole = editor(" ".join(TALK))._.readable
    assert captioned(bundled, TALK).replace(",", "") == whole.replace(",", "")
    assert "perceptron_punctuator" not in bundled.pipe_names


@settings(max_examples=30)
@given(st.integers(0, 8), st.lists(st.integers(0, 9), max_size=8))
def test_each_word_is_final_once_and_in_time(bundled, delay, sizes):
    stream, final, n_fed = Stream(bundled, delay), [], 0
    for size in sizes:
        update = stream.feed(" ".join(TALK[n_fed : n_fed + size]))
        n_fed = min(n_fed + size, len(TALK))
        final += bare(update.final)
        assert final + bare(update.tentative) == TALK[:n_fed]
        assert len(final) == max(n_fed - delay, 0)
    assert final + bare(stream.flush().final) == TALK[:n_fed]
    assert stream.flush()[:2] == ("", "")


def test_a_change_of_speaker_makes_all_final(bundled):
    stream = Stream(bundled)
    stream.feed("are you coming", 1, 2, "Ann")
    update = stream.feed("yes", 2, 2.5, "Bob")
    assert (update.final, update.tentative) == ("Are you coming?", "Yes")
    assert [(word.speaker, word.starts_turn) for word in update.words[:2]] == [
        ("Ann", True),
        ("Ann", False),
    ]
    assert stream.feed("i am").final == ""  # Bob goes on.


@pytest.mark.parametrize(("text", "tentative"), [("then", "Then"), ("", "")])
def test_so_does_a_long_pause(bundled, text, tentative):
    stream = Stream(bundled)
    stream.feed("we left the office", 0, 1.5)
    assert stream.feed("", 1.5, 2).final == ""
    assert stream.feed(text, 6, 6.5)[:2] == ("We left the office.", tentative)


def test_a_partial_result_leaves_no_trace(bundled):
    stream = Stream(bundled)
    stream.feed("we met")
    assert stream.peek("in the park with a few of our friends")[:2] == (
        "",
        "We met in the park with a few of our friends",
    )
    assert stream.feed("in paris")[:2] == ("", "We met in Paris")


@pytest.mark.parametrize(
    "text",
    [
        "Good morning, everyone. The results were good and we are happy with all of them. Any "
        "questions? We have approx. ten minutes, e.g. for the iPhone's price.",
        "我们走了。",
    ],
)
def test_a_recognisers_own_marks_and_capitals_stay(bundled, text):
    assert captioned(bundled, text.split()) == text


def test_capitals_become_ordinary_case(bundled):
    assert captioned(bundled, [word.upper() for word in TALK]) == captioned(bundled, TALK)


def test_a_sound_stands_alone(bundled):
    words = ["thank you", "[APPLAUSE]", "we are glad"]
    assert captioned(bundled, words) == "Thank you. [APPLAUSE] We are glad."


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("uh so i was going to s-", "So I was going to."),
        ('He said, "Um, we left."', 'He said, "We left."'),
        ("We left (early, um) today.", "We left (early) today."),
    ],
)
def test_the_marks_of_a_word_that_is_left_out(editor, said, shown):
    assert captioned(editor, said.split()) == editor(said)._.readable == shown


@pytest.mark.parametrize("delay", [0, 1, 2])
def test_a_number_waits_for_its_end(editor, delay):
    said = "it cost one hundred and five point five million dollars last year"
    assert "$105.5 million" in captioned(editor, said.split(), delay=delay)


@pytest.mark.parametrize("delay", [2, 6, 20])
def test_a_clean_read_with_numbers_and_terms(editor, delay):
    said = """um we we paid uh two hundred forty three thousand five hundred and sixty seven dollars
    for post gres in twenty twenty one"""
    assert (
        captioned(editor, said.split(), delay=delay) == "We paid $243,567 for PostgreSQL in 2021."
    )


def test_a_number_has_the_time_of_all_its_words(editor):
    stream = Stream(editor)
    for second, word in enumerate("uh twenty five percent left".split()):
        stream.feed(word, second, second + 1, "Ann")
    assert [word[:5] for word in stream.flush().words] == [
        ("25%", 1, 4, "Ann", True),
        ("left.", 4, 5, "Ann", False),
    ]


def test_digits_without_end_are_not_held_for_ever(editor):
    stream = Stream(editor)
    assert any(stream.feed(word).final for word in ["four", "nine", "two"] * 20)


PARTS = """um w- the we twenty five percent post gres I, No. NASA - ? [Music] 走 \x1b e\u0301 it's q
    "Um, um) a@b.org""".split()


@settings(max_examples=60)
@given(st.integers(0, 4), st.lists(st.tuples(st.sampled_from(PARTS), st.sampled_from("AAAB"))))
def test_any_words(editor, delay, words):
    stream = Stream(editor, delay)
    updates = [stream.feed(word, speaker=speaker) for word, speaker in words]
    shown = [word.text for update in (*updates, stream.flush()) for word in update.words]
    assert all(text and text == text.strip() for text in shown)
    assert "".join(shown).count("a@b.org") == sum(word == "a@b.org" for word, _ in words)


def test_streams_on_threads_share_a_pipeline(editor):
    talks = [TALK[first:] * 3 for first in range(6)]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda words: captioned(editor, words), talks))
    assert together == [captioned(editor, words) for words in talks]


def test_nothing_is_kept_of_old_words(editor):
    stream, n_strings, sizes = Stream(editor), len(editor.vocab.strings), []
    tracemalloc.start()
    for _ in range(3):
        stream.feed(" ".join(TALK * 100))
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    stream.feed("xylographically")
    assert sizes[2] - sizes[1] < 20_000
    assert len(editor.vocab.strings) == n_strings


def test_a_punctuator_without_a_parser_or_a_context_model(tmp_path):
    (text := tmp_path / "text.txt").write_text(
        "Der Hund schläft, weil er müde ist. Kommt sie? " * 99
    )
    small = small_tables("perceptron_punctuator")
    structpred(
        "train", "perceptron_punctuator", text, text, "-o", tmp_path / "de", "--lang", "de", *small
    )
    shown = "Der Hund schläft, weil er müde ist. Kommt sie? Der Hund schläft, weil er müde ist."
    assert captioned(spacy.load(tmp_path / "de"), bare(shown)) == shown


def test_bad_arguments_change_nothing(bundled):
    with pytest.raises(ValueError, match="delay"):
        Stream(bundled, delay=-1)
    with pytest.raises(ValueError, match="structpred train perceptron_punctuator"):
        Stream(spacy.blank("fi"))
    stream = Stream(bundled)
    stream.feed("we left")
    for arguments in [(b"no",), ("no", float("nan")), ("no", "1.5"), ("no \ud800",)]:
        with pytest.raises((TypeError, ValueError)):
            stream.feed(*arguments)
    assert stream.flush().final == "We left."
