"""The shapes of JSON that speech recognisers write.

The module of a maker has `is_own`, which knows its JSON, and `read`, which returns the pieces.
`segments` reads the shape that Whisper and many others share.
"""
