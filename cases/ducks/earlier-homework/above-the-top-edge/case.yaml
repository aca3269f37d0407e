description: A duck that leaves by the top flies on.
hint: This belongs to the earlier homework, and costs no points here.
