/* The lengths of the library's tables, for tests that repeat over them. */
#ifndef TESTS_TABLES_H
#define TESTS_TABLES_H

#include "flexy/method.h"

#include <stdlib.h>

#define DEFINE_COUNT(kind)                                                                         \
    static inline int kind##_count(void) {                                                         \
        int count = 0;                                                                             \
        while (flexy_##kind##s()[count])                                                           \
            count++;                                                                               \
        return count;                                                                              \
    }

DEFINE_COUNT(integrator)

/* Tests repeat over each scheme in each dimension that it takes. */
typedef struct {
    const flexy_scheme *scheme;
    int dim;
} scheme_in_dim;

static inline bool takes_dim(const flexy_scheme *scheme, int dim) {
    return !scheme->traits.only_dim || scheme->traits.only_dim == dim;
}

static inline scheme_in_dim scheme_at(int index) {
    for (const flexy_scheme *const *each = flexy_schemes(); *each; each++)
        for (int dim = 2; dim <= 3; dim++)
            if (takes_dim(*each, dim) && index-- == 0)
                return (scheme_in_dim){*each, dim};
    abort();
}

static inline int schemes_in_dims(void) {
    int count = 0;
    for (const flexy_scheme *const *each = flexy_schemes(); *each; each++)
        count += takes_dim(*each, 2) + takes_dim(*each, 3);
    return count;
}

#endif
