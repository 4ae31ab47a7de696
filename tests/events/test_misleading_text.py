"""Stories whose likeliest-looking words are not the answer, filled with no records and with a few."""

import random

import pytest

from kbp.events.dossier import Candidate, Story
from kbp.events.models.pooled.cues import context_cues
from kbp.text.sentence import Sentence

DEAL = """name = "deal"
slots.buyer.type = "organization"
slots.seller.type = "organization"
slots.price.type = "money"
"""
QUAKE = 'name = "quake"\nslots.deaths = { type = "number", question = "How many people were killed?" }'


@pytest.fixture
def fill(kb, write, reader):
    """Learn from (text, record) pairs, and give each asked text's fills by slot."""

    def fill(template, *asked, known=()):
        texts = dict(enumerate([*asked, *(text for text, _ in known)]))
        kb.load_documents(
            write("d.jsonl", [{"id": f"e{n}", "date": "2011-09-14", "text": t} for n, t in texts.items()])
        )
        template, rows = write("t.toml", template), [{"event": f"e{n}", "document": f"e{n}"} for n in texts]
        if known:
            records = [row | record for row, (_, record) in zip(rows[len(asked) :], known, strict=True)]
            kb.load_events(template, write("r.jsonl", records))
        fills = kb.fill_events(template, rows[: len(asked)])
        return [{own.slot: own for own in fills if own.event == row["event"]} for row in rows[: len(asked)]]

    return fill


def written(answers):
    return [{slot: own.written for slot, own in slots.items()} for slots in answers]


def test_the_date_in_a_byline_gives_way_to_the_day_that_the_story_tells(kb, fill):
    fill(
        'name = "flood"\nslots.date.type = "date"\nslots.town.type = "place"',
        "Homes under water\n\nBy Eda Morn | September 14, 2011\n\nA flood swamped forty homes in York yesterday.",
        "PERTH, 14 September 2011 (Wire) - A flood closed the main road at Bunbury on Sunday, police said.",
        "Town cut off\n\nSeptember 14, 2011\n\nA flood has cut off Selby. Its bridge was opened on 2 May 1970.",
        "A flood struck Hull on September 14, 2011. Rain had begun to fall on Monday.",
        "A flood struck Hull on\nSeptember 14, 2011. Rain had begun\nto fall on Monday.",
        "On September 14, 2011, a 40-year-old man drowned when a flood struck Hull. Rain had begun to fall on Monday.",
        "On September 14, 2011, the River Hull (Yorkshire) flooded Beverley. Rain had begun to fall on Monday.",
    )
    likeliest = kb.sql("SELECT value FROM considered_values WHERE slot = 'date' AND rank = 1 ORDER BY event")
    assert [day for (day,) in likeliest] == ["2011-09-13", "2011-09-11", *["2011-09-14"] * 5]


@pytest.mark.parametrize("records", [0, 4])
def test_the_parties_and_the_price_of_a_sale(fill, records):
    known = [
        (f"{one} Corp bought a mill from {other} Inc for ${n} million.", (f"{one} Corp", f"{other} Inc", f"${n}m"))
        for n, (one, other) in enumerate(
            [("Orna", "Vell"), ("Halden", "Torvik"), ("Katiro", "Ambrey"), ("Lomax", "Orr")], 2
        )
    ]
    sale, secret, silent = written(
        fill(
            DEAL,
            "Marsk Corp said it has agreed to sell its Tolvane Inc unit to Quillon Corp for 35 mln stg.",
            "Brezna Corp will buy Skarn Inc for an undisclosed sum. Skarn had assets of 62 mln dlrs.",
            "Brezna Corp bought Skarn Inc. Terms were not disclosed. Skarn has sales of $9 million.",
            known=[(text, dict(zip(("buyer", "seller", "price"), row, strict=True))) for text, row in known[:records]],
        )
    )
    assert sale == {"buyer": "Quillon Corp", "seller": "Marsk Corp", "price": "35000000 GBP"}
    assert secret["buyer"] == silent["buyer"] == "Brezna Corp"
    assert "price" not in secret | silent


@pytest.mark.parametrize("records", [0, 4])
def test_the_toll_of_another_event_is_not_given(fill, records):
    known = [(f"An earthquake hit Kobe on Monday and killed {n} people.", {"deaths": n}) for n in (3, 17, 8, 52)]
    opening = "An earthquake shook Tabriz on Tuesday"
    tolls = {
        f"{opening}. A quake in April killed four people.": None,
        f"{opening}. A similar tremor killed 31 people.": None,
        f"{opening}. The town was also hit in 2003, when 6 people died.": None,
        f"{opening}.\n\nIn 1990 a quake struck Rasht. It killed 70 people.": None,
        f"{opening}, killing 9 people. Last year's quake killed 44.": "9",
        f"{opening}, the worst since 1990, and killed 15 people.": "15",
        "An earthquake shook Tabriz in 1990. The quake killed 23 people in 1990.": "23",
    }
    answers = written(fill(QUAKE, *tolls, known=known[:records]))
    assert {text: own.get("deaths") for text, own in zip(tolls, answers, strict=True)} == tolls


