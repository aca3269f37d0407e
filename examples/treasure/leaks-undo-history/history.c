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

History* dropNewest( History* h )
{
   History* next = h->next;
   free( h );
   return next;
}
