description: A duck is pulled to the limit, flung, and flies until it leaves the scene.
hint: This belongs to the earlier homework, and costs no points here.
