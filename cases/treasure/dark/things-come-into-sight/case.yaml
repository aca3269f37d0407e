description: The treasure, the lantern and a wall appear as the player nears them, and vanish again.
hint: Hide things when you draw; do not erase them from the map.
options: {dark: true}
