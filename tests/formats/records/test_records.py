import io
import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, PARTIAL, RECORD
from spacy_structpred.doc.multiwords import get_multiwords, set_multiword_records
from spacy_structpred.formats import FormatError, read_docs, write_docs, write_jsonl
from tests.support.helpers import ROOT, clusters_of, starts_of, structpred

ROWS = [{"id": 1, "text": "Mia hired a bike.", "tags": [{"a": None}]}, {"id": 2, "text": ""}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.fixture
def read_all(shared_blank, tmp_path):
    def read_all(content, name="a.jsonl", **options):
        (tmp_path / name).write_text(content, "utf-8")
        return list(read_docs(tmp_path / name, shared_blank, **options))

    return read_all


@pytest.fixture
def annotated(read_all, bundled):
    return lambda *file, **options: lines_of(bundled.pipe(read_all(*file, gold=False, **options)))


def lines_of(docs):
    write_jsonl(docs, file := io.StringIO())
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        json.dumps(ROWS),
        "\ufeff\n" + json.dumps(ROWS, indent=2).replace("\n", "\r\n"),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        "\n".join(json.dumps([row]) for row in ROWS),
    ],
)
def test_every_layout_of_records_reads_the_same(read_all, name, content):
    found = list(map(json.loads, lines_of(read_all(content, name)).splitlines()))
    assert [{key: record[key] for key in row} for record, row in zip(found, ROWS)] == ROWS


def test_a_value_may_be_cut_anywhere_between_two_reads(read_all):
    rest = r'", "n": -1.5e10, "t": true, "text": "\u00e9\ud83d\ude00"}]'
    for size in range(65_536 - 25 - len(rest), 65_536 - 20):
        docs = read_all('[{"text": "a"}, {"x": "' + "x" * size + rest, "a.json")
        assert [doc.text for doc in docs] == ["a", "é😀"]


def test_a_bad_item_is_named_and_bad_json_ends_the_file(read_all):
    errors, content = [], '[{"text": "a"},\n7,\n{"text": 7},\n{"text": "b"},\n{"text" "c"}, {}]'
    assert [doc.text for doc in read_all(content, "a.json", on_error=errors.append)] == ["a", "b"]
    assert [error.line for error in errors] == [2, 3, 5]
    assert "the rest of the file is not read" in errors[-1].cause


def test_null_is_an_empty_text(read_all):
    line = lines_of(docs := read_all('[{"ID": 4, "text": null}]', "a.json"))
    assert (docs[0].text, docs[0].user_data[DOC_ID]) == ("", "4")
    assert json.loads(line).items() >= {"ID": 4, "text": None}.items()
    assert lines_of(read_all(line)) == line


def test_an_array_that_is_cut_short(read_all):
    with pytest.raises(FormatError, match="not JSON"):
        read_all('[{"text": "a"},', "a.json")


def test_the_text_field_is_found_once_for_the_file(read_all):
    errors, content = [], '{"said": "We got lost twice"}\n{"x": "y"}\n{"said": "It was so far"}'
    docs = read_all(content, on_error=errors.append)
    assert [doc.text for doc in docs] == ["We got lost twice", "It was so far"]
    assert [(error.line, '"said"' in error.cause) for error in errors] == [(2, True)]


def test_records_and_transcripts_are_told_apart(read_all):
    timed = [{"text": "we left", "start": 0.5, "end": 1.0}, {"text": "so", "start": 1, "end": 2}]
    (doc,) = read_all(json.dumps(timed), "a.json")
    assert RECORD not in doc.user_data
    assert len(read_all(json.dumps(timed), "a.json", text_column="text")) == 2
    assert len(read_all("\n".join(map(json.dumps, timed)))) == 2
    dated = [row | {"start": "2031-05-04", "end": "2031-05-05"} for row in timed]
    assert len(read_all(json.dumps(dated), "a.json")) == 2
    (doc,) = read_all('{"audio_filepath": "a.wav", "text": "we left", "pred_text": "we laughed"}')
    assert doc.text.strip() == "we laughed"
    manifest = '{"audio_filepath": "a.wav", "pred_text_x": "we left", "pred_text_y": "we laughed"}'
    (doc,) = read_all(manifest, text_column="pred_text_y")
    assert (doc.text.strip(), doc.user_data[DOC_ID]) == ("we laughed", "a.wav")


@pytest.mark.parametrize(
    ("format", "content"), [("json", json.dumps(ROWS)), ("csv", "id,text\n1,Mia left.\n2,\n")]
)
def test_standard_input(annotate, format, content):
    output = annotate("--input-format", format, "--format", "jsonl", stdin=content).stdout
    assert [int(json.loads(line)["id"]) for line in output.splitlines()] == [1, 2]


