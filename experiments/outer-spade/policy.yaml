# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The shipped network alone, against the search, the heuristic and the model of feature version 1.
game: outer-spade
agents:
  - policy
  - mcts
  - heuristic
  - version-1=policy:model=../../agents/models/version-1/outer-spade
gauntlet: true
games: 2000
seed: 311
