/* Reads the numbers of a file in memory, as text or as binary. The first fault is explained with
 * its place; after it, every read gives 0. */
#ifndef CASES_SCANNER_H
#define CASES_SCANNER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    const char *start, *at, *end; /* a null lies at the end */
    size_t line;
    char section[48];
    bool counts_bytes; /* places are bytes, and not lines */
    bool is_unseen;    /* the user has no such file, so they are not told */
    bool is_binary, is_swapped;
    size_t size_bytes; /* of a binary size */
    bool in_row;       /* then the next number must be on this line */
    bool failed;
} scanner;

/* Returns false. */
__attribute__((format(printf, 2, 3))) bool scan_fault(scanner *in, const char *format, ...);

/* The line or the byte. */
size_t scan_place(const scanner *in);

/* `what` names the number in a fault, as "a node's tag". */
size_t scan_size(scanner *in, const char *what);
int scan_int(scanner *in, const char *what);
double scan_real(scanner *in, const char *what);

/* A number of items, each of at least `numbers` numbers, which the rest of the file can hold. */
size_t scan_count(scanner *in, const char *items, size_t numbers);
bool scan_can_hold(scanner *in, size_t count, const char *items, size_t numbers);

/* In text, the numbers between these two calls must fill one line. */
void scan_begin_row(scanner *in);
void scan_end_row(scanner *in, const char *what);

/* Moves past white space, or past this line. The second gives its text, trimmed. */
void scan_space(scanner *in);
const char *scan_line(scanner *in, size_t *length);

#endif
