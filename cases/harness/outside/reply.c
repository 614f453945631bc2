/* What a solver writes back. */
#include "cases/harness/outside/problem.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 400 }; /* 1e308 by %f */

typedef struct {
    FILE *in;
    const char *name;
    size_t line;
    char word[LONGEST_WORD + 1];
} reader;

static bool separates(int c) {
    return c == EOF || (c != 0 && strchr(" \t\r\n,#", c));
}

/* False at the end. Numbers may be laid out in any way, and a # begins a comment. */
static bool next_word(reader *r) {
    int c = getc(r->in);
    for (bool is_comment = false; c != EOF && (is_comment || separates(c)); c = getc(r->in)) {
        is_comment = c == '#' || (is_comment && c != '\n');
        r->line += c == '\n';
    }
    size_t length = 0;
    for (; !separates(c) && length < LONGEST_WORD; c = getc(r->in))
        r->word[length++] = (char)(c >= ' ' && c <= '~' ? c : '?');
    r->word[length] = '\0';
    ungetc(c, r->in);
    return length > 0;
}

/* Fortran may write its exponent with a D. */
static bool read_value(reader *r, double *value, phrase *cause) {
    char spelt[sizeof r->word], *end;
    memcpy(spelt, r->word, sizeof spelt);
    spelt[strcspn(spelt, "dD")] = strpbrk(spelt, "dD") ? 'e' : '\0';
    *value = strtod(spelt, &end);
    if (*end)
        *cause = phrase_of("%s:%zu: '%.40s' is not a number", r->name, r->line, r->word);
    return !*end;
}

static reader open_reply(const char *folder, const char *name) {
    reader r = {fopen(path_in(folder, name, "").text, "r"), name, 1};
    char start[3];
    if (r.in && !(fread(start, 1, 3, r.in) == 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0))
        rewind(r.in);
    return r;
}

static phrase explain_count(const outside_problem *problem, const char *name, size_t count) {
    const size_t each = problem->unknowns, dim = (size_t)problem->mesh->dim;
    return phrase_of(
        "%s holds %zu numbers, and must hold %zu: %zu step%s of %zu nodes of %zu components%s",
        name, count, problem->steps * each, problem->steps, problem->steps == 1 ? "" : "s",
        each / dim, dim,
        count == (problem->steps + 1) * each ? "; leave out the initial state"
        : count == each                      ? "; write every step, not only the last"
                                             : "");
}

static bool read_history(const outside_problem *problem, reader *r, double *history,
                         phrase *cause) {
    const size_t dim = (size_t)problem->mesh->dim, dofs = dof_count(problem->mesh);
    const size_t end = (problem->steps + 1) * dofs;
    size_t count = 0;
    for (size_t at = dofs; next_word(r); at++, count++) {
        double value;
        if (!read_value(r, &value, cause))
            return false;
        while (at < end && problem->numbers[at % dofs / dim] == HIDDEN_NODE)
            at++;
        if (at >= end)
            continue;
        history[at] = value;
        if (!isfinite(value)) {
            *cause =
                phrase_of("%s:%zu: node %zu has %.20s at step %zu, which is not finite", r->name,
                          r->line, problem->numbers[at % dofs / dim], r->word, at / dofs);
            return false;
        }
    }
    *cause = explain_count(problem, r->name, count);
    return count == problem->steps * problem->unknowns;
}

static bool read_work(flexy_work *work, reader *r, phrase *cause) {
    const struct {
        const char *name;
        uint64_t *count;
    } counts[] = {{"forces", &work->forces},
                  {"iterations", &work->iterations},
                  {"factorisations", &work->factorisations},
                  {"steps", &work->steps}};
    while (next_word(r)) {
        uint64_t *count = NULL;
        for (size_t k = 0; k < sizeof counts / sizeof *counts; k++)
            count = strcmp(r->word, counts[k].name) == 0 ? counts[k].count : count;
        double value;
        *cause = phrase_of("%s:%zu: each line is forces, iterations, factorisations or steps, and "
                           "then a count",
                           r->name, r->line);
        if (!count || !next_word(r) || !read_value(r, &value, cause) ||
            !(value >= 0 && value < 1e18))
            return false;
        *count = (uint64_t)value;
    }
    return true;
}

bool read_reply(outside_problem *problem, const char *folder, phrase *cause) {
    reader r = open_reply(folder, "displacements.txt");
    if (!r.in) {
        *cause = phrase_of("it left no displacements.txt in its folder: %s", strerror(errno));
        return false;
    }
    bool good = read_history(problem, &r, problem->displacements, cause);
    fclose(r.in);
    if (good && (r = open_reply(folder, "reactions.txt")).in) {
        problem->reactions = document_take(problem->owner, problem->steps + 1,
                                           dof_count(problem->mesh) * sizeof(double));
        good = read_history(problem, &r, problem->reactions, cause);
        fclose(r.in);
    }
    if (good && (r = open_reply(folder, "work.txt")).in) {
        good = read_work(&problem->work, &r, cause);
        fclose(r.in);
    }
    return good;
}
