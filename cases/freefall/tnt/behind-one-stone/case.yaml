description: One shot destroys a stone and then sets off the TNT further up.
behaviours: [reach]
