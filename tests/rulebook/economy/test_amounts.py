import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.economy.amounts import in_figures, opening_balance, read_amount
from rulebook.limits import MOST_CREDITS
from rulebook.refusal import Refusal

WAYS_TO_TYPE_1500 = [
    *(
        "1500",
        "1,500",
        "1 500",
        "1\u00a0500",
        "1\u202f500",
        "1'500",
        " 1500 ",
        "\uff11\uff15\uff10\uff10",
    ),
    *("€1500", "1500 €", "$1,500.00", "1.500,00", "1500,-", "¥ 1,500", "1500cr", "1,500 credits"),
    *("+1.5k", "1,5k", "1.5 K", "+ 1500", "0.0015m"),
]


@pytest.mark.parametrize("typed", WAYS_TO_TYPE_1500)
def test_an_amount_is_read_as_people_type_it(typed):
    reading = read_amount(typed)
    assert (reading.value, reading.is_doubtful) == (1500, False)


@pytest.mark.parametrize("typed", ["-200", "−200", "- 200", "-€200", "-.2k"])
def test_a_minus_is_kept(typed):
    assert read_amount(typed).value == -200


@pytest.mark.parametrize("typed", ["1.500", "1,500k"])
def test_an_amount_that_reads_two_ways_is_in_doubt(typed):
    assert read_amount(typed).is_doubtful


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "whole number")
            for typed in ("", "lots", "1e3", "1 50", "1,50,0", "5 each", "9" * 99)
        ),
        ("12.5", "no parts of a credit"),
        ("99999m", "at most"),
    ],
)
def test_what_is_no_amount_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_amount(typed)


@given(st.integers(-MOST_CREDITS, MOST_CREDITS))
def test_an_amount_as_it_is_shown_can_be_typed_back(credits):
    reading = read_amount(in_figures(credits))
    assert (reading.value, reading.is_doubtful) == (credits, False)


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("12,500", (12_500, "")),
        ("owes Mox 40", (0, "owes Mox 40")),
        ("-40", (0, "-40")),
        ("1.500", (0, "1.500")),
        ("", (0, "")),
    ],
)
def test_a_sheets_text_opens_a_purse_or_is_kept_beside_it(text, opening):
    assert opening_balance(text) == opening
