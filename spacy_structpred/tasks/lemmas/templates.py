"""The lemmatizer's default templates. The structs in options.pyx explain the atoms."""

FEATURES = [
    "seen.word + seen.pos + seen.tag",
    "seen.{word,tag}",
    "lemma.known + lemma.count + lemma.tail + seen.word",
    "lemma.known + edit + tag",
    "lemma.word + pos",
    "edit + {pos,word,stem.last1,stem.last2,stem.last3,stem.length}",
    "edit + tag + {morph,shape,word,stem.last1,suffix3}",
    "edit + shape + length + pos",
    "start_edit + {pos,prefix4}",
]
