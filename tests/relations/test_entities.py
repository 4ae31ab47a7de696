import csv
import io
import json

import pytest

from kbp import KbpError

WORKS, HOME = "per:employee_or_member_of", "per:cities_of_residence"


@pytest.fixture
def known(kb, write):
    def load(*rows, file="known.csv"):
        path = write(file, "entity,slot,filler\n" + "".join(",".join(row) + "\n" for row in rows))
        kb.load_facts(path)
        return path

    return load


def homes(kb):
    """Each town with the name of whoever lives there."""
    return dict(kb.sql("SELECT filler, entity FROM knowledge_base WHERE slot = %s", [HOME]))


def ids(kb):
    return dict(kb.sql("SELECT filler, entity_id FROM knowledge_base WHERE slot = %s", [HOME]))


def exported(kb, kind):
    kb.export(file := io.StringIO(), format=kind)
    return file.getvalue()


def test_loaded_rows_have_entities_before_any_discovery(kb, known):
    path = known(
        ("John Adams", WORKS, "Corlan Bank"),
        ("John Quincy Adams", WORKS, "Corlan Bank Ltd"),
        ("John Adams", "per:title", "treasurer"),
        ("Corlan Bank", "org:founded_by", "Orna Trust"),
        ("Orna Trust", "org:date_founded", "1954"),
    )
    assert kb.sql("SELECT name, type, aliases FROM latest_entities ORDER BY 1") == [
        ("Corlan Bank", "organization", ["Corlan Bank Ltd"]),
        ("John Adams", "person", []),
        ("John Quincy Adams", "person", []),
        ("Orna Trust", "organization", []),
    ]
    named = "SELECT DISTINCT name FROM knowledge_base JOIN latest_entities e ON (e.id, name) = (filler_id, filler)"
    assert sorted(kb.sql(named)) == [("Corlan Bank",), ("Orna Trust",)]
    [row] = [row for row in csv.DictReader(io.StringIO(exported(kb, "csv"))) if row["entity"] == "John Quincy Adams"]
    assert (row["filler"], row["filler_as_loaded"]) == ("Corlan Bank", "Corlan Bank Ltd")
    assert len(kb.timeline("corlan bank ltd")) == 3
    kb.unload(path)
    assert kb.sql("SELECT * FROM latest_entities") == []


@pytest.mark.parametrize("loaded_first", [True, False])
def test_a_page_and_a_loaded_row_are_one_entity(kb, known, write, loaded_first):
    text = "Adam Bennett Skarn (born 1950) is a banker.\n\nHe lives in Oslo."
    kb.load_documents(write("pages.jsonl", [{"id": "page", "title": "Adam Skarn", "text": text}]))
    steps = [lambda: known(("Adam Skarn", HOME, "Bergen")), kb.discover_relations]
    for step in steps if loaded_first else steps[::-1]:
        step()
    assert homes(kb) == {"Oslo": "Adam Skarn", "Bergen": "Adam Skarn"}
    [own_id] = set(ids(kb).values())
    for name in ("Adam Skarn", "Adam Bennett Skarn", own_id):
        assert {held.filler for held in kb.timeline(name, HOME)} == {"Oslo", "Bergen"}
    assert {json.loads(line)["entity_id"] for line in exported(kb, "jsonl").splitlines()} == {own_id}
    assert "urn:kbp:name:" not in exported(kb, "rdf")


def test_a_loaded_person_is_the_namesake_who_shares_a_fact(kb, known, stories):
    known(("Tom Orr", HOME, "Oslo"))
    kb.load_documents(stories(a="Tom A. Orr lives in Oslo.", b="Tom B. Orr lives in Paris."))
    statuses = {fact.filler: (fact.entity, fact.status) for fact in kb.discover_relations() if fact.slot == HOME}
    assert statuses == {"Oslo": ("Tom Orr", "confirming"), "Paris": ("Tom B. Orr", "new")}


def test_an_id_outlasts_a_namesake(kb, stories):
    kb.load_documents(stories(m="Tom A. Orr lives in Oslo."))
    kb.discover_relations()
    before = ids(kb)["Oslo"]
    kb.load_documents(stories("more.jsonl", a="Tom B. Orr lives in Paris."))
    kb.discover_relations()
    assert ids(kb)["Oslo"] == before != ids(kb)["Paris"]


def test_a_merge_holds_until_it_is_undone(kb, known, stories, tmp_path):
    known(("William Orr", HOME, "Bergen"))
    news = stories(a="Bill Orr lives in Oslo.", b="Mark Orr lives in Rome.", c="Mary Orr lives in Madrid.")
    kb.load_documents(news)
    kb.discover_relations()
    before = ids(kb)
    assert [(pair.name, pair.other_name, pair.reason) for pair in kb.duplicate_entities()] == [
        ("William Orr", "Bill Orr", "nickname")
    ]
    merged = kb.merge_entities("bill orr", before["Bergen"])
    assert (merged.id, merged.name, merged.aliases) == (before["Bergen"], "William Orr", ["Bill Orr"])
    assert (homes(kb)["Oslo"], ids(kb)["Oslo"], kb.duplicate_entities()) == ("William Orr", merged.id, [])
    kb.unload(news)
    kb.load_documents(stories("later.jsonl", x="Bill Orr lives in Oslo."))
    kb.backup(tmp_path / "kb.dump")
    kb.restore(tmp_path / "kb.dump", replace=True)
    kb.discover_relations()
    assert homes(kb) == {"Oslo": "William Orr", "Bergen": "William Orr"}
    assert kb.sql("SELECT kind, label, entity FROM verdict_history") == [("entities", "merge", "William Orr, Bill Orr")]
    kb.undo_verdict()
    assert ids(kb) == {town: before[town] for town in ("Oslo", "Bergen")}


