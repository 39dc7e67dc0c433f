# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: >-
  The shipped model for the published rules. It goes on from the model of feature version 1. Most of its games against
  itself stall and teach little, so it also plays the heuristic and that model.
game: rising-seas
from: ../../agents/models/version-1/rising-seas
updates: 480
seed: 301
against:
  - heuristic
  - version-1=policy:model=../../agents/models/version-1/rising-seas
recipe:
  decisions: 8192
  steps: 8
  learningRate: 0.0005
  entropy: 0.01
  finalEntropy: 0.002
  valueWeight: 2
  lambda: 0.8
  cooldown: 0.5
  selfPlay: 0.5
  evaluationGames: 300
