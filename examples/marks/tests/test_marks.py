import pytest
from marks import average, best, letter


def test_average():
    assert average([60, 70, 95]) == 75


def test_average_of_nothing():
    with pytest.raises(ValueError):
        average([])


@pytest.mark.parametrize("score, wanted", [(90, "A"), (70, "B"), (12, "F")])
def test_letter(score, wanted):
    assert letter(score) == wanted


def test_best():
    assert best({"z1": 40, "z2": 90}) == "z2"


def test_secret_tie():
    assert best({"z9": 77, "z3": 77}) == "z3"
