import pytest

from kbp.formats.relations import EMPLOYER


@pytest.fixture
def ask(kb, write):
    """Load texts, each alone or as (date, text) or (date, title, text), and answer one query on the first."""

    def ask(texts, entity, filler, slot=EMPLOYER):
        documents = []
        for text in texts:
            date, *title, text = (None, text) if isinstance(text, str) else text
            documents.append({"id": f"doc{sum(map(ord, text))}", "date": date, "title": "".join(title), "text": text})
        kb.load_documents(write("documents.jsonl", documents))
        query = write(
            "query.tsv", f"Q1\t{slot}\t{entity}\t{documents[0]['id']}\t{filler}\tX-X\tX-X\tX-X\t1.0\tNIL\tNIL\n"
        )
        (answer,) = kb.fill_tsf(query, out=query.with_name("run.tsv"))
        assert kb.validate_tsf(query.with_name("run.tsv"), queries=query) == []
        return answer

    return ask
