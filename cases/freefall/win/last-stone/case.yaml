description: Shooting the last stone prints the empty map and then the winning message.
hint: Check for a win after the stones are destroyed, and print the map before the message.
