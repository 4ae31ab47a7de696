from datetime import date

import pytest

FORUM = """<doc id="thread-7">
<headline>Who runs Corlan?</headline>
<post author="ada" datetime="2009-06-12T08:00:00" id="p1">Varga resigned yesterday.</post>
<post author="tom" datetime="2011-03-05T21:10:00" id="p2">
She joined Orna in 1994 and left two years later. Reil took over yesterday.
</post>
</doc>"""
WEB = """<DOC>
<DOCID> web-7 </DOCID>
<DATETIME> 2009-06-12T08:00:00 </DATETIME>
<BODY><TEXT>
<POST><POSTER> ada </POSTER>
Varga resigned yesterday.
</POST>
<POST><POSTER> tom </POSTER>
<POSTDATE> 2011-03-05T21:10:00 </POSTDATE>
She joined Orna in 1994 and left two years later. Reil took over yesterday.
</POST>
</TEXT></BODY></DOC>"""


@pytest.mark.parametrize("raw", [FORUM, WEB], ids=["forum", "web"])
def test_a_post_anchors_relative_dates_on_its_own_date(kb, write, raw):
    kb.load_documents(write("thread.sgml", raw))
    kb.annotate()
    dates = kb.sql(
        "SELECT earliest, anchor_start_char, anchor_end_char FROM dates WHERE text <> '1994' ORDER BY start_char"
    )
    assert [(day, raw[start:end]) for day, start, end in dates] == [
        (date(2009, 6, 11), "2009-06-12"),
        (date(1996, 1, 1), "1994"),
        (date(2011, 3, 4), "2011-03-05"),
    ]
