#include "cases/harness/outside/solver.h"

#include "cases/harness/outside/process.h"
#include "cases/input/suggest.h"
#include "reference/materials.h"
#include "reports/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_DESCRIPTION = 1 << 16, DESCRIBE_SECONDS = 60 };

static const char *const ABILITIES[] = {
    "analyses static",   "analyses dynamic",          "takes tractions", "takes materials",
    "promises momentum", "promises angular-momentum", "promises energy", NULL};

/* Python's lists and "key: value" both read as plain words. */
static const char SEPARATORS[] = " \t,:=[]'\"";

const char *ability_words(unsigned abilities) {
    return ABILITIES[__builtin_ctz(abilities)];
}

typedef struct {
    outside_solver *solver;
    const char *key;
    unsigned dimensions; /* a bit for each that it names */
} reading;

static bool refuse(const reading *in, const char *what) {
    return complain("`%s describe`: %s", in->solver->command, what);
}

/* The word's place in a list that ends with NULL; -1 after explaining. */
static int find_word(const reading *in, const char *word, const char *const *known) {
    suggestion best = {.typed = word};
    phrase all = {""};
    for (int k = 0; known[k]; k++) {
        if (strcmp(known[k], word) == 0)
            return k;
        suggest(&best, known[k]);
        all = phrase_of("%s%s%s", all.text, k ? ", " : "", known[k]);
    }
    refuse(in, TEXT("'%.40s' is not among the %s, which are %s; the nearest is '%s'", word, in->key,
                    all.text, best.nearest));
    return -1;
}

static bool read_cell(reading *in, const char *word) {
    const char *names[CELL_TYPE_COUNT + 1] = {0};
    for (int k = 0; k < CELL_TYPE_COUNT; k++)
        names[k] = CELL_TYPES[k].name;
    const int found = find_word(in, word, names);
    const cell_type **slot = in->solver->cells;
    while (found >= 0 && *slot && *slot != &CELL_TYPES[found])
        slot++;
    *slot = found >= 0 ? &CELL_TYPES[found] : *slot;
    return found >= 0;
}

static bool read_law_name(reading *in, const char *word) {
    const char *names[MOST_LAWS + 1] = {LINEAR_LAW};
    int count = 1;
    for (const flexy_law *const *law = flexy_laws(); *law && count < MOST_LAWS; law++)
        if (exact_law_named((*law)->name))
            names[count++] = (*law)->name;
    const int found = find_word(in, word, names);
    const char **slot = in->solver->laws;
    while (found >= 0 && *slot && strcmp(*slot, word) != 0)
        slot++;
    *slot = found >= 0 ? names[found] : *slot;
    return found >= 0;
}

static bool read_ability(reading *in, const char *word) {
    const char *names[sizeof ABILITIES / sizeof *ABILITIES] = {0};
    int first = 0, count = 0;
    for (int k = 0; ABILITIES[k]; k++) {
        if (strncmp(ABILITIES[k], in->key, strlen(in->key)) != 0)
            continue;
        first = count == 0 ? k : first;
        names[count++] = strchr(ABILITIES[k], ' ') + 1;
    }
    const int found = find_word(in, word, names);
    in->solver->abilities |= found >= 0 ? 1U << (first + found) : 0;
    return found >= 0;
}

static bool read_dimension(reading *in, const char *word) {
    const int found = find_word(in, word, (const char *[]){"2", "3", NULL});
    in->dimensions |= 1U << (found + 2);
    return found >= 0;
}

static bool read_name(reading *in, const char *word) {
    char *name = in->solver->name;
    if (strlen(name) + strlen(word) + (*name != 0) > LONGEST_SOLVER_NAME)
        return refuse(in, TEXT("the name is longer than %d bytes", LONGEST_SOLVER_NAME));
    snprintf(name + strlen(name), strlen(word) + 2, "%s%s", *name ? " " : "", word);
    return true;
}

static bool read_between(reading *in, const char *word, double least, double most, double *number) {
    char *end;
    *number = strtod(word, &end);
    return (!*end && *number >= least && *number <= most) ||
           refuse(in,
                  TEXT("%s takes a number from %g to %g, not '%.40s'", in->key, least, most, word));
}

static bool read_time_order(reading *in, const char *word) {
    return read_between(in, word, 1, 8, &in->solver->time_order);
}

static bool read_accuracy(reading *in, const char *word) {
    return read_between(in, word, 1e-14, 1e-3, &in->solver->accuracy);
}

