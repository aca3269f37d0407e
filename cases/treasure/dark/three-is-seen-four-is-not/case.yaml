description: The treasure and a wall at distance 3 are drawn. The lantern and a wall at distance 4 are not.
hint: A distance of exactly 3 is in sight.
options: {dark: true}
