format: 1
description: The published table of points, on deals that it was not fitted to.
game: rising-seas
agents:
  - rulebook=rulebook:file=../../results/published/rising-seas/explain/rulebook.json
  - heuristic
games: 4000
seed: 401
