from datetime import date

import pytest

from ml.temporal.times import describe_range


@pytest.mark.parametrize(
    ("earliest", "latest", "words"),
    [
        ("2024-03-14", "2024-03-14", "14 March 2024"),
        ("2024-03-11", "2024-03-17", "about 14 March 2024"),
        ("2024-03-01", "2024-03-31", "about March 2024"),
        ("2024-06-01", "2024-08-31", "about June to August 2024"),
        ("2023-12-01", "2024-02-29", "about December 2023 to February 2024"),
        ("2018-11-01", "2019-10-31", "about 2019"),
        ("2010-01-01", "2019-12-31", "about 2010 to 2019"),
    ],
)
def test_a_range_is_worded_at_its_precision(earliest, latest, words):
    assert describe_range(date.fromisoformat(earliest), date.fromisoformat(latest)) == words


def test_an_unknown_date_says_so():
    assert describe_range(None, None) == "date unknown"
