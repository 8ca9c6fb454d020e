# beastmind train --config beastmind/agents/models/blood-aria.yaml
system: blood-aria
seed: 0
minutes: 14
threads: 1
opponents: [greedy, greedy, greedy, greedy, greedy, tactical, tactical, tactical]
round_cost: 0
less_luck: 1.0
teacher: greedy
imitation: 0.03
width: 56
envs: 2048
rollout: 16
batch: 4096
epochs: 1
learning_rate: 0.004
entropy: 0.025
gae_lambda: 0.75
clip: 0.2
