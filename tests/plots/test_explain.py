import numpy as np
import pandas as pd
import pytest

from course_utils.common.errors import InputError
from course_utils.plots import new_figure
from course_utils.plots.explain import highlight, plot_grid

ROWS = pd.DataFrame({"words": [("She", "<script>")], "mask": [(True, False)]})


def test_text_stays_text_and_marked_words_stand_out_without_colour():
    shown = highlight(ROWS, {"<i>mine": [np.array([0.2, 0.8])]})
    assert "<script>" not in shown.html and "<i>" not in shown.html
    assert "<u><b>She</b></u>" in shown.html
    assert 'background:#e69f00;padding:0.1em" title="80%">&lt;script' in shown.html
    assert repr(shown).endswith("<script> (80%)")


def test_an_undefined_explanation_is_shown_unshaded():
    assert repr(highlight(ROWS, {"mine": [np.full(2, np.nan)]})).endswith("none")
    with pytest.raises(InputError, match="each of 1 rows"):
        highlight(ROWS, {"mine": []})


def test_the_grid_keeps_the_order_and_each_number_sits_on_its_cell():
    index = pd.MultiIndex.from_product([["z", "a"], ["q", "b", "m"]])
    values = np.arange(6) / 10
    _, panel = new_figure()
    plot_grid(panel, pd.DataFrame({"value": values, "low": 0, "high": 1}, index))
    assert panel.images[0].get_array().tolist() == values.reshape(2, 3).T.tolist()
    assert {t.get_text(): t.get_position() for t in panel.texts}["0.50"] == (1, 2)
    assert [label.get_text() for label in panel.get_xticklabels()] == ["z", "a"]
