description: A duck let go exactly on its rest point has no speed, and falls straight down.
hint: Pulling the point in must not divide by a distance of 0.
