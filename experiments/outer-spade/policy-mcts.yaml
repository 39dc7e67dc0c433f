# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The search with the shipped network against that network alone.
game: outer-spade
agents:
  - policy-mcts
  - policy
games: 3000
seed: 314
