"""Reads a file's dates. Day and month order is decided once for the whole file, never guessed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from dateutil import parser

from ml.temporal.times import DateOrder
from timelines.importers.export import BadFileError, Options

LONGEST_DATE = 80
DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
EPOCH = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")  # seconds or milliseconds
SPREADSHEET_DAYS = re.compile(r"[2-6]\d{4}([.,]\d+)?")  # a date cell that has lost its format
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
DOTTED_TIME = re.compile(r"(?<=[ T])(\d\d?)\.(\d\d)(?:\.(\d\d))?(?![\d.])")
# dateutil reads "GMT+2" the POSIX way, as two hours behind; people and browsers mean ahead.
NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
# Parsed against both, a date shows which of its parts were really there.
DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))


def read_dates(cells: Sequence[str], options: Options) -> list[datetime | date | None]:
    """One value per cell, None where it is unreadable."""
    order = _date_order(cells, options.date_order)
    return [_read(" ".join(cell.split()), order, options.timezone) for cell in cells]


def _date_order(cells: Sequence[str], given: DateOrder | None) -> DateOrder:
    proofs: dict[DateOrder, str] = {}
    ambiguous = None
    for cell in cells:
        if found := DAY_AND_MONTH.search(cell[:LONGEST_DATE]):
            first, second = int(found[1]), int(found[3])
            if second <= 12 < first <= 31:
                proofs.setdefault("dmy", found[0])
            elif first <= 12 < second <= 31:
                proofs.setdefault("mdy", found[0])
            elif first != second and max(first, second) <= 12:
                ambiguous = ambiguous or found[0]
    if len(proofs) == 2:
        raise BadFileError(
            f"The dates mix two orders: {proofs['dmy']} has the day first and {proofs['mdy']} "
            "the month. Write them all one way."
        )
    if given and proofs and given not in proofs:
        raise BadFileError(
            f"The date {next(iter(proofs.values()))} does not fit the order {given}."
        )
    if ambiguous and not (proofs or given):
        raise BadFileError(
            f"The date {ambiguous} could have the day or the month first. "
            "Choose the date order (--date-order dmy or mdy on the command line)."
        )
    return given or next(iter(proofs), "mdy")


def _read(cell: str, order: DateOrder, zone: tzinfo) -> datetime | date | None:
    if len(cell) > LONGEST_DATE:
        return None
    if epoch := EPOCH.fullmatch(cell):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    if serial := SPREADSHEET_DAYS.fullmatch(cell):
        moment = SPREADSHEET_EPOCH + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))
        return moment if serial[1] else moment.date()
    with suppress(ValueError):
        return date.fromisoformat(cell)
    if ":" in cell or "T" in cell:
        with suppress(ValueError):
            return datetime.fromisoformat(cell).replace(microsecond=0)
    with suppress(ValueError, OverflowError):
        return _read_spelled_out(cell, order, zone)
    return None


def _read_spelled_out(cell: str, order: DateOrder, zone: tzinfo) -> datetime | date | None:
    def iso(found: re.Match[str]) -> str:
        day, month = (found[1], found[3]) if order == "dmy" else (found[3], found[1])
        year = int(found[4])
        if year < 100:  # A post cannot come from the future.
            year += 2000 if 2000 + year <= datetime.now(UTC).year else 1900
        return date(year, int(month), int(day)).isoformat()

    def named_zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        if name is None or name in {datetime(2020, m, 1, tzinfo=zone).tzname() for m in (1, 7)}:
            return None
        raise ValueError("Abbreviations such as IST stand for several zones.")

    cell = NAMED_OFFSET.sub(" ", DAY_AND_MONTH.sub(iso, cell))
    cell = DOTTED_TIME.sub(lambda found: ":".join(filter(None, found.groups())), cell)
    one, other = (parser.parse(cell, default=day, tzinfos=named_zone) for day in DEFAULTS)
    if one.date() != other.date():
        return None
    return one.replace(microsecond=0) if one == other else one.date()
