/* Arrays that are freed together. A failure sticks, so one test covers a run of allocations. */
#ifndef FX_POOL_H
#define FX_POOL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct fx_allocation *last;
    bool failed;
} fx_pool;

/* Zeroed, or NULL. */
void *fx_pool_take(fx_pool *pool, size_t count, size_t size);

/* The same, starting on a cache line, so that no vector load straddles two. */
void *fx_pool_take_aligned(fx_pool *pool, size_t count, size_t size);

/* The same, but not zeroed: for a large array, of which much may never be used. */
void *fx_pool_take_uncleared(fx_pool *pool, size_t count, size_t size);

/* A copy of `count` items, or NULL. */
void *fx_pool_copy(fx_pool *pool, const void *items, size_t count, size_t size);

void fx_pool_free(fx_pool *pool);

#define FX_TAKE(pool, count, type) ((type *)fx_pool_take(pool, count, sizeof(type)))

#endif