@pytest.mark.parametrize("number", ["1.10", "1e400", "-0", "0.1234567890123456789012", "9" * 5000])
def test_numbers_stay_as_they_were_written(read_all, number):
    line = f'{{"id": {number}, "deep": [{{"n": {number}}}], "text": "Hi there"}}\n'
    assert lines_of(docs := read_all(line)) == line
    assert docs[0].user_data[DOC_ID] == number


def test_a_name_that_comes_twice_loses_no_value(read_all):
    line = lines_of(read_all('{"n": 1, "n": 2, "text": "Hi there"}'))
    assert json.loads(line) == {"n": 1, "n_2": 2, "text": "Hi there"}


QUOTED = '"Go," said Mia Lund. She left.'


@pytest.mark.parametrize(
    "fields",
    [
        *({name: 0} for name in ("sentences", "clusters", "quotes", "ents", "structpred")),
        {"sentences": [], "clusters": [], "quotes": [], "ents": [], "speakers": []},
        {"sentences": None, "clusters": None, "quotes": None, "ents": None, "id": None},
        {"sentences": [["Go"]], "clusters": [[[0, 0], [3, 3]]], "speakers": [[0, 900, "A"]]},
        {"clusters": [[[6, 10], [25, 29]]], "speakers": [[0, 5, 1]]},
        {"ents": [{"start_char": 1, "end_char": 3, "label": "GAME"}]},
        {"ents": [{"start_char": 1, "end_char": 3, "label": "GAME", "score": 1}]},
        {"spans": [{"start": 1, "end": 3, "label": "GAME"}], "answer": "accept"},
        {"speakers": [["Mia", "host"]], "partial": "no", "Text": "other", "id": [1]},
        {"sentences": 1, "structpred_sentences": 2},
    ],
    ids=str,
)
def test_a_field_of_the_users_always_survives(read_all, annotated, fields):
    line = annotated(json.dumps({"text": QUOTED, **fields}))
    assert json.loads(line).items() >= fields.items()
    (doc,) = read_all(line)
    assert (len(list(doc.sents)), clusters_of(doc)) == (2, [["Mia Lund", "She"]])
    assert "Mia Lund" in [entity.text for entity in doc.ents]
    assert lines_of([doc]) == annotated(line) == line


def test_ours_takes_a_prefix(annotated):
    record = json.loads(annotated(json.dumps({"text": QUOTED, "sentences": 2, "clusters": "x"})))
    assert len(record["structpred_sentences"]) == 2
    assert record["structpred_clusters"] == [[[11, 19], [21, 24]]]


def test_a_key_that_the_user_adds_to_our_field_survives(annotated):
    record = json.loads(annotated(json.dumps({"text": QUOTED})))
    record["sentences"][0]["mood"] = "cross"
    assert json.loads(annotated(json.dumps(record))).items() >= record.items()


def test_a_second_column_leaves_the_results_for_the_first(annotated):
    first = annotated(json.dumps({"text": QUOTED, "reply": "It rained."}))
    second = annotated(first, text_column="reply")
    assert json.loads(second).items() >= json.loads(first).items()
    assert json.loads(second)["structpred_sentences"][0]["text"] == "It rained."
    assert annotated(second) == second


def test_a_text_survives_the_removal_of_its_labels(annotated):
    text = "Clerk: Bo rang.\nMia: He did."
    record = json.loads(annotated(json.dumps({"text": text}), speaker_lines=True))
    assert (record["text"], record["structpred_text"]) == (text, "Bo rang.\nHe did.")


@pytest.mark.parametrize("value", ["no", "False", "0", ""])
def test_a_denial_is_no_scheme(read_all, value):
    (doc,) = read_all(json.dumps({"text": "Hi", "clusters": [[[0, 2]]], "partial": value}))
    assert PARTIAL not in doc.user_data


CUES = (
    "1\n00:00:01,000 --> 00:00:03,500\n- my sister lives in oslo she is a nurse\n- is she\n\n"
    "2\n00:00:04,000 --> 00:00:05,000\n[Music]\n\n3\n00:00:09,000 --> 00:00:10,250\nyes she is\n"
)
SOURCES = {
    "story.txt": (ROOT / "examples/story.txt").read_text("utf-8"),
    "talk.json": (ROOT / "examples/talk.json").read_text("utf-8"),
    "cues.srt": CUES,
    "notes.md": "# Mia Lund\n\n- She runs `make it`\n- and rests\n",
    "spaces.jsonl": json.dumps({"text": "\n Mia  left.\u00a0She\twaved \n\n Bye. \n"}),
}


@pytest.fixture(scope="module")
def punctuating():
    nlp = spacy.load("spacy_structpred")
    nlp.add_pipe("perceptron_punctuator")
    return nlp


