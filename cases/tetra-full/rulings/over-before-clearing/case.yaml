description: A piece that lands beyond the top ends the game even if it fills a row, and scores nothing.
options:
  pieces: O
