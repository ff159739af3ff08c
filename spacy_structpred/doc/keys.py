"""Where in a Doc the readers, components and writers find what they share."""

SPEAKERS = "speakers"  # doc.spans: one span a turn, labelled with the speaker
QUOTES = "quotes"  # doc.spans: direct speech, with its quotation marks
OWN_QUOTES = "structpred_quotes"  # doc.spans: the same, where QUOTES is the user's own group
MULTIWORDS = "multiword_tokens"  # doc.spans: written tokens that were cut into several words
NOTES = "structpred_notes"  # doc.spans: see `notes`
PARTIAL = "structpred_partial"  # doc.user_data: the name of a scheme that marks only some mentions
GENRE = "genre"  # doc.user_data
DOC_ID = "doc_id"  # doc.user_data
SIGNATURES = "structpred_bundled"  # doc.user_data: which layers the bundled weights wrote
ORIGINAL = "structpred_original"  # doc.user_data: shared by a training Doc and its respellings
RECORD = "structpred_record"  # doc.user_data: the other fields of a JSON record, as JSON
SPAN_PREFIX = "structpred_span_prefix"  # doc.user_data: the clusters' prefix, if not the default
DEFAULT_SPAN_PREFIX = "coref_clusters"  # doc.spans, with _1, _2 and so on
# An attribute of doc.spans, which is never saved. The index holds spans, and so the Doc, which a
# weak dictionary would then keep alive.
CLUSTER_INDEX = "structpred_cluster_index"

# The kinds of note that need not start and end where tokens do
PREFIX_NOTE, TEXT_NOTE, QUOTE_NOTE = "prefix", "text", "quote"

# doc.user_data: the text that the tables were written for
TEXT, TEXT_LENGTH = "structpred_text", "structpred_text_length"
LINKS = "structpred_links"  # doc.user_data: one of the tables of `offset_rows`
CONLLU_SOURCE = "structpred_conllu"  # doc.user_data, in older Docs: the lines, without offsets

ROOT_LABEL = "ROOT"
WHITESPACE_LABEL = "dep"
