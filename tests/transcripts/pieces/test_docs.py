import spacy

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.formats import read_docs, write_docs
from tests.support.helpers import starts_of
from tests.support.transcripts import presets_of, srt, times_of, vtt


def test_tokenized_input(read):
    assert [token.text for token in read("a.txt", "don't  e-mail me.", tokenized=True)] == [
        "don't",
        " ",
        "e-mail",
        "me.",
    ]


def test_breaks_bind_the_parser(read, segparser):
    assert 1 not in starts_of(segparser("Nora bought a kettle"))
    assert 2 in starts_of(segparser(read("a.txt", "Nora\n\nbought a kettle")))


def test_overlapping_cues_make_no_silence(read):
    text = vtt(("long story", 0, 9), ("right", 1, 2), ("short", 9, 9.3), ("next", 10.3, 11))
    assert presets_of(read("a.vtt", text, pause=1)) == ["long", "next"]


def test_only_a_line_of_a_transcript_is_a_sound(read):
    cues = "we (all) sang", "(door\nslams)", "and", "[ __ ]", "left\n- [sighs]", "then"
    assert presets_of(read("a.srt", srt(*cues))) == ["we", "(", "and", "-", "then"]
    assert times_of(read("a.srt", srt("we\nsang\n[Music]"))) == [
        ("we sang", 0, 1),
        ("[Music]", 0, 1),
    ]
    assert presets_of(read("a.txt", "(He left. She stayed.)"))[1:] == []
    assert read("a.txt", "(He left.)")[1].is_sent_start is None


def test_a_sound_is_a_sentence_and_no_mention(read, tmp_path):
    nlp = spacy.load("spacy_structpred", config={"components.latent_coref.keep_singletons": True})
    sounds = ["[Music]", "(Nora laughs. She claps)", "[Applause]"]
    speech = ["the band played for Nora", "it was loud and the", "crowd loved it"]
    (tmp_path / "a.srt").write_text(srt(*(cue for pair in zip(speech, sounds) for cue in pair)))
    (doc,) = nlp.pipe(read_docs(tmp_path / "a.srt", nlp))
    write_docs([doc], tmp_path / "a.spacy")
    for each in (doc, *nlp.pipe(read_docs(tmp_path / "a.spacy", nlp))):
        found = [sentence for sentence in each.sents if sentence.text[0] in "[("]
        assert [sentence.text for sentence in found] == sounds
        mentioned = {token.i for cluster in get_clusters(each) for m in cluster for token in m}
        assert mentioned
        assert mentioned.isdisjoint(token.i for sentence in found for token in sentence)
