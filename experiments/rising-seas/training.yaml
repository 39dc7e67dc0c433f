# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: The shipped model.
game: rising-seas
hours: 2
seed: 201
rulers:
  - plain-mcts
  - heuristic
  - mcts
recipe:
  width: 96
  steps: 16
  learningRate: 0.0015
  entropy: 0.03
  finalEntropy: 0.003
