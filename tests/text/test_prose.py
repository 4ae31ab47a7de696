import html

from hypothesis import given
from hypothesis import strategies as st

from kbp.text.prose import LONGEST_PARAGRAPH, paragraphs, plain_text


def test_tags_and_header_fields_are_left_out():
    raw = (
        "<DOC>\n<DOCID> X1 \n<DATETIME> 2008-12-31 </DATETIME>\n<P>\nOrr &amp; <b>Vell</b>\nmet.\n</P><P>1 < 2\n</DOC>"
    )
    assert plain_text(raw, tagged=True) == "Orr & Vell met.\n1 < 2"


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
