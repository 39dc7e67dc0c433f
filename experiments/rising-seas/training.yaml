# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: >-
  The shipped model for the published rules. It learns from scratch. Most of its games against itself stall and
  teach little, so it also plays the heuristic and the model of feature version 1.
game: rising-seas
updates: 2400
seed: 301
against:
  - heuristic
  - version-1=policy:model=../../agents/models/version-1/rising-seas
recipe:
  decisions: 8192
  steps: 16
  learningRate: 0.0012
  entropy: 0.025
  finalEntropy: 0.003
  lambda: 0.7
  selfPlay: 0.6
  evaluations: 8
  evaluationGames: 500
