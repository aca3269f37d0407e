description: Of five stones with gaps between them, only the three nearest the player are destroyed.
behaviours: [gaps]
