# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The shipped network alone, against the textbook search and the heuristic.
game: outer-spade
agents:
  - policy
  - plain-mcts:iterations=1000
  - heuristic
gauntlet: true
games: 2000
seed: 106
