# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: The shipped model. It learns from scratch, in self-play and against the heuristic.
game: outer-spade
updates: 2800
seed: 301
against: heuristic
rulers:
  - version-1=policy:model=../../agents/models/version-1/outer-spade
recipe:
  width: 160
  decisions: 32768
  steps: 16
  learningRate: 0.0012
  entropy: 0.1
  finalEntropy: 0.08
  selfPlay: 0.8
  evaluations: 8
  evaluationGames: 1000
