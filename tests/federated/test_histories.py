import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import ndcg_score

from course_utils.common.errors import InputError
from course_utils.federated import (
    difference_of_means,
    over_seeds,
    ranking_quality,
    split_by_time,
)


def test_the_latest_ratings_are_held_out(ratings):
    one = ratings.subset(ratings.person == ratings.person.value_counts().idxmax())
    rows = split_by_time(one).rows
    assert rows["part"].tolist() == ["train"] * 74 + ["validation"] * 9 + ["test"] * 9
    times = one.frame.sort_values("item")["time"].to_numpy()[rows["item"]]
    assert (np.diff(times) >= 0).all()


def test_users_keep_their_own_groups(ratings):
    by_user = ratings.sensitive["semester"].groupby(ratings.person)
    expected = by_user.first()[by_user.size() >= 10]
    assert split_by_time(ratings).groups["semester"].tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_ratings": 1}, "has 1 rating, and needs"),
        ({"min_ratings": 500}, "Nobody has 500"),
        ({"users": 0}, "Cannot keep 0"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(ratings, options, message):
    with pytest.raises(InputError, match=message):
        split_by_time(ratings, **options)


def test_ranking_quality_agrees_with_sets_and_scikit_learn(few):
    scores = np.random.default_rng(0).random((few.n_users, few.n_items))
    quality = ranking_quality(scores, few, k=60)
    assert quality["recall"].nunique() > 1
    for user, rows in few.rows.groupby("user"):
        wanted = rows.loc[rows["part"] == "test", "item"]
        unseen = np.setdiff1d(range(few.n_items), rows["item"].drop(wanted.index))
        found = len(set(unseen[np.argsort(-scores[user, unseen])[:60]]) & set(wanted))
        recall, precision = found / len(wanted), found / 60
        ndcg = ndcg_score([np.isin(unseen, wanted)], [scores[user, unseen]], k=60)
        expected = [recall, stats.hmean([recall, precision]), ndcg]
        assert quality.loc[user].tolist() == pytest.approx(expected)


def test_scores_that_are_not_numbers_are_refused(few):
    with pytest.raises(InputError, match="finite score"):
        ranking_quality(np.full((few.n_users, few.n_items), np.nan), few)


def test_the_difference_is_group_minus_reference():
    values, groups = pd.Series([1, 2, 3, 5, 6, 7]), pd.Series(list("aaabbb"))
    margin = 2.776 * (2 / 3) ** 0.5  # Student's t with 4 degrees of freedom
    found = difference_of_means(values, groups, reference="b").loc["a"]
    assert found.tolist() == pytest.approx([-4, -4 - margin, -4 + margin], abs=1e-3)
    with pytest.raises(InputError, match="'c' has fewer than two"):
        difference_of_means(values, groups, reference="c")


def test_seeds_are_averaged_within_a_level_that_has_no_name():
    results = pd.DataFrame({"b": [1, 3], "a": [5, 7]}).rename_axis("seed").stack()
    assert over_seeds(results)["value"].to_dict() == {"b": 2, "a": 6}


def test_one_seed_gives_no_interval():
    with pytest.raises(InputError, match="two or more seeds"):
        over_seeds(pd.Series([0.5]).rename_axis("seed"))