def test_a_value_far_down_is_as_good_as_one_at_the_top(fill):
    story = "Ivo Brask stole a silver drinking horn after tying up three guards."
    filler = "".join(f"Room {n} was painted in {1900 + n}, according to the guide.\n\n" for n in range(1, 40))
    template = 'name = "theft"\nslots.stolen = { type = "phrase", question = "What was stolen?" }'
    top, far = (own["stolen"] for own in fill(template, story, filler + story))
    assert top.value == far.value == "silver drinking horn"
    assert far.confidence > top.confidence - 0.15


@pytest.mark.parametrize("where", ["Where", "In which room"])
def test_a_notice_is_read_by_its_headings(where, fill):
    template = f"""name = "talk"
    slots.room = {{ type = "phrase", question = "{where} is the talk?" }}
    slots.start = {{ type = "phrase", question = "When does it start?" }}
    slots.end = {{ type = "phrase", question = "When does it end?" }}
    """
    notice = "Topic: Tides of the north\nTime: 2:15 PM - 4:00 PM\nPlace: Orna Hall 210\nPosted: 9:12 AM\n"
    assert written(fill(template, notice)) == [{"room": "Orna Hall 210", "start": "2:15 PM", "end": "4:00 PM"}]


def test_equal_amounts_in_two_currencies_are_two_values(fill):
    text = "Orna was fined $7 million on Monday. A fine of €7 million was also proposed."
    [answer] = fill('name = "penalty"\nslots.fine.type = "money"', text)
    assert [cited.text for cited in answer["fine"].evidence] == [
        {"USD": "$7 million", "EUR": "€7 million"}[answer["fine"].unit]
    ]


def test_a_choice_that_the_words_do_not_tell_is_not_given_as_sure(fill, monkeypatch):
    monkeypatch.setenv("KBP_READER", "off")
    chance = random.Random(0)
    nouns = "mill barn shop hotel church garage depot bank museum school farm bridge tower quay park inn".split()  # noqa: SIM905
    nouns = [start + noun for start in ("", "old", "sea", "hill", "west", "town") for noun in nouns]
    texts = [" ".join(f"Crews saw the {noun}." for noun in chance.sample(nouns, 40)) for _ in range(30)]
    known = [(text, {"cause": ("fire", "flood")[n % 2]}) for n, text in enumerate(texts[:10])]
    template = 'name = "alarm"\nslots.cause = { type = "choice", choices = ["fire", "flood"] }'
    assert max(own["cause"].confidence for own in fill(template, *texts[10:], known=known)) < 0.7


def test_the_cues_of_a_mention_do_not_grow_with_its_sentence():
    def cue_count(length):
        words, places = [f"w{n}" for n in range(length)], list(range(length))
        parse = ["VBD"] * length, [0] * length, ["conj"] * length, [""] * length
        sentence = Sentence(0, " ".join(words), words, words, *parse, places, places, places)
        return len([*context_cues(Candidate(1, Story("a", None, False, [sentence]), 0, 5, 6, "name", "w5", "w5", []))])

    assert cue_count(2000) == cue_count(200)


def test_a_company_that_buys_its_own_shares_is_not_both_parties(fill):
    template = """name = "deal"
    slots.buyer = { type = "organization", question = "Which company is the buyer?" }
    slots.target = { type = "organization", question = "Which company's shares are bought?" }
    """
    [answer] = written(fill(template, "Brezna Corp said it will buy back 400,000 Brezna Corp shares."))
    assert list(answer.values()) == ["Brezna Corp"]


def test_a_title_and_a_dateline_do_not_push_the_lead_down_and_a_ticker_symbol_is_marked():
    def sentence(paragraph, text, tag):
        words = text.split()
        places, rest = list(range(len(words))), ([0] * len(words), ["dep"] * len(words), [""] * len(words))
        return Sentence(paragraph, text, words, words, [tag] * len(words), *rest, places, places, places)

    lines = ("Orna < ORN > buys Vell", "NNP"), ("TARN CITY , May 4", "NNP"), ("Orna bought Vell", "VBD")
    story = Story("a", None, True, [sentence(number, *line) for number, line in enumerate(lines)])

    def cues(number, word):
        return set(context_cues(Candidate(1, story, number, word, word + 1, "name", "x", "x", [])))

    assert "in_brackets_after_name=True" in cues(0, 2) - cues(0, 0)
    assert "dateline" in cues(1, 0) - cues(2, 0)
    assert "sentence=0" in cues(2, 0)
