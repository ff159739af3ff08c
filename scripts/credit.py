"""An entry of the `sources` in a pipeline's meta."""

from typing import NamedTuple

GITHUB = "https://github.com"


class Credit(NamedTuple):
    name: str
    url: str
    author: str
    license: str
