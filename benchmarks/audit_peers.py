"""The largest difference between the audit's values and holisticai's, on random data.

pip install --no-deps --target DIR holisticai
python benchmarks/audit_peers.py DIR

The tests compare with Fairlearn and scikit-learn, which the course installs.
"""

import sys
from typing import Any

import numpy as np

from course_utils.audit import audit_classes, audit_ranking, audit_regression


def main(folder: str) -> None:
    sys.path.append(folder)
    from holisticai.bias import metrics as peer

    rng = np.random.default_rng(0)
    groups, y = rng.choice(["a", "b"], 2000), rng.lognormal(size=2000)
    predicted, sides = y + rng.normal(groups == "a"), (groups == "a", groups == "b")
    given: dict[str, Any] = {"sensitive_features": groups, "reference": "b"}

    numbers = audit_regression(y, predicted, **given)
    apart, ratios = (
        t.loc[("group", "a"), "value"] for t in (numbers.differences, numbers.ratios)
    )
    bands = np.digitize([y, predicted], [1, 2])
    classes = audit_classes(*bands, **given).classes.values()
    tables = {
        rate: np.column_stack([one.by_group[rate] for one in classes])
        for rate in ("selection_rate", "tpr", "ppv")
    }
    top = audit_ranking(predicted, top=400, **given).ratios.loc[("group", "a"), "value"]
    columns = (groups, bands[1], bands[0])
    pairs = {
        "avg_score_diff": (
            apart["mean_prediction"],
            peer.avg_score_diff(*sides, predicted),
        ),
        "mae_ratio": (ratios["mae"], peer.mae_ratio(*sides, predicted, y)),
        "rmse_ratio": (ratios["rmse"], peer.rmse_ratio(*sides, predicted, y)),
        "frequency_matrix": (
            tables["selection_rate"],
            peer.frequency_matrix(*columns[:2]),
        ),
        # Version 1.0.14 has these two the other way round from scikit-learn.
        "recall_matrix": (tables["ppv"], peer.recall_matrix(*columns)),
        "precision_matrix": (tables["tpr"], peer.precision_matrix(*columns)),
        "disparate_impact_regression": (
            top["top_rate"],
            peer.disparate_impact_regression(*sides, predicted, q=0.8),
        ),
    }
    for name, (ours, theirs) in pairs.items():
        print(f"{name}: {np.abs(ours - np.asarray(theirs)).max():.1e}")


if __name__ == "__main__":
    main(*sys.argv[1:])
