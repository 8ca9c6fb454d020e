# beastmind train --config beastmind/agents/models/arcana-beast.yaml
system: arcana-beast
seed: 0
minutes: 52
threads: 1
opponents: [greedy, greedy, greedy, greedy, greedy, greedy, greedy, greedy, greedy, greedy,
            turtle, turtle, turtle, aggressive, tactical, defensive]
round_cost: 0.0008
less_luck: 1.0
teacher: greedy
imitation: 0.02
width: 80
envs: 2048
rollout: 24
batch: 4096
epochs: 1
learning_rate: 0.003
entropy: 0.025
gae_lambda: 0.85
clip: 0.2
