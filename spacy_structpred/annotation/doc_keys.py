"""Where in a Doc the readers, components and writers find what they share."""

SPEAKERS = "speakers"  # doc.spans: one span a turn, labelled with the speaker
GENRE = "genre"  # doc.user_data
DOC_ID = "doc_id"  # doc.user_data
CONLLU_SOURCE = "structpred_conllu"  # doc.user_data: the lines of each sentence as read
PRESETS = "structpred_presets"  # doc.user_data: sentence starts set before the first parse
N_BEST = "structpred_n_best"  # doc.user_data: each sentence's offsets and its ranked trees
BOUNDARY_MARGINS = "structpred_boundaries"  # doc.user_data: each start's offset and margin
TIMES = "structpred_times"  # doc.user_data: offsets of words or cues, and their seconds
BUNDLED_MARKS = "structpred_bundled"  # doc.user_data: checksums of what the bundled weights wrote
ORIGINAL = "structpred_original"  # doc.user_data: shared by a training Doc and its respellings
RECORD = "structpred_record"  # doc.user_data: the other fields of a JSON record, as JSON
LINKS = "structpred_links"  # doc.user_data: each anaphor's offsets, its antecedent's, and margin
SPAN_PREFIX = "structpred_span_prefix"  # doc.user_data: the clusters' prefix, if not the default
DEFAULT_SPAN_PREFIX = "coref_clusters"  # doc.spans, with _1, _2 and so on

ROOT_LABEL = "ROOT"
WHITESPACE_LABEL = "dep"
