# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: Does ten times the budget buy strength?
game: outer-spade
agents:
  - mcts:iterations=1000
  - mcts:iterations=100
  - mcts:iterations=10000
gauntlet: true
games: 2000
seed: 104
