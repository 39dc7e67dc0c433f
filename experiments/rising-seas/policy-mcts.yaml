# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The search with the shipped network against the same search with the model of feature version 1.
game: rising-seas
agents:
  - policy-mcts:iterations=1000
  - version-1=policy-mcts:iterations=1000,model=../../agents/models/version-1/rising-seas
games: 2000
seed: 312
