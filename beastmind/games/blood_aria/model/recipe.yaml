# The last stage of this model's training, which `beastmind train --config` on this file repeats
# on top of it. Before it came 22 million steps of MaskablePPO and 3.5 million of distillation.
system: blood-aria
start_from: expert
seed: 6
steps: 2500000
imitation: 0
opponents: [self, self, greedy, greedy, greedy, tactical, tactical, tactical]
round_cost: 0
envs: 2048
rollout: 16
batch: 4096
learning_rate: 0.001
entropy: 0.004
gae_lambda: 0.75
