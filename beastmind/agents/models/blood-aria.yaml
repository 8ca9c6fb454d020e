# beastmind train --config beastmind/agents/models/blood-aria.yaml
system: blood-aria
seed: 0
steps: 12000000
threads: 1
opponents: [greedy, greedy, greedy, greedy, greedy, tactical, tactical, aggressive]
round_cost: 0
width: 48
learning_rate: 0.003
entropy: 0.02
gae_lambda: 0.7
less_luck: 0
imitation: 0
