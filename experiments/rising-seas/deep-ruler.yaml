# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The textbook search at ten times its budget against greedy.
game: rising-seas
agents:
  - plain-mcts:iterations=10000
  - greedy
games: 400
seed: 2
