/* Lists of variants, drawn from the library's tables so that no method is left out. */
#ifndef CASES_METHOD_LIST_H
#define CASES_METHOD_LIST_H

#include "cases/output/variant.h"

enum { MOST_IN_LIST = 64 };

typedef struct {
    int count;
    variant each[MOST_IN_LIST];
} method_list;

#define EACH_IN(v, list)                                                                           \
    for (const variant *(v) = (list).each; (v) < (list).each + (list).count; (v)++)

/* Each law, on the scheme of `base`. */
method_list every_law(const variant *base);

/* The default method, and those that differ from it in one scheme, alignment, extractor or law. */
method_list every_method(void);

#endif
