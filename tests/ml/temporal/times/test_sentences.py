"""The grammar against a table of informal sentences."""

from calendar import monthrange
from datetime import date
from pathlib import Path

import pytest

from ml.temporal.times import find_times

LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" |") for line in LINES if line and not line.startswith("#")]


def bounds(period):
    first, _, last = period.partition("..")
    year, month, day = [*map(int, (last or first).split("-")), None, None][:3]
    end = date(year, month or 12, day or monthrange(year, month or 12)[1])
    return date.fromisoformat(f"{first}-01-01"[:10]), end


@pytest.mark.parametrize(("text", "periods"), CASES, ids=[text for text, _ in CASES])
def test_each_range_is_centred_in_the_period_meant(text, periods):
    found = find_times(text, date(2024, 6, 12), birth_date=date(1995, 4, 20))

    middles = [t.earliest + (t.latest - t.earliest) / 2 for t in found if t.earliest]
    assert len(middles) == len(periods.split())
    for middle, (first, last) in zip(middles, map(bounds, periods.split()), strict=True):
        assert first <= middle <= last
