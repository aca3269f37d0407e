/* Part of an example submission written for playmark. */
#ifndef TRAIL_H
#define TRAIL_H

#include <stddef.h>
struct trail { void *copy; struct trail *older; };

/* Both return the new head of the list. */
struct trail *remember(struct trail *t, const void *from, size_t size);
struct trail *recall(struct trail *t, void *into, size_t size);

#endif
