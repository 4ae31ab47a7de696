import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbp.text.dates import find_dates
from kbp.text.mentions import find_mentions
from kbp.text.parsing import parse
from kbp.text.prose import LONGEST_PARAGRAPH, paragraphs, plain_text


def test_tags_and_header_fields_are_left_out():
    raw = (
        "<DOC>\n<DOCID> X1 \n<DATETIME> 2008-12-31 </DATETIME>\n<P>\nOrr &amp; <b>Vell</b>\nmet.\n</P><P>1 < 2\n</DOC>"
    )
    assert plain_text(raw, tagged=True) == "Orr & Vell met.\n1 < 2"


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (
            '<p>Ines <b>Varga</b> left <a href="/x?a>b">Orr &amp; Vell</a>.</p><p>Reil came.',
            "Ines Varga left Orr & Vell.\nReil came.",
        ),
        ("Ren&eacute;e O&#39;Dell of Orr &amp;amp; Vell&nbsp;Ltd", "Renée O'Dell of Orr & Vell Ltd"),
        ("&lt;p&gt;Ines &lt;a href=&quot;x&quot;&gt;Varga&lt;/a&gt; left.&lt;/p&gt;", "Ines Varga left."),
        ("<style>p {}</style><!-- ad -->Varga<br>left<br/>Reil<script>if (a<b) go()</script>", "Varga left\nReil"),
        ("<s>It killed <del>12</del><ins>14</ins>.</s>", "It killed 14."),
        ("<P>Write to <ines@orr.example> of Orr <ORR></P>", "Write to <ines@orr.example> of Orr <ORR>"),
        ("Pell <P> and Barr <BR> say a <b and c> d, R&D; and AT&T.", None),
    ],
)
def test_html_in_plain_text_is_passed_over_and_other_brackets_are_not(raw, expected):
    assert plain_text(raw) == (expected or raw)


def test_a_line_end_divides_paragraphs_only_in_unwrapped_text():
    assert plain_text("He met Mr.\nOrr on Flight\n13.") == "He met Mr. Orr on Flight 13."
    long_line = "word " * 30
    assert plain_text(f"{long_line}ends.\nNext is Flight\n13.") == f"{long_line}ends.\nNext is Flight 13."


def test_a_huge_paragraph_is_cut_and_nothing_is_lost():
    raw = "It went on. " * 5000 + "x" * 30_000
    texts = [paragraph.text for paragraph in paragraphs(raw)]
    assert max(map(len, texts)) <= LONGEST_PARAGRAPH
    assert "".join(texts).replace(" ", "") == raw.replace(" ", "")


@given(st.lists(st.sampled_from(["Orr", "😀", "é", " ", "\n", "\r\n", "\t", "&amp;", "<P>", "</P>", "."])).map("".join))
def test_every_word_maps_back_to_the_raw_text(raw):
    for paragraph in paragraphs(raw, tagged=True):
        offset = 0
        for word in paragraph.text.split(" "):
            if word:
                assert html.unescape(raw[slice(*paragraph.raw_span(offset, offset + len(word)))]) == word
            offset += len(word) + 1


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("Ines Varga[4] left Corlan[12][13] in 1997.[a]", "Ines Varga left Corlan in 1997."),
        ("It killed 41[note 2], or 43.[citation needed]Some[who?] say 50.[3]:45", "It killed 41, or 43. Some say 50."),
        ("Varga [7] left. [1, 2] So did Reil.[3–5][^6]", "Varga left. So did Reil."),
        ("Varga² left in 1997.¹³ Reil† saw 41³ die.", "Varga left in 1997. Reil saw 41 die."),
        ("All the [41] dead lay in 3 km² or 10⁶ m³, [t]hen [1997] UKHL.", None),
        ("Ines Var-\nga left in Sep- \r\n  tember.", "Ines Varga left in September."),
        ("INES VAR-\nGA MET MC-\nADAM AND Mc-\nAdam.", "INES VARGA MET MCADAM AND McAdam."),
        ("Var\u00adga\u200b's mil\u00ad\nlion, forty\u00adtwo, forty‑two", "Varga's million, forty-two, forty-two"),
        ("forty-\ntwo, six-\nteen, eight-\ny, ten-\nsion", "forty-two, sixteen, eighty, tension"),
        ("Jean-\nLuc, 41-\nyear-\nold vice-\nchair, 1998-\n2002", "Jean-Luc, 41-year-old vice-chair, 1998-2002"),
        ("The Orna-\nbased son-in-\nlaw of a US-\nled firm", "The Orna-based son-in-law of a US-led firm"),
        ("Varga, 1998-\nReil, 1990-1998", None),
        ("A deep-sea boat met a deep-\nsea fish.", "A deep-sea boat met a deep-sea fish."),
        ("Pre-\nand post-war Toron-\nto was -\nwell --\nbig.", "Pre- and post-war Toronto was - well -- big."),
    ],
)
def test_footnote_marks_go_and_broken_words_are_mended(raw, expected):
    assert plain_text(raw) == plain_text(raw, tagged=True) == (expected or raw)


def test_the_same_in_markup():
    raw = 'Var&shy;ga<sup class="r"><a href="#n">[2]</a></sup> left on the 4<sup>th</sup>.<sup>3</sup>'
    assert plain_text(raw, tagged=True) == "Varga left on the 4th."


def test_a_footnote_mark_does_not_hide_the_end_of_a_paragraph():
    assert len(list(paragraphs("word " * 30 + "ends.[3]\nNext."))) == 2


def test_mended_mentions_point_into_the_raw_text():
    raw = "Ines Var-\nga[2] counted forty-\ntwo[3] boats on 4 Octo\u00adber 1998.[4]"
    (sentences,) = parse([(raw, False)])
    mentions = find_mentions(sentences, find_dates(sentences, None))
    assert {m.value: raw[m.start_char : m.end_char] for m in mentions if m.type != "phrase"} == {
        "Ines Varga": "Ines Var-\nga",
        "42": "forty-\ntwo",
        "1998-10-04": "4 Octo\u00adber 1998",
    }


@given(st.lists(st.sampled_from(["Orr", "ga", "4", " ", "\n", "-", "\u00ad", "\u200b", "[3]", "²", "."])).map("".join))
def test_every_kept_character_is_where_it_is_said_to_be(raw):
    for paragraph in paragraphs(raw):
        for offset, character in enumerate(paragraph.text):
            assert character == " " or raw[slice(*paragraph.raw_span(offset, offset + 1))] == character


def test_a_field_of_a_notice_begins_a_paragraph():
    raw = "Speaker: Ada Vell\nTopic:  Tides of\n   the Orna Sea\nStart time: 3:30 PM\nShe told\nOrna News at\n3:30 that"
    assert [own.text.strip() for own in paragraphs(raw)] == [
        "Speaker: Ada Vell",
        "Topic: Tides of the Orna Sea",
        "Start time: 3:30 PM She told Orna News at 3:30 that",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n  "])
def test_a_long_list_has_a_paragraph_a_line_and_wrapped_prose_has_one(line_end):
    items = [f"Ines Varga {number}, treasurer" for number in range(25)]
    assert plain_text(line_end.join(items)) == "\n".join(items)
    for wrapped in items[:10], [item.upper() for item in items], [*items[:15], "and then", *items[15:]]:
        assert plain_text(line_end.join(wrapped)) == " ".join(wrapped)
