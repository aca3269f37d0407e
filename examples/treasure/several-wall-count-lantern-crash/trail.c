/* Part of an example submission written for playmark. */
#include <stdlib.h>
#include <string.h>
#include "trail.h"

struct trail *remember(struct trail *t, const void *from, size_t size) {
  struct trail *head = malloc(sizeof *head);
  head->copy = memcpy(malloc(size), from, size);
  head->older = t;
  return head;
}

struct trail *recall(struct trail *t, void *into, size_t size) {
  struct trail *rest = t->older;
  memcpy(into, t->copy, size);
  free(t->copy);
  free(t);
  return rest;
}
