import csv
import io
import json
import tracemalloc

import pytest

from spacy_structpred.doc.keys import RECORD
from spacy_structpred.formats import FormatError, read_docs, write_jsonl

pytestmark = pytest.mark.filterwarnings("ignore:.*taken for the names of the columns")

TEXTS = ["Mia hired a bike, and she rode it.", 'It had a "slow" puncture; why?', "Fine\nuntil noon"]
ROWS = [{"id": f"00{i}", "text": text, "price": "1.50"} for i, text in enumerate(TEXTS)]


def table(rows=ROWS, header=None, **dialect):
    writer = csv.writer(file := io.StringIO(), **{"lineterminator": "\n"} | dialect)
    writer.writerows([header or rows[0], *(row.values() for row in rows)])
    return file.getvalue()


@pytest.fixture
def records(shared_blank, tmp_path):
    """Save a table, and give the fields of each record that is written for it."""

    def records(content, name="a.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        write_jsonl(read_docs(tmp_path / name, shared_blank, **options), file := io.StringIO())
        return list(map(json.loads, file.getvalue().splitlines()))

    return records


def texts_of(records):
    return [record["text"] for record in records]


SAVED = {
    "clean": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "all quoted, with tabs": table(quoting=csv.QUOTE_ALL, delimiter="\t"),
    "Windows": "\ufeff" + table(lineterminator="\r\n"),
    "Unicode text": table(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "Excel's hint": "sep=;\n" + table(delimiter=";"),
    "a title": "Bike reviews\n\n" + table(),
    "padded titles": "Bike reviews,,\nExported,2031-05-04,\n,,\n" + table(),
    "a title with commas": "Bikes, May, north\n" + table(),
    "a title with another separator": "Bikes, May\n" + table(delimiter=";"),
    "empty rows": "\n" + table().replace("1.50\n", "1.50\n,,\n\n"),
    "empty columns": table([{"": "", **row, " ": ""} for row in ROWS]),
    "only the rows end in a separator": table().replace("1.50", "1.50,"),
    "only the header does": table().replace("price", "price,"),
    "a padded header": table(header=[" id ", " text ", " price "]),
    "typed": table(delimiter="|", quoting=csv.QUOTE_ALL).replace("|", ", "),
    "no last line end": table().rstrip(),
    "joined": table(ROWS[:1]) + "\ufeff" + table(ROWS[1:]),
}


@pytest.mark.parametrize("column", ["text", "Text", "remark"])
@pytest.mark.parametrize("way", SAVED)
def test_every_way_to_save_a_table_reads_the_same(records, way, column):
    encoding = "utf-16" if isinstance(SAVED[way], bytes) else "utf-8"
    text = SAVED[way].decode(encoding) if encoding == "utf-16" else SAVED[way]
    found = records(text.replace("text", column).encode(encoding))
    assert found == [row | {column: row["text"]} for row in ROWS]


def test_cells_stay_as_they_are(records):
    row = {"text": " Hi,\r\nBo. ", "note": " a\r\n\tb ", "long": "x" * 200_000, "none": ""}
    (found,) = records(table([row]))
    assert found == row


def test_no_column_is_lost_for_its_name(records):
    (found,) = records(",note,text,note,note_2,\n0,a,Hi there,b,c,d\n")
    assert list(found) == ["column_1", "note", "note_3", "note_2", "column_6", "text"]
    assert list(found.values()) == ["0", "a", "b", "c", "d", "Hi there"]


def test_a_row_without_a_text_is_kept(records):
    assert [row["id"] for row in records("id,text\n1,\n2,Hi\n3, \n")] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "header", ["text", "Guest comments", "Bikes, May\nText", "What went well?"]
)
def test_one_column_needs_no_quotation_marks(records, header):
    lines = ["Well, it was cheap", '"Stop," he said, twice', "Cold; wet, and dark", '"Yes, thanks"']
    assert texts_of(records("\n".join([header, *lines]))) == [*lines[:3], "Yes, thanks"]


def test_quotation_marks_in_a_tsv_may_be_text(records):
    lines = [
        '"Ride on."',
        '"Stop," he said',
        '"It never closes',
        "plain",
        'a wheel of 28"',
        '"A, b"',
    ]
    content = "id\ttext\n" + "".join(f"{i}\t{line}\n" for i, line in enumerate(lines))
    assert texts_of(records(content, "a.tsv")) == lines


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("name,said\nAnna Maria Berg,We got lost twice\n", ["We got lost twice"]),
        (",said\n0,We got lost twice\n", ["We got lost twice"]),
        ("shop,comment\nNorth,Good\nSouth,Bad\n", ["Good", "Bad"]),
        ("id,kind,said\n1,text,We got lost twice\n", ["We got lost twice"]),
        ("Time,How was the ride?\n2031/05/04 9:00,It was long.\n", ["It was long."]),
        ("id,所感\n1,自転車はとても速かった\n", ["自転車はとても速かった"]),
        (
            "Spring survey\n\nOpen answer\nWe got lost twice, or more\n",
            ["We got lost twice, or more"],
        ),
        ("Guest name,Open answer\nMia Lund,We got lost on the way\n", ["We got lost on the way"]),
        ("n,2031,Questions?\n1,40,May I bring a dog?\n", ["May I bring a dog?"]),
        ("Time,Tell us about it.\n2031/05/04,It was long.\n", ["It was long."]),
        ('place,said\n"San Luis, AZ",We got lost twice\n', ["We got lost twice"]),
        ('id,text,note\n1,"Fine" he said,x\n"2"x,"Good",y\n', ['"Fine" he said', "Good"]),
        ("id,text\n", []),
        ("", []),
    ],
)
def test_the_only_plausible_column_is_the_text(records, content, texts):
    assert texts_of(records(content)) == texts


