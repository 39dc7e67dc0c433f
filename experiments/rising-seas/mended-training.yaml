# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: The shipped model for games with a tide. It learns from scratch, in self-play.
game: rising-seas
rules: { tide: 3, chainLength: 5 }
updates: 1200
seed: 301
rulers:
  - heuristic
  - mcts:iterations=100
recipe:
  decisions: 8192
  steps: 16
  learningRate: 0.0015
  entropy: 0.05
  finalEntropy: 0.02
  evaluations: 8
