# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The search with the shipped network against the search without, in no more time.
game: rising-seas
agents:
  - policy-mcts
  - mcts
games: 2000
seed: 312
