import pytest

from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.cast_table import read_cast
from spacy_structpred.tasks.coref.characters.cast import CastRow

ROWS = [
    CastRow("", "Zoë Orr", ["Zoë", "Miss Orr"], "", "female"),
    CastRow("", "Ken", [], "", ""),
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "cast.csv").write_bytes(text.encode(encoding))
        return read_cast(tmp_path / "cast.csv")

    return read


@pytest.mark.parametrize(
    "text",
    [
        "name,other_names,gender\nZoë Orr,Zoë; Miss Orr,female\nKen,,\n",
        '\ufeffname;other_names;gender\r\nZoë Orr;"Zoë; Miss Orr";F\r\nKen;;\r\n;;\r\n',
        "Gender\tOther names\tName\tnotes\nFemale\tZoë;Miss Orr;\tZoë  Orr\tx\n?\t\tKen\t\n",
        'sep=;\nname;other_names;gender\nZoë Orr;"Zoë\nMiss Orr";woman\nKen\n',
        'My cast\n\nname, other_names, gender\nZoë Orr, "Zoë, Miss Orr", female\nKen\n',
        # Excel has read the commas as text, and has split the rows at the semicolons.
        "name,other_names,gender;\nZoë Orr,Zoë; Miss Orr,female\nKen,,;\n",
        "name,other_names,gender\nZoë Orr,Zoë; Miss Orr,f\n\ufeffname,other_names,gender\n,Ken,\n",
    ],
)
def test_as_people_save_it(read, text):
    assert read(text) == ROWS


def test_utf_16_and_a_single_column(read):
    assert [row.name for row in read("Name\r\nZoë\r\nAcme, Inc.\r\n", "utf-16")] == [
        "Zoë",
        "Acme, Inc.",
    ]


def test_accents_are_composed_and_a_code_page_is_refused(read):
    assert read("name\nZoe\u0308\n")[0].name == "Zo\u00eb"
    with pytest.raises(FormatError, match=r"line 2: .* CSV UTF-8"):
        read("name\nKen\u00e9 Orr\n", "cp1252")


def test_the_guard_against_formulas_is_taken_off(read):
    (row,) = read("document,name,other_names\n'=a,'@ann,\"'Tis;' +Bo\"\n")
    assert row[:3] == ("=a", "@ann", ["'Tis", "+Bo"])


def test_a_comma_before_a_suffix_is_a_part_of_the_name(read):
    assert read('name,other_names\nAcme,"Acme, Inc."\n')[0].other_names == ["Acme, Inc."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row names the columns"),
        ("Ann,Annie,female\n", "no row names the columns"),
        ("name,gender\nAnn,femal\n", "line 2: the gender 'femal' is none of male, female"),
        ("name,kind\nAnn,\nRex,dog\n", "line 3: the kind 'dog' is none of person, people"),
        ("name;other_names\nAnn;Annie; Nan\n", "line 2: .* must be in quotation marks"),
        ('name,other_names\nAnn,"Annie\nKen,\n', "line 2: .* not closed"),
        ("name,Name\nAnn,Ken\n", "line 1: two columns are named name"),
    ],
)
def test_a_fault_is_named(read, text, message):
    with pytest.raises(FormatError, match=message):
        read(text)
