# The last stage of this model's training, which `beastmind train --config` on this file repeats
# on top of it. Before it came 30 million steps of MaskablePPO.
system: arkanthia
start_from: expert
seed: 6
steps: 6000000
imitation: 0
opponents: [self, self, greedy, greedy, greedy, greedy, tactical, tactical, tactical, turtle, turtle]
round_cost: 0.002
envs: 2048
rollout: 24
batch: 4096
learning_rate: 0.0015
entropy: 0.008
