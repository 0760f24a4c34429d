"""The glossary's names exist in the installed libraries, and mean what it says."""

import pkgutil
import re

import numpy as np
import pytest

from course_utils.audit import audit
from course_utils.audit.rates import DEFINITIONS, RATES
from course_utils.common import content
from course_utils.course.notebooks import read_notebook
from course_utils.mitigation import quiet_aif360, to_aif360

CODE = re.compile(r"`([\w.]+)`")
HOMES = {
    "Fairlearn": "fairlearn.metrics",
    "AIF360": "aif360.metrics.ClassificationMetric",
    "Adapter": "course_utils.mitigation",
}


def text_of(page):
    cells = read_notebook(content.NOTEBOOKS / page).cells
    return "\n\n".join(cell.source for cell in cells)


def table_rows(text):
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        lines = [line[1:-1].split("|") for line in table.splitlines()]
        header, _, *rows = ([cell.strip() for cell in line] for line in lines)
        yield from (dict(zip(header, row, strict=True)) for row in rows)


GLOSSARY = text_of("glossary.ipynb")
ROWS = list(table_rows(GLOSSARY))
BY_AUDIT_NAME = {row.get("In `audit`", "").strip("`"): row for row in ROWS}


def resolve(name, column=None):
    with quiet_aif360():
        return pkgutil.resolve_name(name if "." in name else f"{HOMES[column]}.{name}")


def named(row, column):
    return resolve(row[column].strip("`"), column)


@pytest.fixture(scope="module")
def people():
    """Two groups, of which the unprivileged one, False, is selected more often."""
    rng = np.random.default_rng(0)
    privileged, y_true = rng.random(400) < 0.6, rng.integers(2, size=400)
    y_pred = rng.binomial(1, 0.4 + 0.3 * y_true - 0.25 * privileged)
    return y_true, y_pred, privileged


@pytest.fixture(scope="module")
def ours(people):
    y_true, y_pred, privileged = people
    return audit(y_true, y_pred, sensitive_features=privileged, reference="True")


@pytest.fixture(scope="module")
def aif(people):
    *columns, privileged = people
    return resolve(HOMES["AIF360"])(
        *(to_aif360(y=column, privileged=privileged) for column in columns),
        unprivileged_groups=[{"privileged": 0}],
        privileged_groups=[{"privileged": 1}],
    )


def test_every_library_name_resolves():
    dotted = [resolve(name) for name in CODE.findall(GLOSSARY) if "." in name]
    in_columns = [
        resolve(name, column)
        for row in ROWS
        for column in HOMES
        for name in CODE.findall(row.get(column, ""))
    ]
    assert dotted
    assert in_columns


@pytest.mark.parametrize("rate", RATES)
def test_the_names_for_a_rate_give_one_number(rate, people, ours, aif):
    y_true, y_pred, privileged = people
    row = BY_AUDIT_NAME[rate]
    expected = pytest.approx(ours.by_group.loc[("group", "True"), rate])
    assert row["Ours"].lower().startswith(RATES[rate].title)
    assert named(row, "AIF360")(aif, privileged=True) == expected
    if row["Fairlearn"]:
        theirs = named(row, "Fairlearn")
        assert theirs(y_true[privileged], y_pred[privileged]) == expected


@pytest.mark.parametrize("definition", DEFINITIONS)
def test_each_definition_has_the_sign_that_is_stated(definition, people, ours, aif):
    y_true, y_pred, privileged = people
    row = BY_AUDIT_NAME[definition]
    gap = ours.gaps.loc["group", definition]
    signed = ours.differences.loc[("group", "False", gap["rate"]), "value"]
    by_sign = {
        "Signed": signed,
        "Signed, and reversed": -signed,
        "Never negative": gap["value"],
    }
    assert named(row, "AIF360")(aif) == pytest.approx(by_sign[row["AIF360's sign"]])
    if row["Fairlearn"]:
        theirs = named(row, "Fairlearn")(y_true, y_pred, sensitive_features=privileged)
        assert theirs == pytest.approx(gap["value"])


def test_only_aif360s_ratio_can_pass_one(people, aif):
    y_true, y_pred, privileged = people
    (row,) = (row for row in ROWS if row.get("Ours") == "Parity ratio")
    bounded = named(row, "Fairlearn")(y_true, y_pred, sensitive_features=privileged)
    assert named(row, "AIF360")(aif) == pytest.approx(1 / bounded)
    assert bounded < 1


@pytest.mark.parametrize("page", ["glossary.ipynb", "choosing_a_metric.ipynb"])
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", text_of(page))
    assert targets
    assert [one for one in targets if not (content.NOTEBOOKS / one).exists()] == []
