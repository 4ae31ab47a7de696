"""One document that names a crowd costs no more for each person than a short one, and gives each their own facts."""

import cProfile
import io
import json
import pstats
from itertools import islice, product

from kbp.reader.network import Network
from kbp.workers import spreading

NAMES = ["".join(own).title() for own in product(("al", "ber", "cor", "dan", "fen", "gar", "hol", "mar"), repeat=3)]


def people(count):
    return islice(zip(NAMES, reversed(NAMES), [1950 + n % 50 for n in range(len(NAMES))], strict=True), count)


def smiths(count):
    return "\n\n".join(
        f"{name} Smith was named chairman of {firm} Corp in {year}." for name, firm, year in people(count)
    )


def test_each_of_many_smiths_has_his_own_date_at_a_steady_cost(kb, stories):
    def calls(count):
        kb.load_documents(file := stories(smiths=smiths(count)))
        with spreading(1, None), cProfile.Profile() as profile:
            facts = kb.discover_relations(slots=["per:title"])
        kb.unload(file)
        years = {f"{name} Smith": year for name, _, year in people(count)}
        dated = [fact for fact in facts if fact.bounds.t1 and fact.bounds.t1.year == years.get(fact.entity)]
        assert len(dated) > 0.8 * count
        assert all(fact.entity in fact.evidence[0].text for fact in dated)
        return pstats.Stats(profile).total_calls

    calls(5)  # loads the models
    assert calls(400) < 5 * calls(100)


def test_each_line_of_a_roster_is_read_by_itself(kb, stories):
    roster = {(f"{name} Orr", f"{firm} Corp") for name, firm, _ in people(40)}
    kb.load_documents(stories(roster="\n".join(f"{name}, chairman of {firm}" for name, firm in sorted(roster))))
    found = {(fact.entity, fact.filler) for fact in kb.discover_relations(slots=["per:employee_or_member_of"])}
    assert found <= roster and len(found) > 30


def test_the_reader_is_given_only_a_part_of_an_endless_sentence(kb, stories, reader, monkeypatch):
    read, encode = [], Network.encode

    def noting(network, question, words):
        read.append((question, "".join(words)))
        return encode(network, question, words)

    monkeypatch.setattr(Network, "encode", noting)
    listed = ", ".join(f"{firm} Corp's {name} Orr" for name, firm, _ in people(50))
    kb.load_documents(stories(guests=f"The guests were {listed} and others."))
    kb.discover_relations(slots=["per:employee_or_member_of"])
    assert len(read) > 1 and sum(len(text) for _, text in read) < len(read) * len(listed) / 2
    assert all(word in text for question, text in read for word in question.rstrip("?").split() if word in NAMES)


def test_facts_can_be_written_with_no_list_of_them(kb, stories):
    kb.load_documents(stories(smiths=smiths(3)))
    statuses = kb.discover_relations_into(written := io.StringIO())
    facts = kb.discover_relations()
    assert facts and statuses == {"new": len(facts)}
    assert [json.loads(line) for line in written.getvalue().splitlines()] == [fact.as_json() for fact in facts]
