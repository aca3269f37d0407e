description: TNT behind three stones is untouched by the first shot and explodes on the second.
behaviours: [reach]
