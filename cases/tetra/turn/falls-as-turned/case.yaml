description: A piece stays turned as it falls.
seed: 53
