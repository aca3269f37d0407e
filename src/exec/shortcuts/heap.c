/* An allocator that lists the blocks which a program never freed, at a hundredth of valgrind's cost.
 *
 * It must come first in LD_PRELOAD. When the program exits, the last thing on standard error
 * is START, a line for each block, and END. A line is the block's size, and then the calls
 * that led to it, as addresses in the program's file. Whenever this is in doubt, as it is
 * about a block that a library allocated, it says nothing, and valgrind decides.
 *
 * It forgives what valgrind forgives: a bad free is ignored, freed memory is not used
 * again, and there is a gap on each side of a block.
 */
#define _GNU_SOURCE
#include <link.h>
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define START "\nplaymark: blocks not freed\n"
#define END "playmark: end of blocks\n"
/* As many as valgrind shows. */
#define MOST_CALLS 11
#define MOST_LISTED 4000
#define UNIT 16
#define GAP (4 * UNIT)
#define CAPACITY (32 << 20)
#define PAGE 4096

/* Only glibc has this. It frees what the library keeps for itself, such as buffers. */
extern void __libc_freeres(void) __attribute__((weak));
extern FILE *_IO_list_all __attribute__((weak));

static char heap[CAPACITY] __attribute__((aligned(PAGE)));
/* For each unit at which a live block starts, one more than its size. */
static uint32_t sizes[CAPACITY / UNIT];
static struct allocation {
    uint32_t offset, calls[MOST_CALLS];
} allocations[CAPACITY / GAP];
static size_t used, allocation_count;
static pid_t program;
static uintptr_t loaded_at, code_start, code_end, stack_top;

/* The first object is the program itself. */
static int find_code(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    loaded_at = object->dlpi_addr;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        if (part->p_type != PT_LOAD || !(part->p_flags & PF_X)) continue;
        code_start = loaded_at + part->p_vaddr;
        code_end = code_start + part->p_memsz;
    }
    return 1;
}

__attribute__((constructor)) static void start(void) {
    char *libraries = getenv("LD_PRELOAD");
    /* The programs that it starts keep their own allocator. */
    if (libraries) memset(libraries, ' ', strcspn(libraries, " "));
    stack_top = (uintptr_t)libraries;
    program = (pid_t)syscall(SYS_getpid);
    dl_iterate_phdr(find_code, NULL);
}

/* Null unless a live block starts there. */
static uint32_t *entry_of(void *block) {
    uintptr_t offset = (uintptr_t)block - (uintptr_t)heap;
    return offset < CAPACITY && offset % UNIT == 0 && sizes[offset / UNIT] ? &sizes[offset / UNIT] : NULL;
}

static void forget(void *block) {
    uint32_t *entry = entry_of(block);
    if (entry) *entry = 0;
}

static void say(const char *text) {
    syscall(SYS_write, STDERR_FILENO, text, strlen(text));
}

__attribute__((destructor)) static void report(void) {
    if (syscall(SYS_getpid) != program || !__libc_freeres) return;
    __libc_freeres();
#ifdef __GLIBC__
    /* A file that is left open is no leak. */
    for (FILE *file = &_IO_list_all ? _IO_list_all : NULL; file; file = file->_chain) forget(file);
#endif
    say(START);
    for (size_t i = 0, listed = 0; i < allocation_count; i++) {
        const struct allocation *block = &allocations[i];
        if (!sizes[block->offset / UNIT]) continue;
        if (!block->calls[0] || ++listed > MOST_LISTED) return;
        char line[16 * (MOST_CALLS + 1)];
        int length = snprintf(line, sizeof line, "%u", sizes[block->offset / UNIT] - 1);
        for (int depth = 0; depth < MOST_CALLS && block->calls[depth]; depth++)
            length += snprintf(line + length, sizeof line - length, " %x", block->calls[depth]);
        snprintf(line + length, sizeof line - length, "\n");
        say(line);
    }
    say(END);
}

/* Follows the frame pointers for as long as the callers are in the program itself. */
static void note_calls(uint32_t *calls, const uintptr_t *frame) {
#if defined __x86_64__ || defined __aarch64__
    for (int depth = 0; depth < MOST_CALLS && frame[1] > code_start && frame[1] <= code_end; depth++) {
        calls[depth] = (uint32_t)(frame[1] - 1 - loaded_at);
        if (frame[0] <= (uintptr_t)frame || frame[0] >= stack_top || frame[0] % sizeof *frame) return;
        frame = (const uintptr_t *)frame[0];
    }
#endif
}

static void *allocate_for(const uintptr_t *frame, size_t alignment, size_t size) {
    if (alignment < UNIT) alignment = UNIT;
    if (size > CAPACITY || alignment > PAGE || (alignment & (alignment - 1))) _exit(EXIT_FAILURE);
    size_t room = GAP + alignment + size;
    size_t start = __atomic_fetch_add(&used, room, __ATOMIC_RELAXED);
    if (start + room + GAP > CAPACITY) _exit(EXIT_FAILURE);
    size_t offset = (start + GAP + alignment - 1) & ~(alignment - 1);
    struct allocation *block = &allocations[__atomic_fetch_add(&allocation_count, 1, __ATOMIC_RELAXED)];
    block->offset = (uint32_t)offset;
    note_calls(block->calls, frame);
    sizes[offset / UNIT] = (uint32_t)size + 1;
    return heap + offset;
}

/* The barrier keeps the caller's frame in place until it has been read. */
#define allocate(alignment, size) \
    ({ void *made = allocate_for(__builtin_frame_address(0), alignment, size); __asm__ volatile("" ::: "memory"); made; })

void free(void *block) {
    forget(block);
}

void *malloc(size_t size) {
    return allocate(UNIT, size);
}

/* Memory that was never used is still zero. */
void *calloc(size_t count, size_t size) {
    size_t total;
    return allocate(UNIT, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
}

size_t malloc_usable_size(void *block) {
    uint32_t *entry = entry_of(block);
    return entry ? *entry - 1 : 0;
}

void *realloc(void *block, size_t size) {
    if (!block) return allocate(UNIT, size);
    if (!entry_of(block)) return NULL;
    size_t old_size = malloc_usable_size(block);
    void *moved = size ? memcpy(allocate(UNIT, size), block, size < old_size ? size : old_size) : NULL;
    free(block);
    return moved;
}

void *memalign(size_t alignment, size_t size) {
    return allocate(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return allocate(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = allocate(alignment, size);
    return 0;
}

void *valloc(size_t size) {
    return allocate(PAGE, size);
}

void *pvalloc(size_t size) {
    return allocate(PAGE, size > CAPACITY ? size : size + PAGE);
}
