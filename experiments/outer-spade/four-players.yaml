# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: Both searches at their defaults, with two seats each at a table of four.
game: outer-spade
agents:
  - mcts
  - plain-mcts
rules:
  players: 4
games: 2000
seed: 105
