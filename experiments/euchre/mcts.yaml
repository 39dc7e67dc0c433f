format: 1
description: The search against the heuristic that guides it.
game: euchre
agents: [mcts, heuristic]
games: 600
seed: 778
