"""A strategy for words of any kind."""

from hypothesis import strategies as st

ODD = [
    "😀",
    "👩‍👩‍👧",
    "שלום",
    "مرحبا",
    "\0",
    "a\0b",
    " ",
    "\n\n",
    "\t",
    "\xa0",
    '"',
    "İ",
    "_",
    "#",
    "e\u0301",
]
WORDS = st.one_of(
    st.sampled_from([*ODD, "Nora", "she", "it", "a", "kettle", "bought"]),
    st.text(st.characters(codec="utf-8"), min_size=1, max_size=5),
)
