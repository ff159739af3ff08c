from spacy_structpred.doc.referents.entities import characters_in


def rows_of_characters(doc):
    """The name, the other names, the kind and the gender, as the table of characters has them."""
    entities = characters_in(doc)
    return [(each.name, "; ".join(each.other_names), each.kind, each.gender) for each in entities]


def names_of_rows(doc):
    return [
        {name, *filter(None, others.split("; "))} for name, others, *_ in rows_of_characters(doc)
    ]
