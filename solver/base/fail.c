#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>

void fx_explain(flexy_error *error, const char *subject, const char *format, ...) {
    if (!error)
        return;
    snprintf(error->subject, sizeof error->subject, "%s", subject);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

flexy_status fx_require_unused(void *const *reserved, size_t bytes, const char *subject,
                               flexy_error *error) {
    for (size_t k = 0; k < bytes / sizeof *reserved; k++)
        if (reserved[k])
            return FX_INVALID(error, subject,
                              "`reserved` is not zero: the struct was not cleared, or uses a "
                              "member of a later release of Flexy");
    return FLEXY_OK;
}
