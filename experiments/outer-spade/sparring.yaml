# yaml-language-server: $schema=../experiment.schema.json
format: 1
kind: training
description: The second stage of the shipped model, against a rival that plays unlike the network.
game: outer-spade
from: ../../results/published/outer-spade/training/latest
against: mcts:iterations=100
minutes: 22
seed: 202
recipe:
  decisions: 8192
  steps: 4
  learningRate: 0.0008
  entropy: 0.025
  finalEntropy: 0.005
  cooldown: 0.7
  evaluationGames: 60
