# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: Every built-in agent that needs no model, at its defaults.
game: rising-seas
agents:
  - random
  - greedy
  - heuristic
  - plain-mcts
  - mcts
games: 400
seed: 101
