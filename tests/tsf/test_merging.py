from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from kbp.formats.tac import Provenance
from kbp.text.period import Period
from kbp.tsf.labels import END, IN, LABELS, LASTED, MOVES_ON, NONE, START, bounds_of
from kbp.tsf.merging import Claim, as_one, merge

CITED = Provenance("d", ((0, 1),), ((0, 1),), ((0, 1),), ((0, 1),), "")
periods = st.builds(
    lambda first, days: Period(first, first + timedelta(days)),
    st.dates(date(1990, 1, 1), date(1999, 1, 1)),
    st.sampled_from([0, 30, 364]),
)
confidences = st.sampled_from([0.3, 0.6, 0.8, 0.9])
dated = st.builds(
    Claim,
    st.sampled_from([label for label in LABELS if label != NONE]),
    confidences,
    periods,
    st.just(CITED),
    st.sampled_from(["a", MOVES_ON]),
)
durations = st.tuples(st.integers(1, 20_000), st.sampled_from(["day", "month", "year"]))
lasting = st.builds(Claim, st.just(LASTED), confidences, st.none(), st.just(CITED), st.just("a"), durations)
claims = st.lists(dated | lasting, max_size=10)


@given(claims)
def test_every_tuple_is_valid_and_every_bound_has_evidence(claims):
    spells = merge(claims)
    for spell in [*spells, as_one(spells)]:
        assert spell.bounds.is_valid
        for position, (day, claim) in enumerate(zip(spell.bounds, spell.claims, strict=True)):
            assert day == (claim and bounds_of(claim.label, claim.period)[position])


@given(claims, st.randoms())
def test_order_makes_no_difference(claims, random):
    assert merge(random.sample(claims, len(claims))) == merge(claims)


def test_the_more_confident_of_two_conflicting_claims_wins():
    def claim(label, confidence, *day):
        return Claim(label, confidence, Period.of(*day), CITED, "a")

    given = [claim(START, 0.9, 1998), claim(END, 0.7, 1995), claim(END, 0.6, 2003), claim(IN, 0.5, 1998, 6)]
    assert str(as_one(merge(given)).bounds) == "[1998-01-01 1998-06-30 2003-01-01 2003-12-31]"
