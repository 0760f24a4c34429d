import runpy

import pandas as pd
import pytest

from course_utils.common import content


@pytest.mark.slow
def test_the_stand_in_is_what_its_recipe_generates():
    built = runpy.run_path(content.DATA / "recipes" / "readmission.py")["build"]()
    path = content.DATA / "readmission_synthetic.csv.gz"
    shipped = pd.read_csv(path, dtype=str, keep_default_na=False)
    pd.testing.assert_frame_equal(built.astype(str), shipped)
