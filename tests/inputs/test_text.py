"""Delimited text and JSON, as people and programs save them."""

import csv
import gzip
import io
import json
import random
import tracemalloc
from pathlib import Path

import pytest
from helpers import write
from reading import ALL, CLEAN, HEADER, LINES, read, read_all, refusal

from duckslope.inputs.readers import formats, text


def with_notes(note):
    return "\n".join([HEADER + ",note", *(f"{line},{note(n)}" for n, line in enumerate(LINES))])


SAVED = {
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n").rstrip(),
    "padded": CLEAN.replace(",", " , "),
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",", "   "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "titles": "\n\nExported by the shop\nOn Monday, at noon\n\n" + CLEAN + " \n,,\n\x1a",
    "commas after rows": "\n".join([HEADER, *(line + "," for line in LINES)]),
    "commas after the header": "\n".join([HEADER + ",,", *LINES]),
    "spaces before quotes": "\n".join('"' + line.replace(",", '", "') + '"' for line in [HEADER, *LINES]),
    "line breaks": with_notes(lambda _: '"a\n""b"", c"'),
    "a line break in a name": with_notes(lambda _: "a").replace("note", '"a\nnote"'),
    "spaces and quotes": with_notes(lambda _: '"a b"').replace(",", " "),
    "backslashes": with_notes(lambda n: ['"a \\"b\\",\nc"', '"12\\""', '""'][n % 3]),
    "unescaped quotes": with_notes(lambda _: '"I said, "fine" to it"'),
    "stray pairs": with_notes(lambda n: '"big' if n % 2 else '12"').replace(",", "\t"),
    "an open quote": with_notes(lambda n: '"big' if n == 3 else "ok"),
    "an open quote among good ones": with_notes(lambda n: '"big' if n in (3, 22) else '"a, b"'),
    "a zero byte": with_notes(lambda _: "a\0b"),
    "UTF-16": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode("cp1252")),
}


@pytest.mark.parametrize("form", SAVED)
def test_text_as_it_is_saved(clean, form):
    assert read(write(SAVED[form]), ALL) == clean


@pytest.mark.parametrize("escape", [None, "\\"])
def test_rows_and_their_lines_do_not_depend_on_where_blocks_end(monkeypatch, escape):
    monkeypatch.setattr(text, "BLOCK_SIZE", 400)
    rng, file = random.Random(1), io.StringIO()
    writer = csv.writer(file, lineterminator="\n", escapechar=escape, doublequote=not escape)
    writer.writerow(["user", "note", "item", "rating"])
    expected = []
    for n in range(150):
        note = "".join(rng.choices(["word", ", ", "\n", '"', "é"], k=rng.randrange(12)))
        expected.append((file.getvalue().count("\n") + 1, str(n) if n < 140 else f"0{n}", n % 5 + 1))
        writer.writerow([expected[-1][1], note, "x", n % 5 + 1])
    assert read(write(file.getvalue()), "line, user_id, rating") == expected


@pytest.mark.parametrize(
    "row", ['{},x,3,"{}"', '{},x,3,12" {}', '{{"user": {}, "item": 1, "rating": 3, "text": "{}"}}']
)
def test_memory_follows_the_kept_columns_and_not_the_file(monkeypatch, row):
    monkeypatch.setattr(text, "BLOCK_SIZE", 200_000)
    header = "" if row.startswith("{{") else "user,item,rating,text\n"
    read(write(header + row.format(0, "é")))
    path = write(header + "\n".join(row.format(n, "é" * 5000) for n in range(1000)))
    tracemalloc.start()
    n_rows, (_, peak) = len(read(path)), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert n_rows == 1000
    assert peak < Path(path).stat().st_size / 2


def test_a_review_that_holds_a_row_stays_a_review():
    content = 'user,item,rating,text\na,x,1,"Nice\nintruder,x,5,hi"\nb,x,2,"Big, red"\n'
    assert read(write(content)) == [("a", "x", 1), ("b", "x", 2)]


@pytest.mark.parametrize("separator", ["\t", ","])
def test_two_stray_quote_marks_do_not_merge_their_rows(separator):
    content = 'user,title,item,rating\na,"Big pan,x,1\nb,Pan 12",y,5\nc,Pot,z,3\n'.replace(",", separator)
    assert read(write(content)) == [("a", "x", 1), ("b", "y", 5), ("c", "z", 3)]


def test_stray_quote_marks_do_not_merge_rows_that_hold_a_space_after_a_comma():
    content = 'user,title,item,rating\na,"Big pan,x,1\nb, Pan 12",y,5\n'
    assert read(write(content)) == [("a", "x", 1), ("b", "y", 5)]


