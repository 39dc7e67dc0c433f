# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The textbook search at ten times its budget against itself.
game: outer-spade
agents:
  - plain-mcts:iterations=10000
games: 200
seed: 2
