import numpy as np
import pandas as pd
import pytest

from course_utils.tables.rows import Rows


@pytest.fixture(scope="session")
def people():
    """Draw synthetic rows in which group "m" is labelled 1 more often than "f"."""

    def draw(size, seed=0, groups="fm"):
        rng = np.random.default_rng(seed)
        group = pd.Series(rng.choice(list(groups), size), name="sex")
        ahead = group == "m"
        X = pd.DataFrame(
            {
                "skill": rng.normal(size=size),
                "hours": rng.normal(1.5 * ahead),
                "job": np.where(rng.random(size) < 0.2 + 0.6 * ahead, "yard", "desk"),
            }
        )
        merit = 1.5 * X["skill"] + X["hours"] + rng.logistic(size=size)
        X.loc[::17, "skill"] = np.nan
        return Rows(X, (merit > 1).astype(int), group)

    return draw
