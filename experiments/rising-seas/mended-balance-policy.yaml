format: 1
kind: balance
description: Balance under the shipped network for the mended rules.
game: rising-seas
rules: { tide: 3, chainLength: 5 }
agent: policy
games: 2000
seed: 402
