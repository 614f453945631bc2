#ifndef CASES_PROVENANCE_H
#define CASES_PROVENANCE_H

#include <jansson.h>

/* The program, its libraries, the machine and the command: the content of run.json. */
json_t *provenance_new(int argc, char *const *argv);

/* Keeps the text of a file that the command read, so that the run can be repeated without it. */
void provenance_note_input(json_t *run, const char *name, const char *text);
void provenance_note_mesh(json_t *run, const char *name, const char *checksum);

#endif
