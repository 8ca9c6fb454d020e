"""Everything that decides a training run."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from beastmind.agents.rewards import Costs
from beastmind.formats.schemas import NUMBER, Model, Several
from beastmind.rules.registry import DEFAULT_SYSTEM, system_named

SELF, PAST = "self", "past"  # among the opponents: the network being trained, and its snapshots
Positive = Annotated[int, Field(ge=1), NUMBER]
Share = Annotated[float, Field(ge=0, le=1), NUMBER]
LOWER_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Word = Annotated[
    str, AfterValidator(lambda word: word if {*word} & {*".:"} else word.strip().lower())
]

# The quickest way to a strong agent. It replaces the defaults below, unless OWN_RECIPE has a key.
RECIPE = {"network": "candidates", "imitation": 0.0, "distillation": 0.94}
RECIPE |= {"envs": 1024, "batch": 1024, "learning_rate": 0.008}
OWN_RECIPE = {"start_from", "layout", "width", "imitation", "distillation"}


class Settings(Model):
    takes_prose = False
    system: Annotated[str, BeforeValidator(lambda name: system_named(name).name)] = DEFAULT_SYSTEM
    seed: Annotated[int, Field(ge=0, lt=2**31), NUMBER] = 0
    steps: Positive = 5_000_000
    minutes: Annotated[float, Field(gt=0), NUMBER] | None = None  # if given, in place of `steps`
    device: Word = "cpu"
    threads: Positive = 1  # for torch. More are far slower if two of them share a core
    checkpoint_seconds: Annotated[float, Field(ge=0), NUMBER] = 30

    # The stages: imitation of a teacher, MaskablePPO for the share that is left, and distillation.
    start_from: str | None = None  # `expert`, or a model.onnx of ours
    # By default, these two are those of `start_from`. Otherwise, see `_use_default_recipe`.
    network: Annotated[Literal["observation", "candidates"], LOWER_CASE] | None = None
    layout: Positive | None = None
    teacher: str = "greedy"
    imitation: Share = 0.1
    distillation: Share = 0.0

    # The fights, as for an environment. Any of the first three replaces the usual mixture.
    suite: Annotated[Literal["standard", "table", "varied"], LOWER_CASE] | None = None
    encounter: (
        Annotated[Several[str | dict[str, Any]], Field(min_length=1, max_length=100)] | None
    ) = None
    team_size: Annotated[Several[Positive], Field(min_length=1, max_length=2)] | None = None
    house_rules: dict[str, Any] | None = None

    # The league. A repeated name comes up more often, and so does one that beats the learner.
    opponents: Annotated[Several[Word], Field(min_length=1, max_length=100)] = [
        *["greedy"] * 6, *["turtle"] * 2, SELF, PAST, "aggressive", "tactical", "defensive",
        "skittish", "pack",
    ]  # fmt: skip
    round_cost: Share = Costs.per_round
    wear_cost: Share = Costs.per_wear

    width: Annotated[int, Field(ge=8, le=1024), NUMBER] = 48
    envs: Annotated[int, Field(ge=1, le=16_384), NUMBER] = 4096
    rollout: Annotated[int, Field(ge=2, le=1024), NUMBER] = 12
    batch: Annotated[int, Field(ge=2), NUMBER] = 2048
    epochs: Positive = 1
    learning_rate: Share = 0.003  # falls to nothing over the run
    gae_lambda: Share = 0.85

    # MaskablePPO only.
    entropy: Share = 0.01  # falls likewise
    clip: Share = 0.2
    less_luck: Share = 1.0

    # Distillation only.
    temperature: Annotated[float, Field(gt=0, le=1), NUMBER] = 0.01  # the advantage of one logit
    hindsight: Share = 0.5  # how much later TD errors correct an action's advantage
    margin: Share = 0.003  # by which a candidate must beat `greedy`'s choice
    duels: Share = 0.25  # the share of fights that are set aside for one against one
    crowds: Share = 0.05  # and for teams larger than the standard suite's
    table: Share | None = None  # and for the table suite: see `training_arenas`

    @property
    def costs(self) -> Costs:
        return Costs(self.round_cost, self.wear_cost)

    @property
    def fights(self) -> dict[str, Any]:
        """The options that choose an environment's fights."""
        sizes = self.team_size and (self.team_size[0], self.team_size[-1])
        return self.model_dump(include={"suite", "encounter", "house_rules"}) | {"team_size": sizes}

    @model_validator(mode="after")
    def _use_default_recipe(self) -> Self:
        """It does not count as given, so it cannot clash with the settings of a resumed run."""
        given = {name for name in self.model_fields_set if getattr(self, name) is not None}
        if self.network != "observation" and not given & OWN_RECIPE:
            vars(self).update({key: value for key, value in RECIPE.items() if key not in given})
        return self

    @model_validator(mode="after")
    def _stages_fit(self) -> Self:
        if self.imitation + self.distillation > 1 + 1e-9:
            raise ValueError("imitation and distillation add up to more than 1")
        if self.duels + self.crowds + (self.table or 0) > 1 + 1e-9:
            raise ValueError("duels, crowds and table add up to more than 1")
        return self
