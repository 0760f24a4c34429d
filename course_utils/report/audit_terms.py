"""The words for one audit: what the model decides, and what each measure means."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from course_utils.audit import Audit
from course_utils.audit.findings import distance
from course_utils.audit.measures import BINARY, MEASURES, RANKING

EFFECTS = ("helps", "harms")


class Meaning(NamedTuple):
    """A measure's definition, and what is said of a group where it is higher or lower.

    `harm` says what makes a high value bad: the decision's effect, its being an
    error, or (None) nothing that the data can settle.
    """

    definition: str
    higher: str = ""
    lower: str = ""
    among: str = ""
    harm: Literal["effect", "error"] | None = "effect"


_MORE, _LESS = "gets {decision} more often", "gets {decision} less often"
_MEANINGS = {
    "selection_rate": Meaning("the share of a group who get {decision}", _MORE, _LESS),
    "tpr": Meaning(
        "the share who get {decision}, among people whose {label} is {positive}",
        _MORE,
        _LESS,
        among=", among people whose {label} is {positive}",
    ),
    "fpr": Meaning(
        "the share who get {decision}, among people whose {label} is not {positive}",
        _MORE,
        _LESS,
        among=", among people whose {label} is not {positive}",
    ),
    "ppv": Meaning(
        "the share whose {label} is {positive}, among people who get {decision}",
        "is predicted correctly more often",
        among=", among people who get {decision}",
        harm=None,
    ),
    "base_rate": Meaning("the share of a group whose {label} is {positive}"),
    "fnr": Meaning(
        "the share who do not get {decision}, among people whose {label} is {positive}"
    ),
    "fdr": Meaning(
        "the share whose {label} is not {positive}, among people who get {decision}"
    ),
    "error_rate": Meaning(
        "the share of a group whose {label} the model gets wrong",
        "gets a wrong prediction of {label} more often",
        harm="error",
    ),
    "mean_prediction": Meaning(
        "the average of {output} in a group",
        "gets higher predictions{of_label}",
        "gets lower predictions{of_label}",
    ),
    "mean_error": Meaning(
        "the average of {output} minus {label}, which is above zero where the model "
        "predicts too much",
        "gets higher predictions",
        "gets lower predictions",
        among=", relative to its real {label}",
    ),
    "mae": Meaning(
        "the average distance between {output} and {label}, in either direction",
        "gets less accurate predictions of {label}",
        harm="error",
    ),
    "rmse": Meaning(
        "an average distance between {output} and {label} in which large misses count "
        "for more",
        "gets less accurate predictions of {label}",
        among=", when large misses count for more",
        harm="error",
    ),
    "top_rate": Meaning(
        "the share of a group who are in the top {top} of their list",
        "reaches the top {top} more often",
        "reaches the top {top} less often",
    ),
    "exposure": Meaning(
        "the average attention that a group's places get, counting 1 for first place, "
        "0.63 for second, 0.5 for third, and less further down",
        "is placed higher in the ranking",
        "is placed lower in the ranking",
    ),
}


def quoted(name: object) -> str:
    return f"“{name}”"


@dataclass(frozen=True)
class Terms:
    """An audit, with the user's words for its decision and that decision's effect."""

    result: Audit
    decision: str | None = None
    effect: str | None = None

    def title(self, measure: str) -> str:
        is_scored = "median" in self.result.source
        return "scoring rate" if is_scored else MEASURES[measure].title

    def meaning(self, measure: str) -> Meaning:
        blank = _MEANINGS[measure]
        definition, higher, lower, among = (
            p.format_map(self._names) for p in blank[:4]
        )
        return Meaning(definition, higher, lower, among, blank.harm)

    def tolerance(self, measure: str) -> str:
        return distance(self.result.tolerance, measure)

    @property
    def confidence(self) -> str:
        return f"{100 * self.result.confidence:g}%"

    @property
    def premise(self) -> str:
        """What the model does, and what that means to a person."""
        names, task = self._names, self.result.task
        if task is RANKING:
            does, high = "ranks people by {output}, highest first", "A high place"
        elif task.name == "regression":
            does, high = "predicts an amount, in {output}", "A high prediction"
            if "label" in self.result.source:
                does = "predicts {label}, in the column {output}"
        else:
            does, high = "gives some people {prediction}", "That"
            if task is BINARY and "threshold" in self.result.source:
                does += ", namely those with {cut}"
        consequences = [f"brings {self.decision}"] if self.decision else []
        consequences += [f"{self.effect} the person"] if self.effect else []
        outcome = f" {high} {', which '.join(consequences)}." if consequences else ""
        return f"The model {does.format_map(names)}.{outcome}"

    @cached_property
    def _names(self) -> dict[str, str]:
        source, positive = self.result.source, quoted(self.result.positive)
        label = quoted(source.get("label", "label"))
        output = quoted(source.get("prediction", source.get("score", "prediction")))
        cut = ""
        if "median" in source:
            cut = f"a score in {output} above the median of {source['median']:,.10g}"
        elif "threshold" in source:
            cut = f"a score of {source['threshold']:,.10g} or more in {output}"
        if "label" in source:
            prediction = f"the prediction that {label} is {positive}"
        else:
            prediction = cut or f"the decision {positive} in {output}"
        return {
            "label": label,
            "of_label": f" of {label}" if "label" in source else f" in {output}",
            "positive": positive,
            "output": output,
            "cut": cut,
            "prediction": prediction,
            "decision": self.decision or prediction,
            "top": f"{source.get('top', 0):,}",
        }
