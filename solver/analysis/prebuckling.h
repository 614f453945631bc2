/* Linear buckling ignores how the body deforms before it buckles. Where that may matter, as in a
 * shallow arch, a path tells whether a critical point comes sooner. */
#ifndef FX_PREBUCKLING_H
#define FX_PREBUCKLING_H

#include "analysis/prestress.h"

/* Warns if one does, given the lowest buckling factor. It fails only if it is stopped. */
flexy_status fx_check_prebuckling(const fx_prestress *prestress, double factor, flexy_error *error);

#endif
