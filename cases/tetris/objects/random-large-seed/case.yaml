description: A seed above 2^32 works like any other.
hint: Take `mod m` after each multiplication.
seed: 123456789012
