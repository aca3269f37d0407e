description: "Two cells away, the player is safe: the snake takes one random step."
hint: A snake that ends its step next to the player has not bitten.
