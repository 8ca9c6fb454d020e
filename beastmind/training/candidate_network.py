"""The levels' network in torch. `agents.candidate_network` plays it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from beastmind.agents.candidate_network import (
    HALVES,
    VALUE_SCALE,
    VALUES,
    WIDTH,
    Role,
    feature_names,
    inputs_type,
)
from beastmind.agents.candidate_policy import CandidatePolicy
from beastmind.agents.rewards import Costs
from beastmind.policies.inputs import MAX_CANDIDATES, MAX_KINDS
from beastmind.rules.game import Game
from beastmind.training.network import Trainable

USUAL_COSTS = Costs()
PRIOR = {"is_greedy": 3.0, "value": 3.0}  # in logits: the untrained network plays as `greedy`


class Encoding(NamedTuple):
    """The output of the trunk, which the policy and value heads share."""

    observation: Tensor
    whole: Tensor
    rows: Tensor  # those that are not empty
    places: Tensor  # by sample and slot: where its row is among them


class CandidateNetwork(Trainable):
    """Scores each of a decision's candidates, from its merits, its target's row and the whole.

    An observation is an `Inputs` record, as floats, and a logit goes by its candidate's place.
    """

    def __init__(self, rules: Game) -> None:
        super().__init__()
        self.rules, self.layout, names = rules, rules.layout, feature_names(rules)
        inputs = inputs_type(rules)
        self._starts = {name: at // 4 for name, (_, at, *_) in (inputs.fields or {}).items()}
        self.general = nn.Linear(len(names["general"]), WIDTH)
        self.row = nn.Linear(len(names["row"]), WIDTH)
        self.row_deeper = nn.Linear(WIDTH, WIDTH)
        self.whole = nn.Linear(4 * WIDTH, HALVES * WIDTH)
        self.whole_deeper = nn.Linear(HALVES * WIDTH, HALVES * WIDTH)
        self.value = nn.Linear(HALVES * WIDTH, len(Role) * VALUES)
        self.value_directly = nn.Linear(len(names["general"]), len(Role) * VALUES)
        self.by_kind = nn.Linear(HALVES * WIDTH, MAX_KINDS)
        self.context = nn.Linear(HALVES * WIDTH, WIDTH)
        self.target = nn.Linear(WIDTH, WIDTH)
        self.merits = nn.Linear(len(names["merits"]), WIDTH)
        self.kinds, self.readouts = nn.Embedding(MAX_KINDS, WIDTH), nn.Embedding(MAX_KINDS, WIDTH)
        self.prior = nn.Linear(len(names["merits"]), 1, bias=False)
        self._initialize()
        with torch.no_grad():
            self.kinds.weight.normal_(std=0.3)
            self.readouts.weight.normal_(std=0.02)
            self.prior.weight[0] = torch.tensor([PRIOR.get(name, 0.0) for name in names["merits"]])
            self.value_directly.weight[::VALUES, names["general"].index("sure_lead")] = (
                1 / VALUE_SCALE
            )

    def __deepcopy__(self, memo: dict[int, object]) -> "CandidateNetwork":
        with torch.random.fork_rng([]):
            copy = CandidateNetwork(self.rules).to(self.row.weight.device)
        copy.load_state_dict(self.state_dict())
        return copy

    def _heads(self) -> tuple[nn.Linear, ...]:
        return self.value, self.value_directly, self.by_kind, self.prior

    def features(self, rows: int) -> int:
        return self._starts["rows"] + rows * self.row.in_features

    def frozen(self, costs: Costs = USUAL_COSTS) -> CandidatePolicy:
        tensors = {name: one.cpu().numpy().copy() for name, one in self.state_dict().items()}
        return CandidatePolicy(tensors, self.rules, costs)

    def _general(self, observation: Tensor) -> Tensor:
        return observation[:, self._starts["general"] : self._starts["candidates"]]

    def encode(self, observation: Tensor) -> Encoding:
        rows = torch.unflatten(
            observation[:, self._starts["rows"] :], 1, (-1, self.row.in_features)
        )
        is_present = rows[..., 0] + rows[..., 1] > 0
        samples, slots = torch.nonzero(is_present, as_tuple=True)
        features = rows[samples, slots]
        encoded = self.row(features).relu_()
        encoded = encoded + self.row_deeper(encoded).relu_()
        weighted = (features[:, :3].unsqueeze(2) * encoded.unsqueeze(1)).flatten(1)
        pooled = encoded.new_zeros(observation.shape[0], 3 * WIDTH).index_add(0, samples, weighted)
        general = self.general(self._general(observation)).relu_()
        whole = self.whole(torch.cat([general, pooled], 1)).relu_()
        places = (is_present.flatten().long().cumsum(0) - 1).view(is_present.shape)
        return Encoding(observation, whole + self.whole_deeper(whole).relu_(), encoded, places)

    def logits(self, encoding: Encoding) -> Tensor:
        listed = encoding.observation[:, self._starts["candidates"] : self._starts["rows"]]
        listed = torch.unflatten(listed, 1, (MAX_CANDIDATES, -1))
        samples, places = torch.nonzero(listed[..., 1], as_tuple=True)
        candidates = listed[samples, places]
        kinds, merits = candidates[:, 1].long() - 1, candidates[:, -self.merits.in_features :]
        targets = encoding.places[samples, candidates[:, 2].long()]
        hidden = self.merits(merits) + self.target(encoding.rows).index_select(0, targets)
        hidden = hidden + self.context(encoding.whole).index_select(0, samples)
        hidden = (hidden + self.kinds.weight.index_select(0, kinds)).relu_()
        learned = (hidden * self.readouts.weight.index_select(0, kinds)).sum(1)
        by_kind = (
            self.by_kind(encoding.whole).flatten().index_select(0, samples * MAX_KINDS + kinds)
        )
        scores: Tensor = learned + by_kind + self.prior(merits).squeeze(1)
        return scores.new_zeros(listed.shape[:2]).index_put((samples, places), scores)

    def raw_values(self, encoding: Encoding, roles: Tensor | None = None) -> Tensor:
        """The observation holds its own role."""
        raw = self.value(encoding.whole) + self.value_directly(self._general(encoding.observation))
        first = VALUES * encoding.observation[:, :1].long()
        return raw.gather(1, first + torch.arange(VALUES, device=raw.device)) * VALUE_SCALE  # type: ignore[no-any-return]
