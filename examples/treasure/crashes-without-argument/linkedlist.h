/* Part of an example submission written for playmark. */
#ifndef LINKEDLIST_H
#define LINKEDLIST_H

typedef struct Node
{
    void* data;
    struct Node* next;
} Node;

typedef struct
{
    Node* head;
    int size;
} LinkedList;

LinkedList* createList(void);
void insertFirst(LinkedList* list, void* data);
void* removeFirst(LinkedList* list);
void freeList(LinkedList* list, void (*freeData)(void*));

#endif
