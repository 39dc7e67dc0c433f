# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The heuristic against the ruler below it and the search above it.
game: outer-spade
agents:
  - heuristic
  - greedy
  - mcts
gauntlet: true
games: 2000
seed: 102
