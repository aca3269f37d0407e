description: After a loss, the program ends without reading more keys.
hint: Let the main loop's condition end the game.
