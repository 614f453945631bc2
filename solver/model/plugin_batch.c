#include "model/plugin_batch.h"

#include "math/array.h"

#include <stdint.h>
#include <stdlib.h>

static bool is_same(size_t count, const void *a, const void *b) {
    return memcmp(a, b, count * sizeof(tensor)) == 0;
}

/* The slot that holds the point, or else the empty one in which it belongs. */
static size_t *slot_of(const fx_batch *batch, const void *H, const void *R) {
    uint64_t bits[9], hash = 0;
    memcpy(bits, H, sizeof bits);
    for (int k = 0; k < 9; k++)
        hash = (hash ^ hash >> 32 ^ bits[k]) * 0x9e3779b97f4a7c15;
    for (size_t at = hash >> 24;; at++) {
        size_t *slot = &batch->slots[at % (2 * batch->count)];
        if (!*slot || (is_same(1, H, batch->H + *slot - 1) && is_same(1, R, batch->R + *slot - 1)))
            return slot;
    }
}

void fx_batch_set(fx_batch *batch, size_t count, const tensor *H, const tensor *R) {
    if (count == 0 ||
        (count == batch->count && is_same(count, H, batch->H) && is_same(count, R, batch->R)))
        return;
    fx_batch_free(batch);
    tensor *space = malloc(6 * count * sizeof *space);
    size_t *slots = calloc(2 * count, sizeof *slots);
    *batch = (fx_batch){.H = space, .slots = slots};
    if (!space || !slots)
        return;
    *batch = (fx_batch){count, space, space + count, space + 2 * count, slots};
    for (size_t p = 0; p < count; p++) {
        /* A method sees only finite numbers, and no other point is ever looked for. */
        const bool is_finite = isfinite(array_largest(9, (const double *)&H[p]) +
                                        array_largest(9, (const double *)&R[p]));
        batch->H[p] = is_finite ? H[p] : ZERO_TENSOR;
        batch->R[p] = is_finite ? R[p] : IDENTITY;
        *slot_of(batch, &batch->H[p], &batch->R[p]) = p + 1;
    }
}

void fx_batch_free(fx_batch *batch) {
    free(batch->H);
    free(batch->slots);
    for (int table = 0; table < FX_TABLES; table++)
        free(batch->tables[table]);
    *batch = (fx_batch){0};
}

bool fx_batch_find(const fx_batch *batch, const double *H, const double *R, size_t *point) {
    const size_t slot = batch->count > 0 ? *slot_of(batch, H, R) : 0;
    *point = slot - 1;
    return slot > 0;
}
