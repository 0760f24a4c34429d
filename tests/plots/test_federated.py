import numpy as np
import pandas as pd
import pytest

from course_utils.plots import new_figure
from course_utils.plots.federated import plot_bands, plot_intervals, plot_tradeoff


def estimates(rows):
    return pd.DataFrame(rows.values(), list(rows), ["value", "low", "high"])


def segments(lines):
    return np.array(lines.get_segments()).tolist()


@pytest.fixture
def panel():
    return new_figure()[1]


def test_a_band_runs_from_the_lower_limits_to_the_upper(panel):
    tables = {
        "rising": estimates({1: (2, 1, 4), 5: (3, 2, 6)}),
        "flat": estimates({1: (0, -1, 1), 5: (0, -2, 2)}),
    }
    plot_bands(panel, tables)
    assert panel.lines[0].get_xydata().tolist() == [[1, 2], [5, 3]]
    corners = [set(map(tuple, b.get_paths()[0].vertices)) for b in panel.collections]
    assert corners[0] == {(1, 1), (1, 4), (5, 2), (5, 6)}
    assert corners[1] == {(1, -1), (1, 1), (5, -2), (5, 2)}
    assert [text.get_text() for text in panel.get_legend().texts] == ["rising", "flat"]


def test_tables_stand_either_side_of_their_row(panel):
    tables = {
        "before": estimates({"low": (1, 0, 3), "high": (5, 4, 7)}),
        "after": estimates({"low": (-1, -2, 0), "high": (2, 1, 8)}),
    }
    plot_intervals(panel, tables)
    before, after, _zero = panel.lines
    np.testing.assert_allclose(before.get_xydata(), [[1, -0.11], [5, 0.89]])
    np.testing.assert_allclose(after.get_xydata(), [[-1, 0.11], [2, 1.11]])
    whiskers = [[[-2, 0.11], [0, 0.11]], [[1, 1.11], [8, 1.11]]]
    np.testing.assert_allclose(segments(panel.collections[1]), whiskers)
    assert [label.get_text() for label in panel.get_yticklabels()] == ["low", "high"]
    assert panel.yaxis_inverted()


def test_a_cross_pairs_its_two_intervals_by_name(panel):
    x = estimates({"a": (2, 1, 4), "b": (7, 6, 9)})
    y = estimates({"b": (70, 65, 90), "a": (20, 15, 40)})
    plot_tradeoff(panel, x, y)
    dots = {line.get_label(): line.get_xydata().tolist() for line in panel.lines}
    assert dots == {"a": [[2, 20]], "b": [[7, 70]]}
    across, up = map(segments, panel.collections[:2])
    assert (across, up) == ([[[1, 20], [4, 20]]], [[[2, 15], [2, 40]]])
