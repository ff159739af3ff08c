"""Where in a Doc the readers, components and writers find what they share."""

SPEAKERS = "speakers"  # doc.spans: one span a turn, labelled with the speaker
GENRE = "genre"  # doc.user_data
DOC_ID = "doc_id"  # doc.user_data
CONLLU_SOURCE = "structpred_conllu"  # doc.user_data: the lines of each sentence as read
PRESETS = "structpred_presets"  # doc.user_data: sentence starts set before the first parse

ROOT_LABEL = "ROOT"
WHITESPACE_LABEL = "dep"