def test_loaded_entities_merge_and_split_with_no_discovery(kb, known):
    known(("Bill Orr", HOME, "Oslo"), ("William Orr", HOME, "Bergen"), ("Orna Inc", "org:parents", "Orna Ltd"))
    before = ids(kb)
    kb.merge_entities("William Orr", "Bill Orr")
    assert set(homes(kb).values()) == {"William Orr"}
    assert sorted(kb.sql("SELECT entity FROM known_facts WHERE slot = %s", [HOME])) == [("Bill Orr",), ("William Orr",)]
    kb.split_entity("William Orr")
    assert (ids(kb), kb.duplicate_entities()) == (before, [])
    kb.split_entity("Orna Inc", spellings=["Orna Ltd"])
    parent = "SELECT entity, filler, entity_id = filler_id FROM knowledge_base WHERE slot = 'org:parents'"
    assert kb.sql(parent) == [("Orna Inc", "Orna Ltd", False)]
    for _ in range(3):
        kb.undo_verdict()
    assert (ids(kb), kb.sql(parent)) == (before, [("Orna Inc", "Orna Inc", True)])


def test_a_split_and_a_drop_hold_for_that_entity_alone(kb, known, stories):
    known(("Ada Vell", HOME, "Rome"))
    kb.load_documents(stories(a="Tom Orr lives in Oslo.", b="Tom Orr lives in Paris.", c="Ada Vell lives in Bergen."))
    kb.discover_relations()
    before = ids(kb)
    stays, leaves = kb.split_entity("Tom Orr", documents=["a"])
    with pytest.raises(KbpError, match=f"More than one entity is called Tom Orr.*{leaves.id} .person Tom Orr, in a"):
        kb.drop_entities("Tom Orr")
    kb.load_documents(stories("more.jsonl", d="Tom Orr lives in Madrid.", e="Ada Vell lives in Lisbon."))
    kb.discover_relations()
    assert ids(kb)["Madrid"] == ids(kb)["Paris"] == stays.id == before["Oslo"] != ids(kb)["Oslo"] == leaves.id
    kb.drop_entities(leaves.id, "Ada Vell")
    assert set(homes(kb)) == {"Paris", "Madrid", "Rome"}
    assert {fact.filler for fact in kb.discover_relations() if fact.slot == HOME} == {"Paris", "Madrid"}
    kb.withdraw()
    assert "Oslo" not in homes(kb)
    kb.undo_verdict()
    kb.undo_verdict()
    assert before.items() <= ids(kb).items()


@pytest.mark.parametrize("loaded_first", [True, False])
def test_a_split_into_documents_leaves_the_loaded_person_with_the_one_who_has_their_fact(
    kb, known, stories, loaded_first
):
    kb.load_documents(stories(a="Tom Orr lives in Oslo.", b="Tom Orr lives in Paris."))
    kb.discover_relations()
    steps = [lambda: known(("Tom Orr", HOME, "Paris")), lambda: kb.split_entity("Tom Orr")]
    for step in steps if loaded_first else reversed(steps):
        step()
    kb.load_documents(stories("more.jsonl", c="Tom Orr lives in Paris."))
    people = "SELECT string_agg(filler || ' ' || status, ', ' ORDER BY status) FROM knowledge_base GROUP BY entity_id"
    assert sorted(kb.sql(people)) == [("Oslo new",), ("Paris confirming, Paris known",)]
    kb.discover_relations()
    assert sorted(kb.sql(people)) == [("Oslo new",), ("Paris confirming, Paris known",), ("Paris new",)]
    cited = "SELECT document FROM knowledge_base JOIN knowledge_evidence USING (origin, id) WHERE status = 'confirming'"
    assert kb.sql(cited) == [("b",)]


def test_a_rejected_fact_stays_out_through_a_merge(kb, stories):
    kb.load_documents(stories(a="Tom A. Orr lives in Oslo.", b="Tom B. Orr lives in Paris."))
    kb.discover_relations()
    kb.judge_fact("Tom B. Orr", HOME, "Paris", right=False)
    kb.merge_entities("Tom A. Orr", "Tom B. Orr")
    assert homes(kb) == {"Oslo": "Tom A. Orr"}


def test_a_correction_that_cannot_be_made_says_why(kb, known):
    known(("Tom Orr", HOME, "Oslo"))
    for correct, cause in [
        (lambda: kb.merge_entities("Tom Orr"), "two names or more"),
        (lambda: kb.merge_entities("Tom Orr", "tom orr"), "one entity already"),
        (lambda: kb.merge_entities("Tom Orr", "Tim Orr"), "No entity has the name or id 'Tim Orr'"),
        (lambda: kb.split_entity("Tom Orr"), "nothing to split"),
        (lambda: kb.split_entity("Tom Orr", documents=["a"]), "has no document a"),
        (lambda: kb.drop_entities("Tom Orr"), "never deletes"),
    ]:
        with pytest.raises(KbpError, match=cause):
            correct()
    assert kb.sql("SELECT * FROM verdict_history") == []


def test_the_commands(kb, known, cli):
    known(("Tom Orr", WORKS, "Orna Mining Group"), ("Ada Vell", WORKS, "Orna Mining"))
    assert "shorter name" in cli("entities", kb=kb).stdout
    assert cli("entities", "merge", "Orna Mining", "Orna Mining Group", kb=kb).stdout.startswith(
        "merged into Orna Mining (NIL"
    )
    assert cli("judge", "undo", kb=kb).stdout == "took back: merge Orna Mining, Orna Mining Group\n"
    assert len(json.loads(cli("entities", "duplicates", "--json", kb=kb).stdout)) == 1
