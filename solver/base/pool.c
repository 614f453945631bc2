#include "base/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct fx_allocation {
    struct fx_allocation *previous;
    max_align_t data[];
};

/* A sweep over a large array otherwise spends much of its time on finding its pages. */
static void ask_for_huge_pages(char *start, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 << 20, skipped = -(uintptr_t)start % page;
    if (bytes >= skipped + page)
        madvise(start + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)start, (void)bytes;
#endif
}

static void *take(fx_pool *pool, size_t count, size_t size, bool clears) {
    const bool fits = count <= (PTRDIFF_MAX - sizeof(struct fx_allocation)) / size;
    const size_t bytes = sizeof(struct fx_allocation) + count * size;
    struct fx_allocation *block = !fits ? NULL : clears ? calloc(1, bytes) : malloc(bytes);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    ask_for_huge_pages((char *)block->data, count * size);
    block->previous = pool->last;
    pool->last = block;
    return block->data;
}

static void *take_aligned(fx_pool *pool, size_t count, size_t size, bool clears) {
    enum { LINE = 64 };
    char *start = take(pool, count + (LINE + size - 1) / size, size, clears);
    return start ? start + (LINE - (uintptr_t)start % LINE) % LINE : NULL;
}

void *fx_pool_take(fx_pool *pool, size_t count, size_t size) {
    return take(pool, count, size, true);
}

void *fx_pool_take_aligned(fx_pool *pool, size_t count, size_t size) {
    return take_aligned(pool, count, size, true);
}

void *fx_pool_take_uncleared(fx_pool *pool, size_t count, size_t size) {
    return take_aligned(pool, count, size, false);
}

void *fx_pool_copy(fx_pool *pool, const void *items, size_t count, size_t size) {
    void *copy = fx_pool_take(pool, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

void fx_pool_free(fx_pool *pool) {
    while (pool->last) {
        struct fx_allocation *previous = pool->last->previous;
        free(pool->last);
        pool->last = previous;
    }
    pool->failed = false;
}
