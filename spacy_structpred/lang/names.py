"""Titles, and the other words around and inside a name. They turn up in any language."""

# A gender, and the words of a title. Two of these titles never belong to one person.
MAIDEN_TITLE = "female", "miss mademoiselle mlle signorina señorita fräulein fraulein"
PLAIN_TITLE = "male", "mr mister monsieur signor señor herr"
DISTINCT_TITLES = [
    ("female", "mrs missus madame madam mme signora señora frau"),
    ("male", "master"),
    ("male", "sir"),
    ("male", "lord"),
    ("female", "lady"),
    ("female", "dame"),
    ("", "dr doctor prof professor"),
    ("", "capt captain"),
    ("", "col colonel"),
    ("", "maj major"),
    ("", "gen general"),
    ("", "adm admiral"),
    ("", "lt lieut lieutenant"),
    ("", "sgt sergeant"),
    ("", "cpl corporal"),
]
_TITLED_OFFICES = """president senator sen governor gov mayor minister chancellor secretary
    ambassador representative rep congressman congresswoman councillor chairman chairwoman
    commissioner judge officer coach"""
# A person may have these beside any other.
OPEN_TITLES = {
    "male": """king prince emperor duke earl count baron marquis viscount tsar czar sultan sheikh
        pope cardinal father brother friar uncle grandfather grandpa papa squire don
        comte vicomte marquess parson deacon monseigneur""",
    "female": """ms queen princess empress duchess countess baroness marchioness viscountess mother
        sister aunt auntie aunty grandmother grandma granny mamma widow mistress doña comtesse
        marquise contessa""",
    "": f"""{_TITLED_OFFICES} justice reverend rev bishop archbishop pastor rabbi imam inspector
        detective constable sheriff commander nurse cousin hon comrade citizen citoyen marshal""",
}
_GENDERS = {
    word: gender
    for gender, words in (MAIDEN_TITLE, PLAIN_TITLE, *DISTINCT_TITLES, *OPEN_TITLES.items())
    for word in words.split()
}

# Coreference knows all of the above, from its model's file. The rules know these parts.
_ABBREVIATED = "mr mrs ms dr prof".split()
_TELLING_A_FAMILY_APART = """mister sir lord master king prince duke uncle monsieur miss lady dame
    madam madame queen princess duchess aunt mx doctor professor captain colonel rev
    reverend""".split()
TITLE_GENDERS = {word: _GENDERS.get(word, "") for word in _ABBREVIATED + _TELLING_A_FAMILY_APART}
ABBREVIATED_TITLES = {word + stop for word in _ABBREVIATED for stop in ("", ".")}
OFFICES = set(
    f"{_TITLED_OFFICES} premier ceo executive director spokesman spokeswoman leader".split()
)
ENDEARMENTS = ("dear", "dearest", "poor")

_COMMON_PARTICLES = set("de del della der den di da du la le van von bin al".split())
PARTICLES = _COMMON_PARTICLES | {"dos", "ibn", "el"}
LINKS = _COMMON_PARTICLES | set("""of for the on upon and & - . 's ’s " “ ”""".split())
SUFFIXES = set("inc ltd llc co corp plc jr sr".split())
