"""Every adapter at its defaults, on 6,000 rows of Adult by sex, as a Markdown table."""

from course_utils import mitigation
from course_utils.datasets import load_adult
from course_utils.mitigation.mitigator import Mitigator
from course_utils.models import logistic_baseline


def main() -> None:
    adapters = {
        name: adapter()
        for name, adapter in sorted(vars(mitigation).items())
        if isinstance(adapter, type) and issubclass(adapter, Mitigator)
    }
    adult = load_adult().sample(6_000)
    result = mitigation.compare(
        {"baseline": logistic_baseline(), **adapters},
        adult.X,
        adult.y,
        sensitive_features=adult.sensitive["sex"],
        splits=10,
    )
    table = result.table("accuracy", "demographic_parity", "equalized_odds")
    table["fit_seconds"] = result.by_split("fit_seconds").median().map("{:.1f}".format)
    for cells in [
        ["method", *table],
        ["---"] * (table.shape[1] + 1),
        *table.itertuples(),
    ]:
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
