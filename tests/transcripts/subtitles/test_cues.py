"""Where subtitles break, and when they are shown."""

import random
from itertools import pairwise

import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.transcripts.subtitles.cues import SubtitleError, cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from tests.support.timed import restore, spoken, timed_doc

# Each word has its class, its head and its label.
UD_TREE = """Yesterday/NOUN/5/obl:tmod the/DET/4/det very/ADV/3/advmod old/ADJ/4/amod
    ferry/NOUN/5/nsubj carried/VERB/5/ROOT my/PRON/7/nmod:poss sister/NOUN/5/obj to/ADP/10/case
    New/PROPN/10/compound York/PROPN/5/obl and/CCONJ/14/cc she/PRON/14/nsubj has/AUX/14/aux
    stayed/VERB/5/conj there/ADV/14/advmod"""
SPACY_TREE = """Yesterday/NOUN/5/npadvmod the/DET/4/det very/ADV/3/advmod old/ADJ/4/amod
    ferry/NOUN/5/nsubj carried/VERB/5/ROOT my/PRON/7/poss sister/NOUN/5/dobj to/ADP/5/prep
    New/PROPN/10/compound York/PROPN/8/pobj and/CCONJ/5/cc she/PRON/14/nsubj has/AUX/14/aux
    stayed/VERB/5/conj there/ADV/14/advmod"""
TIGER_TREE = """Gestern/ADV/1/mo brachte/VERB/1/ROOT die/DET/4/nk alte/ADJ/4/nk Fähre/NOUN/1/sb
    meine/DET/6/nk Schwester/NOUN/1/oa nach/ADP/1/mo Bad/PROPN/9/pnc Ems/PROPN/7/nk
    weil/SCONJ/14/cp sie/PRON/14/sb dort/ADV/13/mo arbeiten/VERB/14/oc will/AUX/1/mo"""


def cues(doc, **options):
    return cues_of(doc, SubtitleOptions(**options))


def lines(doc, **options):
    return [line for cue in cues(doc, **options) for line in cue.lines]


def shown(doc, **options):
    return [(cue.start, cue.end, " | ".join(cue.lines)) for cue in cues(doc, **options)]


def parsed(lang, tree):
    words, pos, heads, deps = zip(*(word.split("/") for word in tree.split()))
    doc = Doc(spacy.blank(lang).vocab, words, pos=pos, heads=list(map(int, heads)), deps=list(deps))
    TIMES.set(doc, [[0, len(doc.text) - 1, 0.0, len(doc) / 3]])
    return doc


@pytest.mark.parametrize("tree", [UD_TREE, SPACY_TREE], ids=["ud", "spacy"])
@pytest.mark.parametrize("lang", ["en", "xx"])
def test_lines_break_where_the_tree_does(tree, lang):
    doc = parsed(lang, tree)
    assert lines(doc, max_line_length=60)[-1] == "and she has stayed there"
    for length in range(18, 60):
        found = lines(doc, max_line_length=length)
        for phrase in ("the very old ferry", "my sister", "to New York", "and she has stayed"):
            assert any(phrase in line for line in found), found


def test_german_lines_break_by_the_labels_of_spacys_pipelines():
    doc = parsed("de", TIGER_TREE)
    assert lines(doc, max_line_length=70)[-1] == "weil sie dort arbeiten will"
    for length in range(16, 60):
        found = lines(doc, max_line_length=length)
        for phrase in ("die alte Fähre", "meine Schwester", "nach Bad Ems", "weil sie dort"):
            assert any(phrase in line for line in found), found


def test_an_article_keeps_a_word_even_where_its_phrase_must_break():
    found = lines(parsed("xx", UD_TREE), max_line_length=13)
    assert not any(line.endswith("the") for line in found)


def test_a_postposition_stays_with_the_word_before_it():
    tree = """meri/PRON/1/nmod:poss bahan/NOUN/6/nsubj purane/ADJ/3/amod bazaar/NOUN/6/obl
        mein/ADP/3/case sabziyan/NOUN/6/obj kharidti/VERB/6/ROOT hai/AUX/6/aux"""
    for length in range(20, 50):
        assert any(
            "bazaar mein" in line for line in lines(parsed("xx", tree), max_line_length=length)
        )


