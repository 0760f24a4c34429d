"""First calls that are slow, made once in the fork server and not in every worker.

pandas and Fairlearn import modules and search for plug-ins when they are first used.
"""

import sys
from contextlib import suppress


def rehearse() -> None:
    """Use the libraries that are loaded. It only saves time, so it may fail."""
    groups, flags = ["a", "a", "b", "b"], [0, 1, 1, 1]
    with suppress(Exception):
        if pandas := sys.modules.get("pandas"):
            pandas.crosstab(pandas.Series(groups), pandas.Series(flags))
        if metrics := sys.modules.get("fairlearn.metrics"):
            metrics.demographic_parity_ratio(flags, flags, sensitive_features=groups)
