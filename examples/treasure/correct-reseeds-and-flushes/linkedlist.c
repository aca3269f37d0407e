/* Part of an example submission written for playmark. */
#include <stdlib.h>
#include "linkedlist.h"

LinkedList* createList(void)
{
    return (LinkedList*)calloc(1, sizeof(LinkedList));
}

void insertFirst(LinkedList* list, void* data)
{
    Node* node = (Node*)malloc(sizeof(Node));
    node->data = data;
    node->next = list->head;
    list->head = node;
    list->size++;
}

/* The list must not be empty. */
void* removeFirst(LinkedList* list)
{
    Node* node = list->head;
    void* data = node->data;
    list->head = node->next;
    list->size--;
    free(node);
    return data;
}

void freeList(LinkedList* list, void (*freeData)(void*))
{
    while (list->size > 0)
    {
        (*freeData)(removeFirst(list));
    }
    free(list);
}