@pytest.mark.parametrize(
    ("lang", "text", "phrases"),
    [
        (
            "en",
            "so we sent the letter to Dr. Irene Holt and paid two point five million for a van",
            ["the letter", "Dr. Irene Holt", "two point five million", "a van"],
        ),
        (
            "de",
            "gestern brachte der Nachbar einen Kuchen und wir tranken Kaffee mit dem Pfarrer",
            ["der Nachbar", "einen Kuchen", "dem Pfarrer"],
        ),
        (
            "de",
            "am Abend fuhr Dr. Holt zum Bahnhof und zahlte zwei Komma fünf Prozent für ihre Reise",
            ["Dr. Holt", "zum Bahnhof", "zwei Komma fünf", "für ihre Reise"],
        ),
        ("fr", "Vous avez vraiment vendu notre vieille maison ? Quelle horreur !", ["maison ?"]),
    ],
)
def test_without_a_tree_the_words_themselves_decide(lang, text, phrases):
    doc = timed_doc(spacy.blank(lang), *spoken(text))
    for length in range(24, 60):
        found = lines(doc, max_line_length=length)
        assert all(any(phrase in line for line in found) for phrase in phrases), found


def test_the_bundled_pipeline_gives_good_lines(bundled):
    text = (
        "The storm has affected almost two million lives in the north of the country. "
        "Questions are being asked because the government did not protect the city."
    )
    assert [cue.lines for cue in cues(bundled(timed_doc(bundled, *spoken(text))))] == [
        ["The storm has affected", "almost two million lives"],
        ["in the north of the country."],
        ["Questions are being asked"],
        ["because the government", "did not protect the city."],
    ]


def test_restored_marks_count_and_guide(blank):
    readable = "When Ida came home, nobody was there. Did she call anyone that night?"
    doc = timed_doc(blank, *spoken(readable.lower().translate(str.maketrans("", "", ",.?"))))
    assert lines(restore(doc, readable), max_line_length=36) == [
        "When Ida came home,",
        "nobody was there.",
        "Did she call anyone that night?",
    ]


def test_lines_are_even_and_leave_no_orphan(blank):
    assert lines(timed_doc(blank, *spoken("word " * 9))) in (
        ["word word word word", "word word word word word"],
        ["word word word word word", "word word word word"],
    )


def test_a_word_longer_than_a_line_has_its_own(blank):
    address = "https://example.org/" + "x" * 40
    assert lines(timed_doc(blank, *spoken(f"see {address} today"))) == ["see", address, "today"]


def test_a_no_break_space_holds(blank):
    assert lines(timed_doc(blank, ("far 10\xa0km", 0, 1)), max_line_length=7) == ["far", "10\xa0km"]


@pytest.mark.parametrize("lang", ["zh", "xx"])
def test_text_without_spaces_breaks_at_its_marks(lang):
    clauses = [
        "我们明天早上八点去图书馆看书，",
        "然后在附近的餐厅吃午饭。",
        "你要不要和我们一起去「看看」？",
    ]
    doc = timed_doc(spacy.blank(lang), ("".join(clauses), 0, 9))
    assert lines(doc) == clauses
    for length in range(6, 30):
        found = lines(doc, max_line_length=length + 2)
        assert "".join(found) == doc.text
        assert not any(line[0] in "，。」？" or line[-1] == "「" for line in found)
        assert max(map(len, found)) <= length // 2 + 1


def test_text_without_spaces_breaks_between_timed_words():
    words = ["我们", "明天", "早上", "参观", "图书馆", "附近", "新建", "博物馆"]
    doc = spacy.blank("zh")("".join(words))
    starts = [doc.text.index(word) for word in words]
    TIMES.set(doc, [[i, i + len(w), i / 4, (i + len(w)) / 4] for i, w in zip(starts, words)])
    for length in range(12, 36):
        assert all(doc.text.index(line) in starts for line in lines(doc, max_line_length=length))


def test_a_sound_has_a_cue_of_its_own(blank):
    doc = timed_doc(blank, ("We left.", 0, 1), ("[Music]", 1, 2), ("It rained.", 2, 3))
    doc[6].is_sent_start = True
    assert [cue.lines for cue in cues(doc)] == [["We left."], ["[Music]"], ["It rained."]]


