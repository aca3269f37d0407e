description: A block in the air moves down by 1 each time, and keeps its x and colour.
behaviours: [drop-falls]
