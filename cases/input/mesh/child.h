/* Whole files, and a program that makes one in a temporary folder. Each explains its failure. */
#ifndef CASES_MESH_CHILD_H
#define CASES_MESH_CHILD_H

#include "reports/file.h"

/* With a null after its bytes; free it. */
char *load_file(const char *file, size_t *size);

bool scratch_open(path *folder);
bool scratch_write(const path *folder, const char *name, const char *text);
void scratch_close(const path *folder);

enum { PROGRAM_MISSING = 127 };

/* Runs it with no shell, and returns its exit status, or 128 plus a signal. What it printed is
 * left in `said`, which is to be freed and may be NULL. */
int scratch_run(const path *folder, const char *const *arguments, char **said);

#endif
