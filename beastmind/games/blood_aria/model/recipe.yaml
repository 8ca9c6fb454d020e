# `make models` trains this model from nothing, with `beastmind train --config` on this file.
system: blood-aria
network: candidates
seed: 1
steps: 24000000
imitation: 0
distillation: 0.94
opponents: [greedy, greedy, greedy, greedy, greedy, greedy, self, self, self]
round_cost: 0
duels: 0
table: 0.5
crowds: 0
envs: 2048
rollout: 16
batch: 2048
epochs: 2
learning_rate: 0.008
entropy: 0.005
temperature: 0.005
