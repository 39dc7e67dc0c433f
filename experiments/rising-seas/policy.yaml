# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The shipped network alone, against the heuristic and the model of feature version 1.
game: rising-seas
agents:
  - policy
  - heuristic
  - version-1=policy:model=../../agents/models/version-1/rising-seas
gauntlet: true
games: 2000
seed: 311
