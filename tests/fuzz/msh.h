#ifndef TESTS_FUZZ_MSH_H
#define TESTS_FUZZ_MSH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether those bytes are read, and not refused. Aborts if the mesh has an index out of range. */
bool msh_is_read(const void *data, size_t size, bool wants_field);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