static bool read_version(reading *in, const char *word) {
    return strcmp(word, TEXT("%d", PROTOCOL_VERSION)) == 0 ||
           refuse(in, TEXT("it speaks protocol %.40s, and this release of Flexy only protocol %d",
                           word, PROTOCOL_VERSION));
}

static bool read_line(reading *in, char *line) {
    static const char *const keys[] = {"protocol",   "name",     "dimensions", "cells",
                                       "laws",       "analyses", "takes",      "promises",
                                       "time-order", "accuracy", NULL};
    static bool (*const readers[])(reading *, const char *) = {
        read_version, read_name,    read_dimension, read_cell,       read_law_name,
        read_ability, read_ability, read_ability,   read_time_order, read_accuracy};
    char *rest = NULL;
    const char *key = strtok_r(line, SEPARATORS, &rest);
    if (!key || *key == '#')
        return true;
    in->key = "keys";
    const int found = find_word(in, key, keys);
    in->key = key;
    for (const char *word;
         found >= 0 && (word = strtok_r(NULL, SEPARATORS, &rest)) && *word != '#';)
        if (!readers[found](in, word))
            return false;
    return found >= 0;
}

static bool is_complete(const reading *in) {
    outside_solver *solver = in->solver;
    int kept = 0;
    for (int k = 0; solver->cells[k]; k++)
        if (!in->dimensions || in->dimensions & 1U << solver->cells[k]->dim)
            solver->cells[kept++] = solver->cells[k];
    solver->cells[kept] = NULL;
    const char *missing = !*solver->name                                          ? "name"
                          : !solver->cells[0]                                     ? "cells"
                          : !solver->laws[0]                                      ? "laws"
                          : !(solver->abilities & (DOES_STATICS | DOES_DYNAMICS)) ? "analyses"
                                                                                  : NULL;
    return !missing ||
           refuse(in,
                  TEXT("it gives no %s%s", missing,
                       *solver->name && in->dimensions && kept == 0 ? " of its dimensions" : ""));
}

/* What comes before the version, such as a library's banner, is passed over. */
static bool read_description(reading *in, FILE *out) {
    static char text[LONGEST_DESCRIPTION + 1];
    rewind(out);
    text[fread(text, 1, LONGEST_DESCRIPTION, out)] = '\0';
    bool has_begun = false;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        line += strspn(line, " \t\xEF\xBB\xBF");
        has_begun |= strncmp(line, "protocol", strlen("protocol")) == 0;
        if (has_begun && !read_line(in, line))
            return false;
    }
    return has_begun ? is_complete(in)
                     : refuse(in, TEXT("it must print the line 'protocol %d' first; see "
                                       "cases/examples/solvers/README.md",
                                       PROTOCOL_VERSION));
}

static bool open_one(outside_solver *solver, const char *command, double time_limit) {
    *solver = (outside_solver){command, time_limit, .time_order = 1, .accuracy = 1e-6};
    if (!command[strspn(command, " \t")])
        return complain("--solver needs a command");
    reading in = {solver};
    FILE *out = tmpfile(), *err = tmpfile();
    char *whole = malloc(strlen(command) + sizeof " describe");
    bool good = (out && err && whole) || refuse(&in, strerror(errno));
    if (good && whole) {
        sprintf(whole, "%s describe", command);
        const process_outcome ran =
            process_run(whole, out, err, time_limit > 0 ? time_limit : DESCRIBE_SECONDS);
        const phrase said = last_line(err);
        good =
            ran.status == 0
                ? read_description(&in, out)
                : refuse(&in, TEXT("%s%s%s", ran.failure.text, *said.text ? ": " : "", said.text));
    }
    free(whole);
    if (out)
        fclose(out);
    if (err)
        fclose(err);
    return good;
}

/* The table's own columns have names too. */
static bool is_taken(const outside_solver *solvers, int count, const char *name) {
    bool taken = strcmp(name, "property") == 0 || strcmp(name, "measure") == 0;
    for (int s = 0; s < count; s++)
        taken |= strcmp(solvers[s].name, name) == 0;
    return taken;
}

bool outside_open_all(outside_solver *solvers, int count, const char *const *commands,
                      double time_limit) {
    for (int s = 0; s < count; s++) {
        if (!open_one(&solvers[s], commands[s], time_limit))
            return false;
        char *name = solvers[s].name, *end = name + strlen(name);
        for (unsigned char copy = 2; is_taken(solvers, s, name); copy++)
            snprintf(end, sizeof solvers->name - LONGEST_SOLVER_NAME, "-%d", copy);
    }
    return true;
}
