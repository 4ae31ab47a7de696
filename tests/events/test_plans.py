from kbp.db.bundled import statement


def rows_handled(node):
    own = (node["Actual Rows"] + node.get("Rows Removed by Join Filter", 0)) * node["Actual Loops"]
    return max([own, *map(rows_handled, node.get("Plans", []))])


def test_labelling_never_pairs_every_fact_with_every_mention(crashes):
    ((run, facts, keys),) = crashes.sql(
        "SELECT id, (SELECT count(*) FROM facts), (SELECT sum(cardinality(match_keys)) FROM mentions)"
        " FROM runs WHERE step = 'label'"
    )
    crashes.sql("DELETE FROM labels", write=True)
    parameters = {
        "run": run,
        "template": "plane_crash",
        "types": ["number", "place", "organization", "product", "name"],
    }
    query = "EXPLAIN (ANALYZE, FORMAT JSON) " + statement("events/label").decode()
    (([explained],),) = crashes.sql(query, parameters, write=True)
    assert facts > 200
    assert rows_handled(explained["Plan"]) < 3 * keys
