"""The network, and MaskablePPO's view of it."""

from typing import Any

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from beastmind.agents.network import best_allowed
from beastmind.rules.core import Numbers
from beastmind.rules.fights import Fights
from beastmind.rules.ruleset import Layout
from beastmind.training.optimizer import Optimizer

USUAL_SIDE = 4.0
ILLEGAL = -1e9


class SetNetwork(nn.Module):
    """Treats the rows as a set, so that one model plays any number of combatants.

    Each row is encoded alone and pooled by side. The logits of an aimed action are read off its
    target's row, once that row has seen the whole.
    """

    def __init__(self, layout: Layout, width: int) -> None:
        super().__init__()
        self.layout = layout
        self.general = nn.Linear(layout.general_features, width)
        self.row = nn.Linear(layout.row_features, width)
        self.whole = nn.Sequential(
            nn.Linear(4 * width, 2 * width), nn.ReLU(), nn.Linear(2 * width, 2 * width), nn.ReLU()
        )
        self.row_again = nn.Linear(width, width, bias=False)
        self.whole_to_row = nn.Linear(2 * width, width)
        self.plain = nn.Linear(2 * width, layout.plain_verbs)
        self.aimed = nn.Linear(width + layout.row_features, layout.aimed_verbs)
        self.value = nn.Linear(2 * width, 1)
        for layer in self.hidden_layers():
            nn.init.orthogonal_(layer.weight, 2**0.5)
        for layer in (self.plain, self.aimed, self.value):
            nn.init.orthogonal_(layer.weight, 0.05)

    def hidden_layers(self) -> list[nn.Linear]:
        layers = (layer for layer in self.modules() if isinstance(layer, nn.Linear))
        return [layer for layer in layers if layer not in (self.plain, self.aimed, self.value)]

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        split = self.layout.general_features
        rows = torch.unflatten(observation[:, split:], 1, (-1, self.layout.row_features))
        # Half of the rows are usually empty, and are not worth the arithmetic.
        present = torch.nonzero(rows[..., 0] + rows[..., 1], as_tuple=True)

        def laid_out(values: Tensor) -> Tensor:
            return values.new_zeros(*rows.shape[:2], values.shape[1]).index_put(present, values)

        features = rows[present]
        encoded = self.row(features).relu()
        # Sums tell a side's strength. Both shrink alike when one is larger than training has seen.
        sides, mover = rows[..., :2].transpose(1, 2), rows[..., 2:3].transpose(1, 2)
        largest = sides.sum(2, keepdim=True).amax(1, keepdim=True).clamp(min=USUAL_SIDE)
        pooled = torch.cat([sides * (2 / largest), mover], 1) @ laid_out(encoded)
        general = self.general(observation[:, :split]).relu()
        whole = self.whole(torch.cat([general, pooled.flatten(1)], 1))
        context = self.whole_to_row(whole).index_select(0, present[0])
        informed = (self.row_again(encoded) + context).relu()
        # A target's worth is a product of odds and threat, which in roots is nearly a sum.
        aimed = self.aimed(torch.cat([informed, (4 * features.abs()).sqrt()], 1))
        return torch.cat([self.plain(whole), laid_out(aimed).flatten(1)], 1), self.value(whole)


class SetPolicy(MaskableActorCriticPolicy):
    """Works on the logits directly, which is much faster than SB3's distribution classes."""

    def __init__(self, *args: Any, layout: Layout, width: int, **options: Any) -> None:
        self._shape = layout, width
        super().__init__(*args, **options)

    def _build(self, lr_schedule: Any) -> None:
        network = self.network = SetNetwork(*self._shape)
        hidden = [layer.weight for layer in network.hidden_layers()]
        others = [one for one in network.parameters() if all(one is not other for other in hidden)]
        self.optimizer = Optimizer([*hidden], [*others], lr_schedule(1))

    def log_chances(self, observation: Any, masks: Any) -> tuple[Tensor, Tensor]:
        logits, values = self.network(observation)
        illegal = torch.as_tensor(masks, device=self.device).reshape(logits.shape) == 0
        return logits.masked_fill(illegal, ILLEGAL).log_softmax(1), values

    def sample(self, log_chances: Tensor) -> Tensor:
        running = log_chances.exp().cumsum(1)
        total = running[:, -1:]
        lots = (1 - torch.rand_like(total)) * total  # above 0, so never an illegal choice
        return torch.searchsorted(running, lots).squeeze(1)

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self.log_chances(obs, action_masks)
        actions = log_chances.argmax(1) if deterministic else self.sample(log_chances)
        return actions, values, log_chances.gather(1, actions.unsqueeze(1)).squeeze(1)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self.log_chances(obs, action_masks)
        entropy = -(log_chances.exp() * log_chances).sum(1)
        return values, log_chances.gather(1, actions.unsqueeze(1)).squeeze(1), entropy

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.network(obs)[1]
        return values

    def _predict(
        self, observation: Any, deterministic: bool = False, action_masks: Any = None
    ) -> Tensor:
        return self.forward(observation, deterministic, action_masks)[0]


class SelfPlay:
    """The network being trained, as an opponent."""

    policy: SetPolicy

    def choose(self, fights: Fights) -> Numbers:
        with torch.no_grad():
            observation = torch.as_tensor(fights.observe(), device=self.policy.device)
            logits = self.policy.network(observation)[0].cpu().numpy()
        return best_allowed(logits, fights.legal())
