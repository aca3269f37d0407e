description: A shot up an empty column does not win while a stone remains elsewhere.
hint: The whole map must be empty, not just the player's column.