def outputs_of(docs, folder):
    formats = ["jsonl", "conllu", "text", "html", "characters"]
    if "start" in json.loads(lines_of(docs))["sentences"][0]:
        formats += ["srt", "vtt", "transcript"]
    for format in formats:
        write_docs(docs, folder / format, format)
    outputs = {format: (folder / format).read_text("utf-8") for format in formats}
    # A record has a heading in a transcript.
    return outputs | {"transcript": outputs.get("transcript", "").removeprefix("# 1\n\n")}


@pytest.mark.parametrize("name", SOURCES)
def test_our_records_read_back_whole(read_all, punctuating, tmp_path, name):
    docs = list(punctuating.pipe(read_all(SOURCES[name], name, pause=1)))
    direct = outputs_of(docs, tmp_path)
    (doc,) = read_all(direct["jsonl"])
    assert doc.to_json()["tokens"] == docs[0].to_json()["tokens"]
    assert outputs_of([doc], tmp_path) == direct
    assert lines_of(punctuating.pipe(read_all(direct["jsonl"], gold=False))) == direct["jsonl"]


@pytest.mark.parametrize("name", ["talk.json", "story.txt"])
def test_the_records_of_earlier_versions_keep_their_sentences(read_all, punctuating, name):
    record = json.loads(lines_of(punctuating.pipe(read_all(SOURCES[name], name))))
    del record["structpred"]
    assert json.loads(lines_of(read_all(json.dumps(record))))["sentences"] == record["sentences"]


def test_a_pronoun_that_stayed_in_such_a_record_stays(read_all, annotated):
    record = json.loads(annotated(json.dumps({"text": "Mia Lund came. She sat and she ate."})))
    del record["structpred"]
    record["sentences"][1]["resolved"] = "She sat and Mia Lund ate."
    (doc,) = read_all(json.dumps(record))
    assert doc._.coref_resolved == "Mia Lund came. She sat and Mia Lund ate."


def test_converting_first_changes_no_result(read_all, annotated):
    line = json.dumps({"text": "Mia came. She sat.\n\nThen it rained. We left."})
    assert annotated(lines_of(read_all(line))) == annotated(line)


def test_tags_without_sentences_are_written(read_all, shared_blank):
    (doc,) = read_all(lines_of([Doc(shared_blank.vocab, ["Go", "on"], tags=["VB", "RP"])]))
    assert [token.tag_ for token in doc] == ["VB", "RP"]


def test_multiword_tokens_read_back(read_all, shared_blank):
    doc = Doc(shared_blank.vocab, ["d", "u", "pain"], [False, True, False], pos=["X"] * 3)
    words = [{"form": "de", "text": "d"}, {"form": "le", "text": "u"}]
    set_multiword_records(doc, [{"start_char": 0, "words": words}])
    assert get_multiwords(read_all(lines_of([doc]))[0]) == get_multiwords(doc) != []


def test_spacys_own_json_has_its_words_and_trees_read(read_all, bundled):
    written = bundled("Mia left.\n\nShe waved.").to_json()
    (doc,) = read_all(json.dumps(written))
    assert (doc.to_json()["tokens"], starts_of(doc)) == (written["tokens"], [0, 4])


def test_a_corrected_entity_splits_a_word(read_all, annotated):
    record = json.loads(annotated(json.dumps({"text": "We saw Oslofjord."})))
    record["ents"] = [{"start_char": 7, "end_char": 11, "label": "GPE"}]
    (doc,) = read_all(json.dumps(record))
    assert [(word.text, word.head.text) for word in doc[2:4]] == [
        ("Oslo", "saw"),
        ("fjord", "Oslo"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"text": "We left."', '"text": "We all left."', "do not match its text from character 2"),
        ('"head": 0', '"head": 1', "do not form a tree"),
        ('"head": 0', '"head": 9', "do not form a tree"),
        ('"pos": "VERB"', '"pos": "VERBAL"', "VERBAL"),
        ('"clusters"', '"structpred": {"times": [[0, 99, 0, 1]]}, "clusters"', '"times"'),
    ],
)
def test_a_damaged_record_is_named(read_all, annotated, old, new, message):
    line = annotated('{"text": "We left."}')
    with pytest.raises(FormatError, match=f"line 1: .*{message}"):
        read_all(line.replace(old, new, 1))


def test_the_commands_read_back_what_they_wrote(annotate):
    annotate("a.txt", "-o", "a.jsonl", files={"a.txt": "Mia left .\n\nshe waved ."})
    annotate("a.txt", "-o", "direct.conllu")
    for name in ("b.jsonl", "b.conllu"):
        structpred("convert", "a.jsonl", name)
    assert Path("b.jsonl").read_bytes() == Path("a.jsonl").read_bytes()
    assert Path("b.conllu").read_bytes() == Path("direct.conllu").read_bytes()


