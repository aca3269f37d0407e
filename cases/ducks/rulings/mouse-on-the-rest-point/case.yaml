description: A duck let go exactly on its rest point has no speed, and falls straight down.
