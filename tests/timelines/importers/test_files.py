import csv
import io
import json
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timelines.importers import BadFileError, Options, read_export

CLEAN = [
    (datetime(2025, 3, 2, 21, 14, tzinfo=UTC), "Crème brûlée; it’s “fine”, I suppose"),
    (datetime(2025, 3, 14, 8, 0, tzinfo=UTC), "Two lines,\nthis one"),
]


def read(content, encoding="utf-8", **options):
    data = content if isinstance(content, bytes) else content.encode(encoding)
    return read_export(io.BytesIO(data), Options(**options))


def posts(content, encoding="utf-8", **options):
    zone = options.get("timezone", UTC)
    return [(post.posted_at(zone), post.text) for post in read(content, encoding, **options).posts]


def table(rows=CLEAN, header=("date", "text"), spelling="%Y-%m-%dT%H:%M", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows([header, *((f"{at:{spelling}}", x) for at, x in rows)])
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        table(),
        table(CLEAN[::-1]),
        table(delimiter=";"),
        table(delimiter="\t"),
        table(lineterminator="\r", quoting=csv.QUOTE_ALL),
        table(header=(" Posted At", "BODY ")),
        "My diary\n\n" + table() + ",\n\n",
        "sep=;\n" + table(delimiter=";"),
        table(CLEAN[:1]) + table(CLEAN[1:]),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert posts(content) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_the_same_in_the_encodings_that_spreadsheets_use(encoding):
    assert posts(table(), encoding) == CLEAN


@pytest.mark.parametrize(
    "spelling",
    [
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%d.%m.%Y %H.%M",
        "%Y/%m/%d %H:%M:%S",
        "%d %B %Y, %H:%M",
        "%b %d, %Y at %I:%M%p",
        "%Y-%m-%d %H:%M:%S UTC",
        "%a %b %d %H:%M:%S +0000 %Y",
    ],
)
def test_dates_read_the_same_however_they_are_spelled(spelling):
    assert posts(table(spelling=spelling)) == CLEAN


@pytest.mark.parametrize(
    "cell", ["1740950040", "1740950040000", "2025-03-02T23:14+02:00", "2 Mar 2025 23:14 GMT+0200"]
)
def test_a_moment_with_its_own_zone_is_kept(cell):
    assert posts(f"date,text\n{cell},x", timezone=ZoneInfo("Asia/Tokyo"))[0][0] == CLEAN[0][0]


def test_a_time_without_a_zone_is_the_clients_and_a_date_alone_has_no_time():
    export = read("date,time,text\n2025-07-01,23:30,late\n2025-07-02,,some time")
    late, undated = export.posts
    assert late.posted_at(ZoneInfo("Europe/London")) == datetime(2025, 7, 1, 22, 30, tzinfo=UTC)
    assert (undated.written, undated.precision) == (date(2025, 7, 2), "day")


def test_a_spreadsheets_day_numbers_are_dates():
    written = [post.written for post in read("date;text\n45718;x\n45718,5;y").posts]
    assert written == [date(2025, 3, 2), datetime(2025, 3, 2, 12)]


def test_an_ambiguous_column_needs_the_order():
    content = "date,text\n03/04/2025,x"
    with pytest.raises(BadFileError, match="03/04/2025 could have the day or the month first"):
        read(content)
    assert read(content, date_order="dmy").posts[0].written == date(2025, 4, 3)


def test_bad_rows_are_counted_and_the_rest_kept():
    rows = [
        "2025-01-01,None",
        "2025-01-02,",
        "March 2025,no day",
        "soon,x",
        "2025-01-03," + "x" * 100_001,
    ]
    export = read("\n".join(["date,text", *rows]))
    assert [post.text for post in export.posts] == ["None"]
    assert export.skipped == {
        "no text": 1,
        "unreadable date": 2,
        "longer than 100,000 characters": 1,
    }


def test_only_the_named_writers_rows_are_read():
    content = "date,author,text\n2025-01-01,Wren,mine\n2025-01-02,Ash,theirs"
    assert [post.text for post in read(content, author="wren").posts] == ["mine"]
    with pytest.raises(BadFileError, match="2 writers"):
        read(content)
    with pytest.raises(BadFileError, match='no column named "author"'):
        read(content.replace("author", "who"), author="Wren")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("date,text\n", "no posts"),
        ("name,age\nWren,30", "No header row"),
        (b"PK\x03\x04abc", "not a text file"),
        ("date,text\n13/01/2025,a\n01/13/2025,b", "mix two orders"),
        ("date,text\n2025-01-01,tired, so tired", "Line 2 has more cells"),
        ('date,text\n2025-01-01,"never closed\n2025-01-02,swallowed', "line 2 do not pair up"),
        ("date,text\n2025-01-01,it’s cut".encode() + b"\xe2\x80", "Save it as UTF-8"),
        ("date,text\n2025-01-01,не хочу".encode("cp1251"), "Save it as UTF-8"),
        ('{"birth_date": "9999-12-31", "posts": []}', "birth_date"),
        ('{"posts": [', "broken at line 1"),
        ('[{"text": "x"}]', 'a list named "posts"'),
        ("[" * 100_000, "nested too deeply"),
        ('{"birth_date": "soon", "posts": []}', "birth_date"),
        ('{"posts": [{"id": 1}, {"id": "1"}]}', "same id"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(BadFileError, match=cause):
        read(content)


def test_our_own_format_keeps_labels_and_offsets():
    post = {"posted_at": "2025-01-01", "text": " a\x00\ud83d b\r\n", "switch": True}
    [found] = read(json.dumps({"posts": [post | {"key_phrases": [{"start": 5, "end": 6}]}]})).posts
    assert found.text == " a\ufffd\ufffd b\r\n"
    assert (found.switch, found.escalation, found.key_phrases[0].of(found.text)) == (
        True,
        None,
        "b",
    )


WORDS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\x00"), min_size=1)


@given(WORDS.filter(str.strip), st.booleans())
def test_our_own_format_is_verbatim(text, escaped):
    content = json.dumps(
        {"posts": [{"posted_at": "2025-01-01", "text": text}]}, ensure_ascii=escaped
    )
    assert read(content).posts[0].text == text


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.sampled_from(["dmy", "mdy"]))
def test_any_day_survives_either_order(day, order):
    spelling = "%d/%m/%Y" if order == "dmy" else "%m/%d/%Y"
    assert read(f"date,text\n{day:{spelling}},x", date_order=order).posts[0].written == day


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["start", "end"]), inner)
    ),
)
RECORDS = st.fixed_dictionaries(
    {"posted_at": st.just("2025-01-01") | ANY_JSON, "text": st.just("words") | ANY_JSON},
    optional=dict.fromkeys(["id", "switch", "key_phrases"], ANY_JSON),
)


@given(
    st.binary()
    | st.text('0123456789/.-:+ TZapmGMT,"\n').map(lambda cell: f"date,text\n{cell},x".encode())
    | st.lists(RECORDS | ANY_JSON, max_size=2).map(lambda x: json.dumps({"posts": x}).encode())
)
def test_any_file_gives_posts_or_a_clear_error(content):
    try:
        assert read(content).posts
    except BadFileError as error:
        assert str(error).endswith(".")
