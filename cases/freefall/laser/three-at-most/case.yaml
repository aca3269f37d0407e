description: With four stones in the column, a shot destroys only the three nearest the player.
hint: Start from the bottom row, and stop once three stones are gone.
