"""`Stream`: the pipeline's models, run again on the last few words as each new one is heard."""
