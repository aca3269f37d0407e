description: Of five stones with gaps between them, only the three nearest the player are destroyed.
hint: Count the stones destroyed, not the squares passed.
