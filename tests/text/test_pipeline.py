from importlib.resources import files

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from onnx import TensorProto, helper
from thinc.api import NumpyOps

from kbp.cli.demo import SAMPLE
from kbp.formats.documents import read_documents
from kbp.text import parsing
from kbp.text.arithmetic import Arithmetic
from kbp.text.named_entities import Recogniser
from kbp.text.pipeline import SpacyPipeline
from kbp.text.prose import paragraphs

WORDS = [
    "Ada",
    "Vell",
    "of",
    "New",
    "York",
    "the",
    "Halden",
    "Air",
    "said",
    "3",
    "May",
    "1998",
    "$",
    ".",
    "!",
    " ",
    "\n",
]


@pytest.fixture(scope="module")
def language():
    return spacy.load(parsing.model_location())


def assert_labels_are_spacys(language, texts):
    own = Recogniser.of(language).labels(list(language.pipe(texts, disable=["ner"])))
    assert own == [[f"{t.ent_iob_}-{t.ent_type_}" if t.ent_type else "" for t in doc] for doc in language.pipe(texts)]
    return own


@pytest.fixture(scope="module")
def texts():
    documents = [*read_documents(SAMPLE / "crashes.jsonl"), *read_documents(SAMPLE / "people.sgml")]
    return [paragraph.text.strip() for d in documents for paragraph in paragraphs(d.raw, d.tagged)]


def test_the_parse_is_spacys_own(language, texts):
    for own in parsing.load_model(parsing.model_location()).read(texts):
        theirs = [(t.tag_, t.head.i - t.i, t.dep_) for t in language(own.text)]
        assert list(zip(own.tags, own.steps_to_head, own.dependencies, strict=True)) == theirs


def test_entities_are_spacys_own_on_the_sample(language, texts):
    labels = assert_labels_are_spacys(language, texts)
    assert {"B-PERSON", "I-PERSON", "I-ORG", "B-GPE", "I-DATE"} <= {label for own in labels for label in own}


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), max_size=4))
def test_entities_are_spacys_own_at_spaces_and_ends(language, texts):
    assert_labels_are_spacys(language, texts)


@pytest.mark.parametrize("shape", [(50, 96, 3), (7, 64, 2), (1, 1, 1), (0, 96, 3)])
def test_maxout_is_thincs_own_with_ties_too(shape):
    pieces = np.random.default_rng(0).integers(-3, 3, shape).astype("float32")
    np.testing.assert_array_equal(Arithmetic().maxout(pieces)[0], NumpyOps().maxout(pieces)[0], strict=True)


@pytest.mark.parametrize("transposed", [(False, False), (False, True), (True, False)])
@pytest.mark.parametrize("rows", [0, 1, 40])
def test_a_product_is_numpys_own(transposed, rows):
    x, y = (np.random.default_rng(0).integers(-3, 3, shape).astype("float32") for shape in ((rows, 9), (9, 5)))
    given = [own.T if is_transposed else own for own, is_transposed in zip((x, y), transposed, strict=True)]
    out = np.empty((rows, 5), "float32")
    np.testing.assert_array_equal(Arithmetic().gemm(*given, None, *transposed), x @ y, strict=True)
    Arithmetic().gemm(*given, out, *transposed)
    np.testing.assert_array_equal(out, x @ y)


def test_the_bundled_product_is_this_graph():
    x, y, product = (helper.make_tensor_value_info(n, TensorProto.FLOAT, [None, None]) for n in ("x", "y", "product"))
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["x", "y"], ["product"], transB=1)], "product", [x, y], [product]
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    assert files("kbp.text").joinpath("product.onnx").read_bytes() == model.SerializeToString()


def test_a_pipeline_with_entity_rules_of_its_own_keeps_them(tmp_path):
    ruled = spacy.load(parsing.model_location())
    ruled.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "PRODUCT", "pattern": "wheat"}])
    ruled.to_disk(tmp_path)
    [[sentence]] = parsing.parse([("Ada Vell sold wheat.", False)], str(tmp_path))
    assert sentence.entities == ["B-PERSON", "I-PERSON", "", "B-PRODUCT", ""]


def test_a_paragraph_parses_the_same_whatever_came_before():
    pipeline, headline = SpacyPipeline(parsing.model_location()), ["QYR SAYS ITS PROFITS ROSE SHARPLY"]
    before = pipeline.read(headline)
    pipeline.read(["They met Qyr."])
    assert pipeline.read(headline) == before


def test_a_model_that_has_read_many_words_is_loaded_afresh(monkeypatch):
    monkeypatch.setattr(parsing, "_MOST_WORDS_REMEMBERED", 50)
    location = parsing.model_location()
    parsing.parse([(" ".join(f"word{number}" for number in range(100)), False)])
    assert parsing.load_model(location).new_words() == 0
