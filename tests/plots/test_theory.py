import math

import numpy as np
from scipy.stats import binomtest

from course_utils.audit import audit
from course_utils.plots.theory import plot_outcome_by_score, plot_three_rates
from course_utils.theory import Rates


def test_each_rate_is_on_its_own_row_beside_its_gap():
    figure = plot_three_rates(
        {"a": Rates(fpr=0.1, fnr=0.5, ppv=0.7), "b": Rates(0.35, 0.4, math.nan)}
    )
    (panel,) = figure.axes
    assert panel.collections[0].get_offsets().tolist() == [[0.1, 0], [0.5, 1], [0.7, 2]]
    assert panel.collections[1].get_offsets()[:2].tolist() == [[0.35, 0], [0.4, 1]]
    rows = [label.get_text() for label in panel.get_yticklabels()]
    assert {rows[text.get_position()[1]]: text.get_text() for text in panel.texts} == {
        "False positive rate": "gap 25.0 points",
        "False negative rate": "gap 10.0 points",
        "Positive predictive value": "undefined",
    }


def test_each_score_shows_the_groups_base_rates_with_exact_limits():
    def ten_each(a, b):
        labels = np.r_[np.arange(10) < a, np.arange(10) < b]
        return audit(labels, [0, 1] * 10, sensitive_features=["a"] * 10 + ["b"] * 10)

    by_score = {1: ten_each(2, 3), 4: ten_each(6, 9)}
    (panel,) = plot_outcome_by_score(by_score, outcome="Arrested").axes
    a, b = panel.lines
    assert (a.get_label(), b.get_label()) == ("a", "b")
    np.testing.assert_allclose(a.get_xydata(), [[1, 0.2], [4, 0.6]])
    np.testing.assert_allclose(b.get_xydata(), [[1.1, 0.3], [4.1, 0.9]])
    drawn = [line[:, 1] for line in panel.collections[1].get_segments()]
    exact = [binomtest(hits, 10).proportion_ci() for hits in (3, 9)]
    np.testing.assert_allclose(drawn, exact)
