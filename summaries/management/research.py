"""What the commands for the paper's systems share."""

from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.management import CommandParser

from ml.gold import PhraseExample
from ml.summarise.systems import TRAINED_SYSTEMS
from timelines.importers import BadFileError, Options
from timelines.importers.gold import read_gold
from timelines.management.file_command import explaining, plain_posts, read_file


def checkpoint_path(system: str) -> Path:
    """The application never uses these, since nothing records consent for a file."""
    return settings.DATA_DIR / "models" / f"{system}.safetensors"


def saved_checkpoints() -> dict[str, Path]:
    return {s: checkpoint_path(s) for s in TRAINED_SYSTEMS if checkpoint_path(s).exists()}


def add_examples_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--examples",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="whose gold highlights show the language model what a key phrase is",
    )


def read_examples(paths: Sequence[Path], options: Options) -> list[PhraseExample]:
    examples = []
    for path in paths:
        export = read_file(path, options)
        with explaining(path):
            if not (found := read_gold(export).phrase_examples(plain_posts(export, options))):
                raise BadFileError("It has no gold highlights to serve as examples.")
        examples += found
    return examples
