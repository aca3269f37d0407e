description: 'The losing shift moves nothing: the map is printed as it was.'
hint: Check the bottom row before moving anything.
