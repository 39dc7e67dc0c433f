# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: Self-play from scratch, the first stage of the shipped model.
game: outer-spade
hours: 1
seed: 201
rulers:
  - plain-mcts
  - heuristic
recipe:
  moveWidth: 64
  decisions: 16384
  steps: 8
  learningRate: 0.0015
  entropy: 0.04
  finalEntropy: 0.004
