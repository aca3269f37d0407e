description: TNT still explodes when it is the third block that the shot meets.
behaviours: [reach]
