#include "cases/commands/verify_solvers.h"

#include "cases/commands/command.h"
#include "cases/harness/jobs.h"
#include "cases/harness/outside/subjects.h"
#include "cases/harness/outside/verdicts.h"
#include "reports/owner.h"
#include "reports/summary.h"

#include <string.h>

typedef struct {
    const invocation *call;
    const char *commands[MOST_SOLVERS];
    outside_solver solvers[MOST_SOLVERS];
    int solver_count, refine, parallel;
    double time_limit;
    bool quick;
    store shelf;
    subject_list chosen;
    json_t *answers; /* one for each run, which says at first only what the run is */
} verification;

bool names_solver(const invocation *call) {
    for (int i = 1; i < call->argc && strcmp(call->argv[i], "--") != 0; i++)
        if (strcmp(call->argv[i], "--solver") == 0 || strncmp(call->argv[i], "--solver=", 9) == 0)
            return true;
    return false;
}

static bool read_option(verification *run, int option) {
    switch (option) {
    case 's':
        if (run->solver_count == MOST_SOLVERS)
            return complain("there are more solvers than the limit of %d", MOST_SOLVERS);
        run->commands[run->solver_count++] = optarg;
        return true;
    case 'l':
        return read_number("--time-limit", optarg, 1e-3, 1e9, &run->time_limit);
    case 'r':
        return read_count("--refine", optarg, 0, MOST_OUTSIDE_REFINEMENTS, &run->refine);
    case 'j':
        return read_count("-j", optarg, 1, MOST_JOBS, &run->parallel);
    case 'x':
        return complain("--solver does not go with --plugin, --parameter or --shard");
    case 't': /* nothing here warns */
        return true;
    default:
        run->quick |= option == 'q';
        return read_shared_option(option == 'q' ? 'n' : option, &run->shelf);
    }
}

static bool read_request(verification *run) {
    static const struct option options[] = {{"solver", required_argument, NULL, 's'},
                                            {"time-limit", required_argument, NULL, 'l'},
                                            {"refine", required_argument, NULL, 'r'},
                                            {"quick", no_argument, NULL, 'q'},
                                            {"strict", no_argument, NULL, 't'},
                                            {"plugin", required_argument, NULL, 'x'},
                                            {"parameter", required_argument, NULL, 'x'},
                                            {"shard", required_argument, NULL, 'x'},
                                            SHARED_OPTIONS};
    for (int option; (option = next_option(run->call, "j:", options)) != NO_MORE_OPTIONS;)
        if (!read_option(run, option))
            return false;
    if (run->solver_count == 0)
        return complain("--solver needs a command");
    return choose_subjects(&run->chosen, run->call->argc - optind, run->call->argv + optind) &&
           outside_open_all(run->solvers, run->solver_count, run->commands, run->time_limit);
}

/* A built-in problem is posed on each of the solver's cells, or if quick on the first. */
static void plan_runs(verification *run) {
    for (size_t k = 0; k < run->chosen.count; k++) {
        const subject *own = &run->chosen.each[k];
        if (own->read)
            note_scene(run->call, own->read);
        for (int s = 0; s < run->solver_count; s++) {
            const cell_type *const *cells = run->solvers[s].cells;
            for (int c = 0; cells[c] && (c == 0 || (own->test && !run->quick)); c++)
                json_array_append_new(
                    run->answers, json_pack("{si sI si si ss s[] s[]}", "solver", s, "subject",
                                            (json_int_t)k, "type", c, "dim", cells[c]->dim, "cell",
                                            own->test ? cells[c]->name : "", "checks", "points"));
        }
    }
}

static const char *run_name(void *context, size_t job) {
    const verification *run = context;
    return run->chosen.each[(size_t)number_at(json_array_get(run->answers, job), "subject")].name;
}

static json_t *make_run(void *context, size_t job) {
    const verification *run = context;
    json_t *answer = json_incref(json_array_get(run->answers, job));
    const outside_solver *solver = &run->solvers[(int)number_at(answer, "solver")];
    outside_run t = {solver, solver->cells[(int)number_at(answer, "type")],
                     .parent = run->shelf.folder, .refine = run->refine, .answer = answer};
    return run_subject(&run->chosen.each[(size_t)number_at(answer, "subject")], &t);
}

static void run_done(void *context, size_t job, json_t *answer, const char *cause) {
    const verification *run = context;
    if (!answer) {
        answer = json_incref(json_array_get(run->answers, job));
        json_object_set_new(answer, "error", text_new(TEXT("Flexy's own job failed: %s", cause)));
    }
    json_object_set_new(answer, "ended", json_true());
    json_array_set_new(run->answers, job, answer);
}

static json_t *result_of(const verification *run) {
    json_t *result = result_new(
        "solvers", "Is each solver right?",
        "Each is given meshes of the cells that it names, with supports and nodal forces, and "
        "answers with displacements. What it does not say that it can do is untested.");
    for (int s = run->solver_count; s-- > 0;)
        result_describe(result, TEXT("%s is `%s`.", run->solvers[s].name, run->commands[s]));
    size_t a;
    json_t *answer, *properties = list_properties(&run->chosen);
    json_array_foreach(run->answers, a, answer) {
        if (!flag_at(answer, "ended"))
            json_object_set_new(answer, "untested", json_string("the run was interrupted"));
    }
    present_verdicts(result, run->solvers, run->solver_count, properties, run->answers);
    json_decref(properties);
    return result;
}

static exit_status conclude(verification *run) {
    json_t *result = result_of(run);
    exit_status status = store_alone(run->call, &run->shelf, result) && !was_interrupted()
                             ? status_of(result_tally(result))
                             : UNFINISHED;
    summary_print_result(stdout, result);
    fflush(stdout);
    for (int s = 0; s < run->solver_count && !was_interrupted(); s++) {
        if (was_judged(run->answers, s))
            continue;
        complain("no check applies to %s: all that was chosen is untested", run->solvers[s].name);
        status = worse(status, BAD_INPUT);
    }
    if (was_interrupted())
        complain("interrupted; what was not finished is shown as untested");
    const tally total = result_tally(result);
    if (total.count[ERROR] > 0)
        complain("%d check%s could not be finished: see ERROR above", total.count[ERROR],
                 total.count[ERROR] == 1 ? "" : "s");
    summary_print_tally(stdout, total);
    puts(run->shelf.folder);
    json_decref(result);
    return status;
}

static exit_status claim_folder(const verification *run) {
    json_t *names = summary_file_names(true, false);
    add_file_names(names, "case.json", ONE_FILE);
    add_file_names(names, "properties", TABLE_FILES);
    add_file_names(names, "error-time", FIGURE_FILES);
    return status_of_folder(store_claim(&run->shelf, run->call->run, names));
}

exit_status verify_solvers(const invocation *call) {
    verification run = {call, .parallel = processor_count(), .shelf = {"flexy-out/solvers", true},
                        .answers = json_array()};
    jobs_expect();
    exit_status status = read_request(&run) ? ALL_WELL : BAD_INPUT;
    if (status == ALL_WELL) {
        plan_runs(&run);
        status = claim_folder(&run);
    }
    if (status == ALL_WELL) {
        catch_interrupts();
        jobs_run(&(job_list){json_array_size(run.answers), run.parallel, &run, run_name, make_run,
                             run_done});
        status = conclude(&run);
    }
    subjects_free(&run.chosen);
    json_decref(run.answers);
    return status;
}
