"""The `structpred` command."""

import io
import sys
import warnings

import click

from spacy_structpred import __version__
from spacy_structpred.cli.annotate import annotate
from spacy_structpred.cli.convert import convert
from spacy_structpred.cli.distill import distill
from spacy_structpred.cli.errors import ReportingGroup, format_warning
from spacy_structpred.cli.evaluate import evaluate
from spacy_structpred.cli.live import live
from spacy_structpred.cli.pretrain import pretrain
from spacy_structpred.cli.train import train


@click.group(
    cls=ReportingGroup,
    commands=[annotate, convert, distill, evaluate, live, pretrain, train],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="structpred")
def main() -> None:
    """Find sentences, parse and resolve coreference on a CPU."""
    warnings.formatwarning = format_warning
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Every format that we write is UTF-8.
