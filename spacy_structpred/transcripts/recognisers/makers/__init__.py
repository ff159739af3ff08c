"""A module for each maker's JSON, which turns it into pieces.

One that knows a whole response has `is_own` and `read`. One that knows a stream has `is_message`,
`results`, which says of each result in a message whether it is final, and `read_finals`.
`segments` reads the shape that Whisper and others share.
"""
