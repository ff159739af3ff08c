"""The kinds of file that we neither read nor write, so that a refusal can name them."""

from mimetypes import MimeTypes
from pathlib import Path
from typing import NamedTuple

from spacy_structpred.files.compression import plain_name


class Kind(NamedTuple):
    name: str
    advice: str
    suffixes: str = ""
    media_types: str = ""  # Parts of the types that a file's first bytes may show.

    @property
    def refusal(self) -> str:
        return f"this is {self.name}, which cannot be read. {self.advice}"


_AS_TEXT = "Save it as plain text or Markdown"
_AS_IT_STANDS = f"{_AS_TEXT}. With --input-format text it is read as it stands"
_AS_TABLE = "Save it as CSV or JSON Lines"
_AS_CAPTIONS = "Save it as SRT or WebVTT"

_KINDS = (
    Kind("a PDF", _AS_TEXT, ".pdf", "/pdf"),
    Kind("a Word document", _AS_TEXT, ".doc .docx .docm .dotx", "wordprocessingml"),
    Kind("an OpenDocument text", _AS_TEXT, ".odt .fodt", "opendocument.text"),
    Kind("a Pages document", _AS_TEXT, ".pages"),
    Kind("an RTF document", _AS_TEXT, ".rtf"),
    Kind("an e-book", _AS_TEXT, ".epub .mobi .azw3 .fb2", "/epub"),
    Kind("a presentation", _AS_TEXT, ".ppt .pptx .odp", "presentation"),
    Kind("an Excel workbook", _AS_TABLE, ".xls .xlsx .xlsm .xlsb", "spreadsheetml"),
    Kind("a spreadsheet", _AS_TABLE, ".ods .numbers", "spreadsheet"),
    Kind("a Parquet or Arrow table", _AS_TABLE, ".parquet .arrow .feather", "vnd.apache"),
    Kind("a database", _AS_TABLE, ".db .sqlite .sqlite3 .sql", "sqlite"),
    Kind("YAML or TOML", _AS_TABLE, ".yaml .yml .toml"),
    Kind("an HTML page", _AS_IT_STANDS, ".html .htm .xhtml .mht .mhtml"),
    Kind("XML", _AS_IT_STANDS, ".xml .tei .eaf .svg"),
    Kind("LaTeX", _AS_IT_STANDS, ".tex .latex .bib"),
    Kind("reStructuredText", _AS_IT_STANDS, ".rst"),
    Kind("text with markup", _AS_IT_STANDS, ".adoc .asciidoc .org .wiki .textile .mdx"),
    Kind("an e-mail with its headers", _AS_IT_STANDS, ".eml .mbox .msg"),
    Kind("a Jupyter notebook", _AS_TEXT, ".ipynb"),
    Kind("a program", _AS_IT_STANDS, ".py .js .ts .css .c .h .cpp .java .go .rs .rb .php .sh"),
    Kind("captions in another format", _AS_CAPTIONS, ".ass .ssa .sub .scc .stl .smi .ttml .dfxp"),
    Kind("a Praat TextGrid", _AS_CAPTIONS, ".textgrid"),
    Kind("an archive", "Unpack it first", ".zip .tar .tgz .7z .rar .zst", "/zip tar 7z rar zstd"),
    Kind("a compressed file", "Give it the suffix .gz, .bz2 or .xz", "", "gzip bzip2 x-xz"),
    Kind("an image", "Run OCR on it first", ".webp", "image/"),
    Kind(
        "a recording",
        "Run a speech recogniser on it first",
        ".flac .m4a .ogg .mkv",
        "audio/ video/",
    ),
)
KINDS_BY_SUFFIX = {suffix: kind for kind in _KINDS for suffix in kind.suffixes.split()}
_MEDIA_TYPES = MimeTypes().types_map[True]  # Python's own table, without the system's.


def kind_by_name(path: Path) -> Kind | None:
    suffix = plain_name(path).suffix.lower()
    return KINDS_BY_SUFFIX.get(suffix) or kind_by_media_type(_MEDIA_TYPES.get(suffix, ""))


def kind_by_media_type(media_type: str) -> Kind | None:
    fitting = (k for k in _KINDS if any(part in media_type for part in k.media_types.split()))
    return next(fitting, None)
