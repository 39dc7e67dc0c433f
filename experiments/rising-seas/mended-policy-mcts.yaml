# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: Under the tide, the search with the shipped network against the search without, in no more time.
game: rising-seas
rules: { tide: 3, chainLength: 5 }
agents:
  - policy-mcts
  - mcts
games: 2000
seed: 312
