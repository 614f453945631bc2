#include "bench/peers/calculix.h"

#include "bench/measure/child.h"
#include "reports/file.h"
#include "reports/owner.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const site BRICK[20] = {{{0, 0, 0}}, {{2, 0, 0}}, {{2, 2, 0}}, {{0, 2, 0}}, {{0, 0, 2}},
                        {{2, 0, 2}}, {{2, 2, 2}}, {{0, 2, 2}}, {{1, 0, 0}}, {{2, 1, 0}},
                        {{1, 2, 0}}, {{0, 1, 0}}, {{1, 0, 2}}, {{2, 1, 2}}, {{1, 2, 2}},
                        {{0, 1, 2}}, {{0, 0, 1}}, {{2, 0, 1}}, {{2, 2, 1}}, {{0, 2, 1}}};

/* Every body has a corner at the origin. */
static const char DECK_MARK[] = "*NODE\n1,0.000000000000e+00,";

int calculix_node(const mesh *grid, site where) {
    return 1 + (where.at[0] * (2 * grid->cells[1] + 1) + where.at[1]) * (2 * grid->cells[2] + 1) +
           where.at[2];
}

site calculix_site(const mesh *grid, int node) {
    const int deep = 2 * grid->cells[1] + 1, wide = 2 * grid->cells[2] + 1;
    return (site){{(node - 1) / wide / deep, (node - 1) / wide % deep, (node - 1) % wide}};
}

static int last_node(const mesh *grid) {
    return calculix_node(grid,
                         (site){{2 * grid->cells[0], 2 * grid->cells[1], 2 * grid->cells[2]}});
}

int calculix_next_node(const mesh *grid, int node) {
    while (node++ < last_node(grid)) {
        const site where = calculix_site(grid, node);
        if (where.at[0] % 2 + where.at[1] % 2 + where.at[2] % 2 < grid->degree)
            return node;
    }
    return 0;
}

static void put_elements(FILE *out, const mesh *grid) {
    fprintf(out, "*ELEMENT, TYPE=%s, ELSET=BODY\n", grid->element);
    const int *n = grid->cells;
    for (int e = 0; e < n[0] * n[1] * n[2]; e++) {
        const site corner = {{2 * (e / (n[1] * n[2])), 2 * (e / n[2] % n[1]), 2 * (e % n[2])}};
        fprintf(out, "%d", e + 1);
        for (int a = 0; a < (grid->degree == 1 ? 8 : 20); a++)
            fprintf(out, a == 15 ? ",\n%d" : ",%d",
                    calculix_node(grid, corner) + calculix_node(grid, BRICK[a]) - 1);
        fputc('\n', out);
    }
}

static void put_deck(FILE *out, const calculix_problem *problem, const mesh *grid) {
    fputs("*NODE\n", out);
    for (int node = 0; (node = calculix_next_node(grid, node));) {
        double X[3];
        problem->position(grid, calculix_site(grid, node), X);
        fprintf(out, "%d,%.12e,%.12e,%.12e\n", node, X[0], X[1], X[2]);
    }
    put_elements(out, grid);
    fprintf(out,
            "*MATERIAL, NAME=SOLID\n*ELASTIC\n1.0,%g\n*SOLID SECTION, ELSET=BODY, MATERIAL=SOLID\n",
            problem->poisson);
    problem->put_step(out, grid);
}

/* Each increment prints a heading that ends with its time, then a line for each node. Returns
 * whether the step was finished. */
static bool read_displacements(const mesh *grid, const char *file, double (*u)[3]) {
    FILE *in = fopen(file, "r");
    char line[256];
    double time = 0;
    while (in && fgets(line, sizeof line, in)) {
        char *rest = strstr(line, "and time");
        if (rest) {
            time = strtod(rest + strlen("and time"), NULL);
            continue;
        }
        const long node = strtol(line, &rest, 10);
        for (int i = 0; node > 0 && node <= last_node(grid) && i < 3; i++)
            u[node][i] = strtod(rest, &rest);
    }
    if (in)
        fclose(in);
    return time == 1;
}

/* Returns its CPU time. */
static double run_ccx(const char *argument, const char *folder) {
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const pid_t process =
        child_start((launch){(const char *[]){"ccx", argument, NULL}, folder, nothing, 1});
    close(nothing);
    int status;
    struct rusage used;
    if (process < 0 || wait4(process, &status, 0, &used) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) == CANNOT_START)
        return NAN;
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

const char *calculix_prepare(const char *folder) {
    if (isnan(run_ccx("-v", NULL)))
        return "CalculiX could not be started as `ccx`; Debian's is calculix-ccx";
    const path deck = path_in(folder, "job", ".inp");
    return make_folder(folder) &&
                   (is_absent_or_marked(deck.text, DECK_MARK) || refuse_to_replace(deck.text))
               ? NULL
               : "CalculiX has no folder to work in";
}

static calculix_answer run_job(const calculix_problem *problem, const mesh *grid,
                               const char *folder) {
    const path answers = path_in(folder, "job", ".dat");
    draft deck;
    if (!draft_open(&deck, path_in(folder, "job", ".inp")))
        return (calculix_answer){NAN};
    put_deck(deck.stream, problem, grid);
    if (!draft_publish(&deck))
        return (calculix_answer){NAN};
    unlink(answers.text);
    const calculix_answer answer = {run_ccx("job", folder),
                                    calloc((size_t)last_node(grid) + 1, sizeof *answer.u)};
    if (answer.u && read_displacements(grid, answers.text, answer.u))
        return answer;
    free(answer.u);
    return (calculix_answer){NAN};
}

calculix_answer calculix_solve(const calculix_problem *problem, const mesh *grid,
                               const char *folder) {
    const calculix_answer start_up = run_job(problem, &(mesh){"C3D8", 1, {1, 1, 1}, 1}, folder);
    if (!start_up.u)
        return start_up;
    free(start_up.u);
    calculix_answer answer = run_job(problem, grid, folder);
    /* A disturbed start-up can outlast a tiny job. */
    answer.seconds = fmax(answer.seconds - start_up.seconds, 1e-3);
    return answer;
}
