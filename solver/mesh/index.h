/* Indices into a box of up to three dimensions. */
#ifndef FX_INDEX_H
#define FX_INDEX_H

#include <stddef.h>

typedef struct {
    int i[3];
} fx_index;

/* Visits low <= at < high, the first index fastest. */
#define FX_EACH_INDEX(at, low, high)                                                               \
    for (fx_index at = (low); (at).i[2] < (high).i[2]; fx_index_advance(&(at), low, high))

static const fx_index FX_ORIGIN = {{0, 0, 0}};

static inline void fx_index_advance(fx_index *at, fx_index low, fx_index high) {
    if (++at->i[0] < high.i[0])
        return;
    at->i[0] = low.i[0];
    if (++at->i[1] < high.i[1])
        return;
    at->i[1] = low.i[1];
    at->i[2]++;
}

static inline size_t fx_index_flat(fx_index at, fx_index shape) {
    return ((size_t)at.i[2] * (size_t)shape.i[1] + (size_t)at.i[1]) * (size_t)shape.i[0] +
           (size_t)at.i[0];
}

static inline size_t fx_index_count(fx_index shape) {
    return (size_t)shape.i[0] * (size_t)shape.i[1] * (size_t)shape.i[2];
}

static inline fx_index fx_index_add(fx_index a, fx_index b) {
    return (fx_index){{a.i[0] + b.i[0], a.i[1] + b.i[1], a.i[2] + b.i[2]}};
}

static inline fx_index fx_index_of(size_t flat, fx_index shape) {
    const size_t along = (size_t)shape.i[0], across = (size_t)shape.i[1];
    return (fx_index){
        {(int)(flat % along), (int)(flat / along % across), (int)(flat / along / across)}};
}

#endif
