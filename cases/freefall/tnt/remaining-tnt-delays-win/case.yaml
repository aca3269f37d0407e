description: The game is not won while a TNT block is still on the map.
hint: A win needs every square to be empty, not just free of stone.
