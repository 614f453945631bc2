/* Schemes ask a law for one point at a time, and a method in Python must be called for all at once.
 * A batch holds the points that are about to be asked for, and a table of each kind of answer that
 * has been found for them. A point is known by its value, so a batch can save time but never change
 * an answer. */
#ifndef FX_PLUGIN_BATCH_H
#define FX_PLUGIN_BATCH_H

#include "math/tensor.h"

#include <stdbool.h>

typedef enum { FX_ENERGIES, FX_STRESSES, FX_VARIATIONS, FX_TURNS, FX_TABLES } fx_table;

/* Start from a zeroed one. */
typedef struct {
    size_t count;
    tensor *H, *R;
    tensor *spare;             /* four tensors a point */
    size_t *slots;             /* a hash table of twice as many: a point's number plus 1, or 0 */
    double *tables[FX_TABLES]; /* NULL until they are filled */
} fx_batch;

/* Without the memory, the batch is left empty. */
void fx_batch_set(fx_batch *batch, size_t count, const tensor *H, const tensor *R);
void fx_batch_free(fx_batch *batch);

bool fx_batch_find(const fx_batch *batch, const double *H, const double *R, size_t *point);

#endif
