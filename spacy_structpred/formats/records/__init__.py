"""JSON and JSON Lines: a document to a record, with its other fields kept."""
