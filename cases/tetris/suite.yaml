format: 1
game: tetris

# The points are the lab's percentages. A case outside the bonus groups and `rulings`
# uses no bonus event, setting or line, so the core alone earns all 100.
# Work that ignores the lab's procedures loses 5% of its mark: with --adjust, multiply its total by 0.95.
groups:
  gravity: {points: 15}
  objects: {points: 10}
  overlap: {points: 20}
  walls: {points: 20}
  score: {points: 20}
  game-over: {points: 10}
  size: {points: 5}
  mountains: {points: 2, bonus: true}
  levels: {points: 3, bonus: true}
  effects: {points: 3, bonus: true}
  next: {points: 2, bonus: true}
  # What the protocol defines and the lab does not ask for.
  rulings: {points: 0}
