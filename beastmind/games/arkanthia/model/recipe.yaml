# The last stage of this model's training, which `beastmind train --config` on this file repeats
# on top of it. Before it came 36 million steps of MaskablePPO, without the `Position` features.
system: arkanthia
start_from: expert
seed: 13
steps: 51000000
imitation: 0
distillation: 1
opponents: [self, self, self, self, self, self, past,
            greedy, greedy, greedy, greedy, greedy, greedy, greedy, greedy,
            tactical, tactical, tactical, tactical, turtle, turtle, turtle,
            aggressive, defensive, skittish, pack]
round_cost: 0.002
temperature: 0.005
hindsight: 0.3
duels: 0.1
crowds: 0.02
envs: 2048
rollout: 20
batch: 2048
learning_rate: 0.003
