"""The input and the output of `structpred live`."""