def test_the_time_of_a_cue_is_shared_out_by_characters(blank):
    doc = timed_doc(blank, ("We all left. Then it rained for days on end.", 10, 14.4))
    assert [cue.start for cue in cues(doc, max_lines=1)] == [10_000, 11_300]
    TIMES.set(doc, [[0, 12, 10, 14.4], [13, 44, 10, 14.4]])  # As its two lines.
    assert [cue.start for cue in cues(doc, max_lines=1)] == [10_000, 11_300]


def test_a_cue_does_not_hang_through_a_silence(blank):
    doc = timed_doc(blank, *spoken("and then we"), *spoken("all went home", 4))
    assert shown(doc) == [(0, 1500, "and then we"), (4000, 5500, "all went home")]
    assert shown(timed_doc(blank, ("yes I did", 1, 60))) == [(1000, 4500, "yes I did")]


def test_an_article_before_a_silence_keeps_its_time(blank):
    doc = timed_doc(blank, *spoken("we saw the"), *spoken("old ferry", 9))
    assert shown(doc) == [(0, 1500, "we saw the"), (9000, 10_167, "old ferry")]


def test_untimed_words_stay_with_their_sentence(blank):
    pieces = [("It cost", 0, 1), ("$40.", None, None), ("12", None, None), ("were sold.", 30, 31)]
    assert shown(timed_doc(blank, *pieces)) == [
        (0, 1780, "It cost $40."),
        (29_860, 31_500, "12 were sold."),
    ]


@pytest.mark.parametrize("wrong", [0.0, 5000.0])
def test_one_wrong_time_is_reported_and_displaces_nothing_else(blank, wrong):
    pieces = [*spoken("We all left early.", 10), *spoken("Then it rained hard.", 20)]
    right = shown(timed_doc(blank, *pieces))
    pieces[2] = "left", wrong, wrong + 0.3
    with pytest.warns(UserWarning, match="'left' cannot have been said at .*, at 00:00:10.$"):
        assert shown(timed_doc(blank, *pieces)) == right


@pytest.mark.parametrize(("text", "start"), [("Right.", 0.5), ("Not at all.", 1.4)])
def test_crosstalk_without_speakers_keeps_its_time(blank, text, start):
    doc = timed_doc(blank, *spoken("So we should all go home now."), *spoken(text, start))
    assert [(cue.start, cue.lines) for cue in cues(doc)][1] == (1000 * start, [text])


@pytest.mark.parametrize("is_one_cue", [True, False])
def test_text_with_too_little_time_keeps_its_start_and_delays_nothing(blank, is_one_cue):
    text = "Then it rained for days on end in all of the northern hills."
    words = [(word, 30 + i / 1000, 30 + i / 1000) for i, word in enumerate(text.split())]
    crammed = [(text, 30, 30.2)] if is_one_cue else words
    doc = timed_doc(blank, ("We left.", 0, 2), *crammed, *spoken("It stopped at last.", 30.5))
    assert [(cue.start, " ".join(cue.lines)) for cue in cues(doc)[1:]] == [
        (30_000, text),
        (30_500, "It stopped at last."),
    ]
    assert cues(doc)[1].end > 34_000


def test_a_few_words_without_a_duration_are_no_crosstalk(blank):
    instant = [(word, 1, 1) for word in "and then all of us".split()]
    doc = timed_doc(blank, *spoken("We sat down"), *instant, *spoken("went home.", 1))
    assert [" ".join(cue.lines) for cue in cues(doc)] == [doc.text]


def test_words_that_an_aligner_crammed_together_can_still_be_read(blank):
    words = ("Then it rained for days on end. " * 6).split()
    crammed = [(word, 2 + i / 1000, 2.001 + i / 1000) for i, word in enumerate(words)]
    found = cues(timed_doc(blank, ("We left.", 0, 2), *crammed, ("Then it stopped.", 30, 31)))
    assert min(cue.end - cue.start for cue in found) > 833
    assert found[-1].start == 30_000


