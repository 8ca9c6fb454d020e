# beastmind train --config beastmind/agents/models/arkanthia.yaml
# arkanthia.onnx came from these settings with Adam as the only optimiser, so a new run will differ.
system: arkanthia
seed: 1
steps: 12000000
threads: 1
opponents: [greedy, greedy, greedy, greedy, greedy, tactical, tactical, tactical, tactical, self,
            turtle, turtle, defensive, aggressive]
less_luck: 0
imitation: 0.083
width: 48
batch: 2048
learning_rate: 0.002
entropy: 0.01
gae_lambda: 0.8
