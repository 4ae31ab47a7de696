import pytest

from kbp.text.coreference import is_shorter_name
from kbp.text.mentions import find_mentions
from kbp.text.parsing import parse


def found(text, *kinds):
    return {mention.text for mention in find_mentions(parse([(text, False)])[0], []) if mention.type in kinds}


def test_capitals_get_ordinary_case_and_keep_their_offsets():
    raw = "ARMED MEN OF THE FMLN KIDNAPPED\nRICARDO CASTELLAR ON 5 JANUARY."
    [[sentence]] = parse([(raw, False)])
    assert sentence.text == "Armed men of the FMLN kidnapped Ricardo Castellar on 5 January."
    assert [raw[a:b] for a, b in zip(sentence.starts, sentence.ends, strict=True)] == [
        w.upper() for w in sentence.words
    ]


@pytest.mark.parametrize("text", ["NASA AND ESA", "The FMLN and the ELN met.", "İZMİR WAS HIT BY A QUAKE"])
def test_other_text_keeps_its_case(text):
    assert parse([(text, False)])[0][0].text == text


def test_a_noun_phrase_is_cut_in_several_ways():
    phrases = found("A group of armed men set off two powerful car bombs.", "phrase")
    assert {"group of armed men", "armed men", "bombs", "car bombs", "two powerful car bombs"} <= phrases


def test_a_person_with_an_indefinite_article_counts_one():
    assert found("A young man was killed in a park, and the driver fled.", "individual") == {"A young man"}


def test_the_no_of_a_label_is_not_zero():
    assert found("The No. 4 engine failed, with no injuries.", "number") == {"4", "no"}


@pytest.mark.parametrize(
    ("short", "long", "same"),
    [("bombs", "car bomb", True), ("TOA", "Trans Orna Airlines", True), ("Ann Orr", "Tom Orr", False)],
)
def test_shorter_names(short, long, same):
    assert is_shorter_name(short, long) == same