def test_a_remark_does_not_cut_a_long_cue_short(blank):
    doc = timed_doc(blank, ("So this is the plan for the week.", 1, 5, "A"), ("Mhm.", 2, 3, "B"))
    assert [cue.start for cue in cues(doc)] == [1000, 2000]


def test_a_brief_turn_starts_early_and_delays_nothing(blank):
    question, answer = ("Is it done?", 0, 1, "A"), ("Yes.", 1.3, 1.5, "B")
    doc = timed_doc(blank, question, answer, ("Then we can all go home.", 1.5, 4, "A"))
    assert [times[:2] for times in shown(doc)] == [(0, 1000), (1000, 1500), (1500, 4500)]


@pytest.mark.parametrize(
    ("has_names", "expected"),
    [
        (False, ["So this is the plan.", "- Mhm.", "- For all of next week.", "- Fine."]),
        (True, ["A: So this is the plan.", "B: Mhm.", "A: For all of next week.", "B: Fine."]),
    ],
)
def test_without_voice_tags_each_change_of_speaker_shows(blank, has_names, expected):
    plan = [("So this is the plan.", 0, 3, "A"), ("For all of next week.", 6, 9, "A")]
    doc = timed_doc(blank, *plan, ("Mhm.", 2, 3, "B"), ("Fine.", 10, 11, "B"))
    found = cues_of(doc, SubtitleOptions(speaker_names=has_names), has_voice_tags=False)
    assert [line for cue in found for line in cue.lines] == expected


def test_names_are_shown_once_a_turn_and_count_towards_the_line(blank):
    doc = timed_doc(blank, ("We left at dawn. It rained all day.", 0, 4, "Ida Holt"))
    assert lines(doc, speaker_names=True) == ["Ida Holt: We left at dawn.", "It rained all day."]
    assert max(map(len, lines(doc, speaker_names=True, max_line_length=8))) <= 8


def random_pieces(rng, is_orderly):
    vocabulary = "the a of and we it's left van coast, rained. Ida 42 extraordinarily ? <i>".split()
    pieces, now, speaker = [], 0.0, "A"
    for _ in range(rng.randrange(1, 60)):
        text = " ".join(rng.choices(vocabulary, k=rng.choice([1, 1, 1, 6])))
        start = now = now + rng.choice([0] * 8 + [0.4, 3, 20])
        end = now = now + 0.1 * len(text)
        if rng.random() < 0.1:
            speaker = rng.choice("ABC")
        if not is_orderly and pieces:
            wrong = [(None, None), (start, start), (end, start), (start, end + 30), (-1, 0)]
            start, end = rng.choice([(start, end), (rng.uniform(0, 99), end), *wrong])
        pieces.append((text, start, end, speaker))
    return pieces


@pytest.mark.filterwarnings("ignore:.* cannot have been said")
@pytest.mark.parametrize("is_orderly", [True, False])
def test_what_holds_for_any_input(blank, is_orderly):
    for seed in range(300):
        rng = random.Random(seed)
        pieces = random_pieces(rng, is_orderly)
        n_lines, length = rng.choice([1, 2, 2, 3]), rng.choice([5, 20, 42])
        least, most = rng.choice([(5 / 6, 7), (0, 0.001), (2, 2)])
        options = {"max_lines": n_lines, "max_line_length": length}
        doc = timed_doc(blank, *pieces)
        try:
            found = cues(doc, min_duration=least, max_duration=most, **options)
        except SubtitleError:
            assert not is_orderly, seed  # By chance, the times may seem to start again.
            continue

        said = [(word, piece[3]) for piece in pieces for word in piece[0].split()]
        read = [(word, cue.speaker) for cue in found for word in " ".join(cue.lines).split()]
        assert read == said if is_orderly else sorted(read) == sorted(said), seed
        for cue in found:
            assert 0 <= cue.start < cue.end <= cue.start + 1000 * most, seed
            assert 1 <= len(cue.lines) <= n_lines, seed
            assert all(len(line) <= length or " " not in line for line in cue.lines), seed
        for cue, following in pairwise(found):
            assert (cue.end if is_orderly else cue.start) <= following.start, seed
            is_long_enough = cue.end - cue.start >= 1000 * least
            assert is_long_enough or cue.end in {other.start for other in found}, seed
