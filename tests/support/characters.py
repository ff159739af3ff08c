from spacy_structpred.doc.referents.entities import is_character, with_lone_speakers


def rows_of_characters(doc):
    """The name, the other names, the kind and the gender, as the table of characters has them."""
    entities = filter(is_character, with_lone_speakers(doc))
    return [(each.name, "; ".join(each.other_names), each.kind, each.gender) for each in entities]


def names_of_rows(doc):
    return [
        {name, *filter(None, others.split("; "))} for name, others, *_ in rows_of_characters(doc)
    ]
