import numpy as np
import pandas as pd
import pytest

from course_utils.audit import audit
from course_utils.common.errors import InputError
from course_utils.plots.audit import plot_gaps, plot_rates, plot_verdicts


@pytest.fixture
def result():
    groups = {"town": list("aaaabbbb"), "shift": list("xyxyxyxy")}
    truth, guess = [1, 1, 0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 1, 1, 1, 0]
    return audit(truth, guess, sensitive_features=groups)


def test_each_group_has_its_interval_drawn_or_is_marked_undefined(result):
    selection, recall = plot_rates(
        result, ["selection_rate", "tpr"], attribute="town"
    ).axes
    drawn = [line[:, 0] for line in selection.collections[0].get_segments()]
    limits = result.by_group.loc["town", ["selection_rate_low", "selection_rate_high"]]
    np.testing.assert_allclose(drawn, limits)
    assert [label.get_text() for label in selection.get_yticklabels()] == ["a", "b"]
    assert [text.get_text() for text in recall.texts] == ["undefined"]


def test_several_attributes_are_told_apart(result):
    labels = plot_gaps(result).axes[0].get_yticklabels()
    assert labels[4].get_text() == "shift: demographic parity"
    with pytest.raises(InputError, match="Did you mean 'town'"):
        plot_rates(result, "tpr", attribute="tonw")


def test_simulated_audits_are_tallied_by_verdict():
    gaps = pd.DataFrame(
        [(0.2, 0.1, 0.3, "shown"), (0.1, 0, 0.2, "inconclusive")] * 2,
        columns=["value", "low", "high", "verdict"],
        index=["demographic_parity"] * 4,
    )
    figure = plot_verdicts(gaps, truth=0.15, tolerance=0.05)
    assert figure.get_label() == "2 shown, 0 bounded, 2 inconclusive."
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[20, 0], [20, 2]]
