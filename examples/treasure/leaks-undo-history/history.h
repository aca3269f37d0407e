/* Part of an example submission written for playmark. */
#ifndef HISTORY_H
#define HISTORY_H

typedef struct History { void* data; struct History* next; } History;

History* addNewest( History* h, void* data );
History* dropNewest( History* h );

#endif
