description: Each of four shifts moves every stone down one more row.
behaviours: [falls]
