# beastmind train --config beastmind/agents/models/arkanthia.yaml
system: arkanthia
seed: 1
minutes: 27
threads: 1
opponents: [greedy, greedy, greedy, greedy, greedy, greedy, tactical, tactical, tactical, tactical,
            turtle, turtle, defensive, aggressive]
less_luck: 1.0
imitation: 0.04
width: 64
rollout: 24
batch: 4096
learning_rate: 0.003
entropy: 0.025
gae_lambda: 0.85
round_cost: 0.0015
teacher: greedy
envs: 2048
epochs: 1
clip: 0.2
