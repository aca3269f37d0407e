/* Part of an example submission written for playmark. */
#include <stdlib.h>
#include "history.h"

History* addNewest( History* h, void* data )
{
   History* node = malloc( sizeof( History ) );
   node->data = data;
   node->next = h;
   return node;
}

/* Frees the node and its data. */
History* dropNewest( History* h )
{
   History* next = h->next;
   free( h->data );
   free( h );
   return next;
}