@pytest.mark.parametrize("first", ["Mia,Lovely", "Mia,Good story", "guest,said"])
def test_a_header_that_may_be_data_is_pointed_out(records, first):
    with pytest.warns(UserWarning, match="a.csv, line 1: this row is taken for the names"):
        records(f"{first}\nBo,We got lost twice\n")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("guest,Review\nBo,We got lost twice\n", {}),
        ("stars,said\n2,We got lost twice\n", {}),
        ("guest,said\nBo,We got lost twice\n", {"text_column": "said"}),
    ],
)
def test_a_plain_header_needs_no_word(records, content, options):
    assert texts_of(records(content, **options)) == ["We got lost twice"]


def test_a_column_may_be_empty_at_first(records):
    found = records("stars,comment\n" + "4,\n" * 150 + "1,It broke\n")
    assert texts_of(found) == [""] * 150 + ["It broke"]


def test_the_first_of_several_headers_names_the_columns(records):
    codes = '"{""Id"":""when""}","{""Id"":""q""}"'
    found = records(f"Day,Q1\nThe day,How was it?\n{codes}\n2031-05-04,It was far too long.\n")
    assert found[-1].items() >= {"Day": "2031-05-04", "text": "It was far too long."}.items()


def test_another_column_can_be_chosen(records):
    (found,) = records("text,Reply\nIt broke.,We are sorry.\n", text_column="reply")
    assert found == {
        "text": "It broke.",
        "Reply": "We are sorry.",
        "structpred_text": found["Reply"],
    }


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("n,ask,reply\n1,Is it far?,It is not far.\n", {}, '--text-column: "n", "ask", "reply"'),
        ("n,guest\n1,Mia Lund\n2,Bo Ek\n", {}, '--text-column: "n", "guest"'),
        ("n,text\n1,Hi\n", {"text_column": "body"}, 'no column "body".* "n", "text"'),
        ("1,It was cheap,5\n2,It broke,1\n", {}, "line 1: .*no header"),
        ("good,Very cheap\nbad,It broke\n", {}, "line 1: .*no header"),
        ("N/A,It was cheap\n2,It broke at once\n", {}, "line 1: .*no header"),
        ("id,item,comment\n" + "1,red town bike,\n" * 150, {}, '"item", "comment"'),
        ("r9,Thanks\nr10,We got lost twice\n", {}, "line 1: .*no header"),
        ("Is it far?\nMay I bring my own saddle?\n", {}, "line 1: .*no header"),
        ("It was cheap.\nIt broke.\n", {}, "line 1: .*no header"),
        (b"id,text\n1,caf\xe9 au lait\n", {}, "line 2: this is not UTF-8"),
    ],
)
def test_what_is_unclear_is_named(records, content, options, message):
    with pytest.raises(FormatError, match=message):
        records(content, **options)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,Cheap, and good,5", "3 cells, and this row has 4"),
        ("2,Cheap, and good,", "3 cells, and this row has 4"),
        ("2,Cheap", "3 cells, and this row has 2"),
        ('2,"Cheap,5', "not closed"),
        (r'2,"A \"cheap\" one",5', "not doubled"),
        (f"2,{'x' * 101},5", "limit of 100 characters"),
    ],
)
def test_a_bad_row_costs_no_other(records, row, cause):
    errors, content = [], f'id,text,stars\n1,"a\nb",1\n{row}\n3,c,3\n4,"d",4\n'
    assert texts_of(records(content, on_error=errors.append, max_length=100)) == ["a\nb", "c", "d"]
    assert [(error.line, cause in error.cause) for error in errors] == [(4, True)]


def test_whispers_table_is_a_transcript(read):
    doc = read("a.tsv", "start\tend\ttext\n0\t1500\twe left\n1500\t2000\tearly\n")
    assert (doc[:]._.time_range, RECORD in doc.user_data) == ((0, 2), False)


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.jsonl"])
def test_records_are_streamed(shared_blank, tmp_path, name):
    rows = [{"text": "Hi", "more": "x" * 20_000}] * 1000
    lines = "\n".join(map(json.dumps, rows))
    content = {"a.csv": table(rows), "a.json": json.dumps(rows), "a.jsonl": lines}[name]
    (tmp_path / name).write_text(content)
    docs = read_docs(tmp_path / name, shared_blank)
    next(docs)
    tracemalloc.start()
    n_docs, peak = sum(1 for _ in docs), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert n_docs == 999
    assert peak < len(content) / 4


@pytest.mark.parametrize(
    ("name", "start", "filler"),
    [
        ("a.csv", "text\nHi\n", "word "),
        ("a.csv", 'id,text\n1,Hi\n2,"', "word " * 100 + "\n"),
        ("a.json", '[{"text": "Hi"}, {"text": "', "word "),
        ("a.jsonl", '{"text": "Hi"}\n{"text": "', "word "),
    ],
)
def test_an_endless_record_is_refused_before_its_end(records, name, start, filler):
    content = (start + filler * (21_000_000 // len(filler))).encode() + b"\xff"
    with pytest.raises(FormatError, match="limit of 10 characters"):
        records(content, name, max_length=10)