@pytest.mark.parametrize("separator", ",;|\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_standard_csv_is_read_exactly_whatever_its_values_hold(monkeypatch, separator, quoting):
    monkeypatch.setattr(text, "BLOCK_SIZE", 1000)
    rng, file = random.Random(2), io.StringIO()
    parts = ["word", " ", separator, "\n", '"', "\\"]
    rows = [(f"u{n}", f"<{''.join(rng.choices(parts, k=rng.randrange(8)))}>", 3) for n in range(300)]
    csv.writer(file, delimiter=separator, quoting=quoting).writerows([("user", "item", "rating"), *rows])
    assert read(write(file.getvalue())) == rows


def test_a_short_row_is_not_filled_up_from_a_quoted_comma():
    assert "line 3: the row has 2 fields" in refusal(write('user,item,rating\na,x,1\n"Smith, J",4\n'))


def test_short_rows_at_the_top_are_counted():
    found = read_all(write("My ratings\nann,x\nann,y,4\nbob,x,3\n"), skip_bad_rows=True)
    assert found == ([("ann", "y", 4), ("bob", "x", 3)], [(2, "the row has 2 fields, not 3")])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("LEGO® Set", "utf-8"), ("Иван", "utf-8"), ("한국", "utf-8-sig"), ("😀", "utf-16")]
    + [(name, "windows-1252") for name in ("zoë €", "María", "À la")],
)
def test_the_encoding_is_found_and_named(monkeypatch, summary, name, encoding):
    monkeypatch.setattr(text, "BLOCK_SIZE", 1000)
    filler = "".join(f"u{n},x,3\n" for n in range(200))
    assert read(write(f"{filler}{name},x,3".encode(encoding)))[-1] == (name, "x", 3)
    assert (
        ("encoding" in summary.text) == (f"encoding {encoding}" in summary.text) == ("utf-8" not in encoding)
    )


def test_a_named_encoding_holds_for_a_later_file_only_if_that_is_not_unicode():
    assert read(write("Иван,x,3".encode("cp1251")), encoding="cp1251") == [("Иван", "x", 3)]
    for encoding in ("cp1251", "utf-8", "utf-16"):
        later = write("Иван,x,3".encode(encoding))
        assert read(later, remembered={"encoding": "cp1251"}) == [("Иван", "x", 3)]
    assert read(write("zoë,x,3".encode("cp1252")), remembered={"encoding": "utf-16"}) == [("zoë", "x", 3)]


def test_mixed_encodings_are_refused():
    assert "--encoding" in refusal(write("zoë,x,3\n".encode() + "zoë,y,3\n".encode("cp1252")))


@pytest.mark.parametrize("row", ["{},x,{}", '{{"user": {}, "item": "x", "rating": "{}"}}'])
def test_lines_are_counted_across_empty_blocks(monkeypatch, row):
    monkeypatch.setattr(text, "BLOCK_SIZE", 100)
    content = "\n" * 500 + row.format(1, 3) + "\n" * 500 + row.format(2, "bad")
    assert "line 1001: the rating" in refusal(write(content))


def test_json_keeps_ids_and_reports_bad_lines():
    lines = [
        '{"user": 7, "item": "a", "stars": "4"}',
        "",
        '{"user": "007", "x/y": {}, "item": "a", "stars": 3}',
        '{"user": ',
        "[1]",
    ]
    assert read(write("\n".join(lines)), skip_bad_rows=True) == [("7", "a", 4), ("007", "a", 3)]
    assert "line 4: the record is not a JSON object (2 rows" in refusal("ratings.csv")
    assert "not valid JSON" in refusal(write(f"[{lines[0]},\n{lines[3]}"))


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_with_whole_and_half_emoji(monkeypatch, indent):
    monkeypatch.setattr(text, "BLOCK_SIZE", 28)
    records = [{"user": f"😀{n}", "item": 1, "rating": 3, "text": "\ude00 cut \ud83d"} for n in range(9)]
    assert read(write(json.dumps(records, indent=indent))) == [(f"😀{n}", 1, 3) for n in range(9)]


def test_a_nested_id_is_refused_and_not_copied():
    write('{"user": {"name": "Zebedee"}, "item": 1, "rating": 3}\n{"user": "[a]", "item": 1, "rating": 3}\n')
    assert "line 1: an id is a list or an object" in refusal("ratings.csv")
    assert read("ratings.csv", skip_bad_rows=True) == [("[a]", 1, 3)]


def test_deep_json_does_no_harm():
    deep = '{"user": 1, "item": 1, "rating": 1, "x": ' + "[" * 100_000 + "]" * 100_000 + "}"
    assert read(write(deep)) == read(write(f"[{deep}]")) == [(1, 1, 1)]


def test_a_snap_record_that_lost_its_first_line_is_not_merged_silently():
    record = "product/productId: {}\nreview/userId: a\nreview/score: 4.0\nreview/text: score: 1\n\n"
    content = record.format(1) + record.format(2) + record.split("\n", 1)[1]
    assert "line 6: the record has a field twice" in refusal(write(content))


@pytest.mark.parametrize(
    ("content", "mentions"),
    [
        (CLEAN + "x" * 1001 + "\n", "line 26: the line is past the limit"),
        (gzip.compress(b"a" * 10**6), "200 times its size"),
        (gzip.compress(CLEAN.encode())[:-30], "damaged"),
        (b"PK\3\4 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "damaged"),
        (b"SQLite format 3\0", "--query"),
        (bytes(range(256)), "not text"),
        ("", "no ratings"),
        ("\n \n,,\n", "no ratings"),
        ("[]", "no ratings"),
        ('```json\n[\n{"user": 1}]\n```', "not valid JSON"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
    ],
    ids=lambda value: repr(value)[-20:] if len(value) < 40 else "file",
)
def test_limits_and_damage(monkeypatch, content, mentions):
    monkeypatch.setattr(text, "BLOCK_SIZE", 500)
    monkeypatch.setattr(text, "MAX_LINE_LENGTH", 1000)
    monkeypatch.setattr(formats, "_ALWAYS_ALLOWED_BYTES", 0)
    assert mentions in refusal(write(content))
