# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The fixed rulers against each other.
game: rising-seas
agents:
  - greedy
  - random
  - plain-mcts
gauntlet: true
games: 2000
seed: 2
