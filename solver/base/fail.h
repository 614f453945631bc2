#ifndef FX_FAIL_H
#define FX_FAIL_H

#include "flexy/status.h"

#include <stddef.h>

/* Fills `error`, unless NULL. */
__attribute__((format(printf, 3, 4))) void fx_explain(flexy_error *error, const char *subject,
                                                      const char *format, ...);

/* Macros, so that analysers see which status comes back. */
#define FX_FAIL(error, status, ...) (fx_explain(error, "", __VA_ARGS__), (flexy_status)(status))
#define FX_INVALID(error, subject, ...)                                                            \
    (fx_explain(error, subject, __VA_ARGS__), (flexy_status)FLEXY_INVALID)
#define FX_NO_MEMORY(error, what) FX_FAIL(error, FLEXY_NO_MEMORY, "not enough memory for %s", what)

/* Fails unless a struct's `reserved` is all zero, so that no later release's member is ignored. */
#define FX_REQUIRE_UNUSED(owner, subject, error)                                                   \
    fx_require_unused((owner)->reserved, sizeof(owner)->reserved, subject, error)
flexy_status fx_require_unused(void *const *reserved, size_t bytes, const char *subject,
                               flexy_error *error);

/* Passes a failure up. Only for functions that have nothing to release. */
#define FX_TRY(call)                                                                               \
    do {                                                                                           \
        const flexy_status tried = (call);                                                         \
        if (tried != FLEXY_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

#endif
