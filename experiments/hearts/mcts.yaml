format: 1
description: The search against the heuristic that guides it.
game: hearts
agents: [mcts, heuristic]
games: 600
seed: 778
