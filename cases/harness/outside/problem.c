#include "cases/harness/outside/problem.h"

#include "cases/harness/outside/process.h"

#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

/* As for Automake's and Meson's tests. */
enum { DECLINING_STATUS = 77 };

outside_problem outside_problem_new(document *owner, const cell_mesh *mesh, const cell_type *type,
                                    const char *law, size_t steps, double step) {
    const size_t bytes = dof_count(mesh) * sizeof(double);
    return (outside_problem){owner,
                             mesh,
                             type,
                             law,
                             steps,
                             step > 0 ? step : 1 / (double)steps,
                             step > 0,
                             .held = document_take(owner, 1, bytes),
                             .initial_velocity = document_take(owner, 1, bytes),
                             .prescribed = document_take(owner, steps + 1, bytes),
                             .forces = document_take(owner, steps + 1, bytes),
                             .displacements = document_take(owner, steps + 1, bytes)};
}

/* The solver's number for each of the mesh's nodes. */
static const size_t *number_nodes(outside_problem *problem) {
    const cell_mesh *mesh = problem->mesh;
    size_t *numbers = document_take(problem->owner, mesh->node_count, sizeof *numbers), count = 0;
    for (size_t cell = 0; cell < mesh->cell_count; cell++) {
        size_t nodes[MOST_CELL_NODES];
        ordered_nodes(mesh, problem->type, cell, nodes);
        for (int n = 0; n < problem->type->nodes; n++)
            numbers[nodes[n]] = 1;
    }
    for (size_t node = 0; node < mesh->node_count; node++)
        numbers[node] = numbers[node] ? count++ : HIDDEN_NODE;
    problem->unknowns = count * (size_t)mesh->dim;
    return numbers;
}

/* An absolute one, so that the solver may change to it. */
static bool make_problem_folder(outside_reply *reply, const char *parent, phrase name) {
    for (char *c = name.text; *c; c++)
        *c = isalnum((unsigned char)*c) ? *c : '-';
    path absolute;
    if (make_folder(parent) && realpath(parent, absolute.text)) {
        reply->folder = path_in(absolute.text, name.text, "-XXXXXX");
        if (mkdtemp(reply->folder.text))
            return true;
    }
    reply->cause = phrase_of("no folder can be made in %s: %s", parent, strerror(errno));
    reply->folder.text[0] = '\0';
    return false;
}

char *repeating_command(const outside_solver *solver, const outside_reply *reply) {
    char *line = NULL;
    size_t size;
    FILE *out = open_memstream(&line, &size);
    if (!out)
        return NULL;
    fprintf(out, "%s solve ", solver->command);
    put_shell_word(out, reply->folder.text);
    fclose(out);
    return line;
}

static void write_repeat_script(const char *folder, const char *line) {
    path here;
    draft script;
    if (!realpath(".", here.text) || !draft_open(&script, path_in(folder, "repeat", ".sh")))
        return;
    fputs("cd ", script.stream);
    put_shell_word(script.stream, here.text);
    fprintf(script.stream, " || exit\n%s\n", line);
    draft_publish(&script);
}

static reply_kind run_solver(const outside_solver *solver, outside_problem *problem,
                             outside_reply *reply, double time_limit) {
    char *line = repeating_command(solver, reply);
    FILE *log = fopen(path_in(reply->folder.text, "log", ".txt").text, "a+");
    reply_kind kind = BROKEN;
    reply->cause = phrase_of("it could not be started: %s", strerror(errno));
    if (line && log) {
        write_repeat_script(reply->folder.text, line);
        const process_outcome ran = process_run(line, log, log, time_limit);
        const phrase said = last_line(log);
        problem->wall = ran.wall;
        problem->cpu = ran.cpu;
        kind = ran.status == 0 ? SOLVED : ran.status == DECLINING_STATUS ? DECLINED : BROKEN;
        reply->cause =
            phrase_of("%s%s%s", kind == DECLINED ? "it declined the problem" : ran.failure.text,
                      *said.text ? ", and last printed: " : "", said.text);
    }
    if (log)
        fclose(log);
    free(line);
    return kind;
}

outside_reply outside_solve(const outside_solver *solver, outside_problem *problem,
                            const char *parent, const char *label, double usual_time_limit) {
    outside_reply reply = {BROKEN};
    problem->numbers = number_nodes(problem);
    for (size_t step = 0; step <= problem->steps; step++)
        condense_centres(problem->mesh, problem->type, at_step(problem, problem->forces, step));
    if (!make_problem_folder(&reply, parent,
                             phrase_of("%s-%.80s-%s", solver->name, label, problem->type->name)) ||
        !write_problem(problem, reply.folder.text, &reply.cause))
        return reply;
    reply.kind = run_solver(solver, problem, &reply,
                            solver->time_limit > 0 ? solver->time_limit : usual_time_limit);
    if (reply.kind == SOLVED && !read_reply(problem, reply.folder.text, &reply.cause))
        reply.kind = BROKEN;
    for (size_t step = 1; reply.kind == SOLVED && step <= problem->steps; step++)
        complete_centres(problem->mesh, problem->type,
                         at_step(problem, problem->displacements, step));
    return reply;
}

static int remove_entry(const char *name, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    remove(name);
    return 0;
}

void remove_problem(outside_reply *reply) {
    if (*reply->folder.text && !reply->is_kept)
        nftw(reply->folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    reply->folder.text[0] = '\0';
}
