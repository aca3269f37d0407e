description: Only the first storm moves blocks; later ones just print the map again.
hint: A storm that does nothing still has a direction that must be read.
