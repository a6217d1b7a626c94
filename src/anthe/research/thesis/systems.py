"""The thesis's systems, each a choice of features and of a learner."""

from typing import NamedTuple

ORIG = ("Orig",)
ALL = ("Orig", "Ext", "Cnt", "Emb", "LM")
WITH_EXTRA = (*ALL, "Extra")

BASELINE, BOOSTING, LANGUAGE_MODEL = "baseline", "boosting", "language-model"
MULTINOMIAL, ONE_VS_REST, ONE_VS_ONE = "multinomial", "one-vs-rest", "one-vs-one"
AVERAGE = "average"  # of boosting and multinomial regression; not in the thesis


class System(NamedTuple):
    learner: str
    sets: tuple[str, ...] = ALL
    cutoff: int = 5  # a feature's value must occur more often than this
    variant: str = ""  # "unregularised", or "tuned": per class, or with a threshold and a margin
    phrases: int | None = None  # a sample of the training data instead of all of it

    @property
    def key(self) -> str:
        """Its name in the cache."""
        return "_".join(filter(None, [self.learner, "-".join(self.sets), *map(str, self[2:])]))

    @property
    def members(self) -> list["System"]:
        """The models that it needs fitted."""
        learners = (BOOSTING, MULTINOMIAL) if self.learner == AVERAGE else (self.learner,)
        return [self._replace(learner=learner) for learner in learners]


SYSTEMS = {
    "baseline": System(BASELINE, ()),
    "lee": System(MULTINOMIAL, ORIG, cutoff=0),
    "lee-unregularised": System(MULTINOMIAL, ORIG, cutoff=0, variant="unregularised"),
    "multinomial": System(MULTINOMIAL),
    "one-vs-one": System(ONE_VS_ONE, variant="tuned"),
    "one-vs-rest": System(ONE_VS_REST),
    "one-vs-rest-tuned": System(ONE_VS_REST, variant="tuned"),
    "boosting": System(BOOSTING),
    "multinomial-extra": System(MULTINOMIAL, WITH_EXTRA),
    "boosting-extra": System(BOOSTING, WITH_EXTRA),
    "average-extra": System(AVERAGE, WITH_EXTRA),
    "language-model": System(LANGUAGE_MODEL, ("LM",)),
    "language-model-tuned": System(LANGUAGE_MODEL, ("LM",), variant="tuned"),
}
