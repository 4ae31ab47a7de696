import pytest

from kbp.formats.relations import slot_named


def test_a_declared_name_may_lack_its_prefix_only_where_that_is_unambiguous():
    assert slot_named("founded", ["org:founded"]) == "org:founded"
    assert slot_named("founded", ["org:founded", "founded"]) == "founded"
    with pytest.raises(ValueError, match="unknown slot"):
        slot_named("founded", ["org:founded", "per:founded"])
