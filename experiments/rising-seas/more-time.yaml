# yaml-language-server: $schema=../experiment.schema.json
format: 1
description: The last model of the two-hour run, which is the shipped one, against that of its minute 20.
game: rising-seas
agents:
  - final=policy
  - minute-20=policy:model=../../results/published/rising-seas/training/history/update-000306
games: 10000
seed: 108
