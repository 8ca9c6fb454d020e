"""The policy and value network, and the policy class that lets MaskablePPO train it."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from beastmind.agents.candidate_network import VALUE_SCALE
from beastmind.rules.layout import Layout
from beastmind.training.optimizer import Optimizer

USUAL_SIDE = 4.0  # combatants
ASSETS = 16  # sums over a side, such as of damage or HP, whose ratios tell who is winning
ILLEGAL = -1e9
TRAINING_ONLY = {"against.weight", "against.bias"}  # a model holds nothing about opponents


class Encoding(NamedTuple):
    """The output of the trunk, which the policy and value heads share."""

    whole: Tensor
    present: tuple[Tensor, ...]  # the rows that are not empty
    features: Tensor  # of those
    encoded: Tensor
    sides: Tensor  # which rows are allies, and which are enemies

    def scatter(self, values: Tensor) -> Tensor:
        empty = values.new_zeros(self.sides.shape[0], self.sides.shape[2], values.shape[1])
        return empty.index_put(self.present, values)

    def pool(self, values: Tensor, groups: Tensor) -> Tensor:
        """Sum over the rows, with each group's weights."""
        if torch.compiler.is_exporting():  # ONNX Runtime's threads can race in a scattered sum
            return groups @ self.scatter(values)
        # On a CPU, torch takes several times as long over that product.
        samples, weights = self.present[0], groups.transpose(1, 2)[self.present]
        weighted = (weights.unsqueeze(2) * values.unsqueeze(1)).flatten(1)
        empty = values.new_zeros(len(groups), weighted.shape[1])
        return empty.index_add(0, samples, weighted).view(*groups.shape[:2], -1)


class Trainable(nn.Module, ABC):
    """A network with a policy head and a value head, on a shared encoding.

    The value head gives the mover's equity (the chance of winning less that of losing), and the
    costs that it and its enemy have yet to pay. PPO trains only the first less the second, as its
    critic. Distillation trains all three.
    """

    layout: Layout  # of the fights that it is handed
    row: nn.Linear

    @abstractmethod
    def _heads(self) -> tuple[nn.Linear, ...]: ...

    @abstractmethod
    def encode(self, observation: Tensor) -> Any: ...

    @abstractmethod
    def logits(self, encoding: Any) -> Tensor: ...

    @abstractmethod
    def raw_values(self, encoding: Any, roles: Tensor | None = None) -> Tensor:
        """The values, with the equity before its tanh. For `roles`, see `League.roles`."""

    def _initialize(self) -> None:
        for layer in self.hidden_layers():
            nn.init.orthogonal_(layer.weight)
        for layer in self._heads():
            nn.init.orthogonal_(layer.weight, 0.05)
            if layer.bias is not None:  # the exporter would merge two that stayed equal
                nn.init.normal_(layer.bias, std=1e-3)

    def hidden_layers(self) -> list[nn.Linear]:
        layers = (layer for layer in self.modules() if isinstance(layer, nn.Linear))
        return [layer for layer in layers if layer not in self._heads()]

    def optimizer(self, rate: float) -> Optimizer:
        hidden = [layer.weight for layer in self.hidden_layers()]
        others = [one for one in self.parameters() if all(one is not other for other in hidden)]
        return Optimizer([*hidden], [*others], rate)

    def tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, device=self.row.weight.device)

    def values(self, encoding: Any, roles: Tensor | None = None) -> Tensor:
        raw = self.raw_values(encoding, roles)
        return torch.cat([raw[:, :1].tanh(), raw[:, 1:]], 1)

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        encoding = self.encode(observation)
        return self.logits(encoding), self.values(encoding)


