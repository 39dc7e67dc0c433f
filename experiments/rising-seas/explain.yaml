format: 1
kind: explanation
description: How the shipped network plays, and a table of points that plays like it.
game: rising-seas
agent: policy
