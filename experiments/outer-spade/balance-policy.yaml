format: 1
kind: balance
description: Balance under the shipped network.
game: outer-spade
agent: policy
games: 2000
seed: 402
