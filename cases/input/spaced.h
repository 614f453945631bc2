/* Tables whose columns are parted by spaces. A name may hold a space too, and an empty cell leaves
 * no trace, so the cells must be matched to their columns. */
#ifndef CASES_SPACED_H
#define CASES_SPACED_H

#include "cases/input/document.h"

/* Gives the header, and each row from `first` on, one cell for each column. Explains a failure. */
__attribute__((nonnull)) bool spaced_match(document *owner, datum *header, datum *first);

#endif
