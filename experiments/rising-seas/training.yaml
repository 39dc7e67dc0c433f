# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: The shipped model for the published rules. It learns from scratch, in self-play.
game: rising-seas
updates: 800
seed: 301
rulers:
  - heuristic
  - version-1=policy:model=../../agents/models/version-1/rising-seas
recipe:
  decisions: 8192
  learningRate: 0.0015
  entropy: 0.05
  finalEntropy: 0.02
  evaluations: 8