class SetNetwork(Trainable):
    """A Deep Sets network over the rows, so that one model plays any number of combatants.

    Each row is encoded alone and pooled by side. The logits of an aimed action are read off its
    target's row, combined with the pooled encoding.
    """

    def __init__(self, layout: Layout, width: int, opponents: int = 1) -> None:
        super().__init__()
        self.layout = layout
        self.general = nn.Linear(layout.general_features, width)
        self.row = nn.Linear(layout.row_features, width)
        self.row_deeper = nn.Linear(width, width)
        self.whole = nn.Linear(4 * width, 2 * width)
        self.whole_deeper = nn.Linear(2 * width, 2 * width)
        self.row_again = nn.Linear(width, width, bias=False)
        self.whole_to_row = nn.Linear(2 * width, width)
        self.plain = nn.Linear(2 * width, layout.plain_verbs)
        self.aimed = nn.Linear(width + layout.row_features, layout.aimed_verbs)
        self.value = nn.Linear(2 * width, 3)
        self.assets, self.ratios = nn.Linear(width, ASSETS), nn.Linear(ASSETS, 3)
        # In training only: how the values differ against each opponent, on each one's move.
        self.against = nn.Linear(2 * width, 2 * opponents * 3)
        self._initialize()

    def _heads(self) -> tuple[nn.Linear, ...]:
        return self.plain, self.aimed, self.value, self.against, self.assets, self.ratios

    def encode(self, observation: Tensor) -> Encoding:
        split = self.layout.general_features
        rows = torch.unflatten(observation[:, split:], 1, (-1, self.layout.row_features))
        # Half of the rows are usually empty, and are not worth the arithmetic.
        present = torch.nonzero(rows[..., 0] + rows[..., 1], as_tuple=True)
        features = rows[present]
        encoded = self.row(features).relu_()
        encoded = encoded + self.row_deeper(encoded).relu_()
        general = self.general(observation[:, :split]).relu_()
        sides, mover = rows[..., :2].transpose(1, 2), rows[..., 2:3].transpose(1, 2)
        encoding = Encoding(general, present, features, encoded, sides)

        # Sums tell a side's strength. Both shrink alike when one is larger than usual.
        largest = sides.sum(2, keepdim=True).amax(1, keepdim=True).clamp(min=USUAL_SIDE)
        pooled = encoding.pool(encoded, torch.cat([sides * (USUAL_SIDE / largest), mover], 1))
        # The result depends on products and ratios of these sums. Square roots make those easier.
        pooled = (pooled.flatten(1) + 0.25).sqrt() - 0.5
        whole = self.whole(torch.cat([general, pooled], 1)).relu_()
        return encoding._replace(whole=whole + self.whole_deeper(whole).relu_())

    def logits(self, encoding: Encoding) -> Tensor:
        context = self.whole_to_row(encoding.whole).index_select(0, encoding.present[0])
        informed = (self.row_again(encoding.encoded) + context).relu_()
        # Square roots again: a target's value is a product of hit chance and threat.
        aimed = self.aimed(torch.cat([informed, (4 * encoding.features.abs()).sqrt()], 1))
        return torch.cat([self.plain(encoding.whole), encoding.scatter(aimed).flatten(1)], 1)

    def raw_values(self, encoding: Encoding, roles: Tensor | None = None) -> Tensor:
        assets = encoding.pool(
            (self.assets(encoding.encoded) / 4).clamp(max=8).exp(), encoding.sides
        )
        logs = (assets + 1e-3).log()
        raw: Tensor = self.value(encoding.whole) + self.ratios(4 * (logs[:, 0] - logs[:, 1]))
        if roles is not None:
            shifts = self.against(encoding.whole).unflatten(1, (-1, 3))
            raw = raw + shifts[torch.arange(len(roles)), roles - 1] * (roles > 0).unsqueeze(1)
        return raw * VALUE_SCALE


def masked_log_softmax(logits: Tensor, masks: Any) -> Tensor:
    """Each action's log-probability, with the illegal ones ruled out."""
    illegal = torch.as_tensor(masks, device=logits.device).reshape(logits.shape) == 0
    return logits.masked_fill(illegal, ILLEGAL).log_softmax(1)


def sample(log_probs: Tensor) -> Tensor:
    running = log_probs.exp().cumsum(1)
    total = running[:, -1:]
    drawn = (1 - torch.rand_like(total)) * total  # above 0, so never an illegal choice
    return torch.searchsorted(running, drawn).squeeze(1)


def _expected_return(values: Tensor) -> Tensor:
    """PPO's state value: the mover's equity less its own costs."""
    return values[:, :1] - values[:, 1:2]


class SetPolicy(MaskableActorCriticPolicy):
    """Works on the logits directly, which is much faster than SB3's distribution classes."""

    def __init__(self, *args: Any, network: Trainable, **options: Any) -> None:
        self._given = (network,)  # torch takes no module before its own __init__
        super().__init__(*args, **options)

    def _build(self, lr_schedule: Any) -> None:
        self.network = self._given[0]
        self.optimizer = self.network.optimizer(lr_schedule(1))

    def log_probs(self, observation: Any, masks: Any) -> tuple[Tensor, Tensor]:
        logits, values = self.network(observation)
        return masked_log_softmax(logits, masks), _expected_return(values)

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probs, values = self.log_probs(obs, action_masks)
        actions = log_probs.argmax(1) if deterministic else sample(log_probs)
        return actions, values, log_probs.gather(1, actions.unsqueeze(1)).squeeze(1)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probs, values = self.log_probs(obs, action_masks)
        entropy = -(log_probs.exp() * log_probs).sum(1)
        return values, log_probs.gather(1, actions.unsqueeze(1)).squeeze(1), entropy

    def predict_values(self, obs: Any) -> Tensor:
        return _expected_return(self.network.values(self.network.encode(obs)))

    def _predict(
        self, observation: Any, deterministic: bool = False, action_masks: Any = None
    ) -> Tensor:
        return self.forward(observation, deterministic, action_masks)[0]
