description: With the lantern, the treasure and a wall at distance 6 are drawn, and walls at distance 7 are not.
hint: The distance is rows apart plus columns apart.
options: {dark: true}
