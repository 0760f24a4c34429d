import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_utils.common.errors import InputError
from course_utils.theory import closest_match, implied_fpr, rates_from_errors

counts = st.integers(1, 500)
shares = st.floats(0.05, 0.95)


@given(counts, counts, counts, counts)
def test_the_identity_holds_for_any_confusion_matrix(tp, fp, fn, tn):
    base_rate = (tp + fn) / (tp + fp + fn + tn)
    fpr, fnr, ppv = fp / (fp + tn), fn / (fn + tp), tp / (tp + fp)
    assert implied_fpr(base_rate, ppv=ppv, fnr=fnr) == pytest.approx(fpr)
    assert rates_from_errors(base_rate, fpr=fpr, fnr=fnr).ppv == pytest.approx(ppv)


@given(shares, shares, shares, shares)
def test_the_closest_match_agrees_with_brute_force(base, other_base, fpr, fnr):
    target = rates_from_errors(base, fpr=fpr, fnr=fnr)
    fprs, fnrs = np.meshgrid(*[np.linspace(1e-6, 1 - 1e-6, 500)] * 2)
    hits = other_base * (1 - fnrs)
    ppvs = hits / (hits + (1 - other_base) * fprs)
    best = np.max(np.abs([fprs - fpr, fnrs - fnr, ppvs - target.ppv]), axis=0).min()
    found = closest_match(target, base_rate=other_base).largest_gap(target)
    assert best - 0.003 <= found <= best + 1e-5


def test_a_perfect_classifier_escapes():
    perfect = rates_from_errors(0.5, fpr=0, fnr=0)
    assert closest_match(perfect, base_rate=0.1) == perfect


def test_undefined_stays_undefined():
    nobody = rates_from_errors(0.5, fpr=0, fnr=1)
    assert math.isnan(nobody.ppv)
    assert math.isnan(nobody.largest_gap(nobody))
    assert math.isnan(implied_fpr(1, ppv=1, fnr=0.5))


def test_percentages_are_refused():
    with pytest.raises(InputError, match="fpr is 25"):
        rates_from_errors(0.5, fpr=25, fnr=0.2)
