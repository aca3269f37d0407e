description: 'The losing shift moves nothing: the map is printed as it was.'
behaviours: [map-kept]
