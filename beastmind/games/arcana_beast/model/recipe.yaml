# The last stage of this model's training, which `beastmind train --config` on this file repeats
# on top of it. Before it came 45 million steps of MaskablePPO and 3 million of distillation.
system: arcana-beast
start_from: expert
seed: 5
steps: 27000000
imitation: 0
distillation: 1
opponents: [self, self, self, self, self, self, self, self, past,
            greedy, greedy, greedy, greedy, greedy, greedy, greedy,
            turtle, turtle, turtle, turtle, turtle, turtle,
            aggressive, tactical, defensive, skittish, pack]
duels: 0.3
crowds: 0.02
envs: 2048
rollout: 20
batch: 2048
learning_rate: 0.002
