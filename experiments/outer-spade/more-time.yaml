# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The shipped model against the one that its run had after an eighth of its updates.
game: outer-spade
agents:
  - final=policy
  - eighth=policy:model=../../results/published/outer-spade/training/history/update-000350
games: 10000
seed: 313
