description: Directions greater than 1 leave the player in place.
hint: Only -1 and 1 are directions; the number is not a distance.