TEXTS = ["Mia hired a bike.", "She rode it home."]
PAIRS = [{"n": 1.5, "text": TEXTS[0]}, {"n": None, "text": TEXTS[1]}]


@pytest.mark.parametrize("column", ["text", "said"])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "table",
    [
        {"count": 2, "data": PAIRS, "errors": []},
        {"schema": {"fields": [{"name": "n"}]}, "data": PAIRS},
        {"n": [1.5, None], "text": TEXTS},
        {"n": {"0": 1.5, "7": None}, "text": {"0": TEXTS[0], "7": TEXTS[1]}},
        {"0": PAIRS[0], "7": PAIRS[1]},
        {"columns": ["n", "text"], "index": [0, 7], "data": [[*row.values()] for row in PAIRS]},
    ],
    ids=["wrapped", "table", "lists", "columns", "index", "split"],
)
def test_a_table_may_be_one_object(read_all, table, indent, column):
    content = json.dumps(table, indent=indent).replace("1.5", "1.50")
    first, second = lines_of(read_all(content.replace("text", column), "a.json")).splitlines()
    assert '"n": 1.50' in first
    assert json.loads(second).items() >= PAIRS[1].items()
    assert str(json.loads(second).get("index")) == ("7" if "7" in content else "None")


def test_an_object_with_a_text_and_records_needs_a_choice(read_all):
    content = json.dumps({"post": "Where can I hire one?", "replies": PAIRS})
    with pytest.raises(FormatError, match="both a text and a list"):
        read_all(content, "a.json")
    assert len(read_all(content, "a.json", text_column="post")) == 1
    assert [doc.text for doc in read_all(content, "a.json", text_column="text")] == TEXTS


@pytest.mark.parametrize("texts", [TEXTS, ["", "", *TEXTS]])
def test_bare_texts_are_not_joined_into_a_transcript(read_all, texts):
    rows = [{"text": text} for text in texts]
    for content in (json.dumps(texts), json.dumps(rows), "\n".join(map(json.dumps, rows))):
        assert [doc.text for doc in read_all(content, "a.json")] == texts


def test_the_text_may_be_inside_an_object(read_all):
    task = {"id": 4, "data": {"text": TEXTS[0], "by": {"bio": TEXTS[1]}}}
    assert json.loads(lines_of(read_all(json.dumps(task)))) == task | {"text": TEXTS[0]}
    assert read_all(json.dumps(task), text_column="data.by.bio")[0].text == TEXTS[1]
    with pytest.raises(FormatError, match=r'The columns are: "data\.text", "data\.by\.bio"$'):
        read_all(json.dumps(task), text_column="bio")


def test_a_bad_record_in_a_long_line_is_counted(read_all):
    errors, content = [], r'[{"text": NaN}, {"text": "cut \ud83d"}, {"text": "a"}, {"text": 4}]'
    assert [doc.text for doc in read_all(content, "a.json", on_error=errors.append)] == ["", "a"]
    assert [error.cause[:25] for error in errors] == [
        "record 2: it has half of ",
        "record 4: expected an obj",
    ]


@pytest.mark.parametrize("heading", ["", "# Setup\n\n"])
def test_code_stays_out_of_entities_in_a_record(read_all, annotated, heading):
    notes = f"{heading}Mia Lund typed `New York` and flew to Oslo.\n"
    direct, converted = annotated(notes, "a.md"), lines_of(read_all(notes, "a.md"))
    assert [entity["text"] for entity in json.loads(direct)["ents"]] == ["Mia Lund", "Oslo"]
    assert "ents" not in json.loads(converted)
    assert annotated(converted) == annotated(direct) == direct


def test_the_order_of_the_fields_says_nothing(read_all, annotated):
    def entities_in(record):
        (doc,) = read_all(json.dumps(record, sort_keys=True))
        return [entity.text for entity in doc.ents]

    task = {"text": "Mia Lund left.", "spans": [{"start": 9, "end": 13, "label": "X"}]}
    task["answer"] = "accept"
    assert entities_in(json.loads(annotated(json.dumps(task)))) == ["Mia Lund"]
    assert entities_in(json.loads(annotated('{"text": "Mia Lund left."}')) | task) == ["left"]


def test_times_may_come_back_as_whole_numbers(read_all, annotated):
    line = annotated(CUES, "a.srt")
    assert lines_of(read_all(line.replace(".0,", ","))) == line


@pytest.mark.parametrize("key", ["data", "results", "items"])
def test_long_indented_records_are_no_transcript(read_all, annotated, key):
    assert len(read_all(json.dumps({key: PAIRS * 40}, indent=1), "a.json")) == 80
    line = annotated(SOURCES["talk.json"], "talk.json")
    for value in (json.loads(line), [json.loads(line)]):
        assert lines_of(read_all(json.dumps(value, indent=1), "a.json")) == line
