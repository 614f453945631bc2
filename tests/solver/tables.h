/* The lengths of the library's tables, for tests that repeat over them. */
#ifndef TESTS_TABLES_H
#define TESTS_TABLES_H

#include "flexy/method.h"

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

/* Past the last there is no scheme. */
static inline scheme_in_dim scheme_at(int index) {
    for (const flexy_scheme *const *each = flexy_schemes(); *each; each++)
        for (int dim = 2; dim <= 3; dim++)
            if ((!(*each)->traits.only_dim || (*each)->traits.only_dim == dim) && index-- == 0)
                return (scheme_in_dim){*each, dim};
    return (scheme_in_dim){NULL};
}

static inline int schemes_in_dims(void) {
    int count = 0;
    while (scheme_at(count).scheme)
        count++;
    return count;
}

#endif
