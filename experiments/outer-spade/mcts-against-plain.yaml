# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The default search against the textbook one at 10,000 iterations.
game: outer-spade
agents:
  - mcts
  - plain-mcts:iterations=10000
games: 2000
seed: 103
