description: A blast destroys the marching blocks inside its circle.
behaviours: [like-stone]
