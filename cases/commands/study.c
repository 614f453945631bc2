#include "cases/commands/command.h"
#include "cases/commands/plugins.h"
#include "cases/commands/study_solvers.h"
#include "cases/harness/jobs.h"
#include "cases/input/mesh/mesh_file.h"
#include "cases/output/audit.h"
#include "cases/output/journal.h"
#include "cases/output/run_figures.h"
#include "cases/output/study_results.h"
#include "cases/plugin/watchdog.h"
#include "reports/owner.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LEVELS = 20, USUAL_LEVELS = 3, MOST_REPEATS = 100 };

typedef struct {
    const invocation *call;
    sweep plan;
    plugin_request plugins;
    solver_list solvers;
    store shelf;
    path usual; /* its folder, without --out */
    shard part;
    int parallel, repeats;
    bool is_strict, prefers_finer;
    json_t *quantities; /* the names of those to draw */
    json_t *pending;    /* an entry for each run of this part that is still to be made */
    json_t *result;
    char *text; /* the scene as it was first read */
    stream journal;
    bool has_begun, is_recording;
} study;

static bool read_quantities(const char *list, json_t *quantities) {
    if (!split_choices(list, quantities))
        return complain("--quantity takes names such as tip.y,tip.y.frequency, not '%s'", list);
    return json_array_size(quantities) <= MOST_PANELS ||
           complain("--quantity takes at most %d names", MOST_PANELS);
}

static bool read_options(const invocation *call, study *s) {
    static const struct option options[] = {{"levels", required_argument, NULL, 'l'},
                                            {"vary", required_argument, NULL, 'v'},
                                            {"set", required_argument, NULL, 's'},
                                            {"shard", required_argument, NULL, 'd'},
                                            {"strict", no_argument, NULL, 't'},
                                            {"quantity", required_argument, NULL, 'q'},
                                            {"repeat", required_argument, NULL, 'r'},
                                            {"solver", required_argument, NULL, 'x'},
                                            {"against-finer", no_argument, NULL, 'f'},
                                            PLUGIN_OPTIONS,
                                            SHARED_OPTIONS};
    bool good = true;
    for (int option; good && (option = next_option(call, "j:", options)) != NO_MORE_OPTIONS;) {
        if (option == 's')
            s->plan.set[s->plan.set_count++] = optarg;
        else if (option == 't')
            s->is_strict = true;
        else if (option == 'f')
            s->prefers_finer = true;
        else
            good = option == 'l'   ? read_count("--levels", optarg, 1, MOST_LEVELS, &s->plan.levels)
                   : option == 'r' ? read_count("--repeat", optarg, 1, MOST_REPEATS, &s->repeats)
                   : option == 'x' ? solvers_add(&s->solvers, optarg)
                   : option == 'q' ? read_quantities(optarg, s->quantities)
                   : option == 'v' ? sweep_vary(&s->plan, optarg)
                   : option >= PLUGIN_OPTION ? read_plugin_option(option, &s->plugins)
                   : option == 'd'           ? read_shard(optarg, &s->part)
                   : option == 'j'           ? read_count("-j", optarg, 1, MOST_JOBS, &s->parallel)
                                             : read_shared_option(option, &s->shelf);
    }
    if (!good)
        return false;
    if (call->argc - optind != 1)
        return complain("study takes one scene: a file, or a name from `flexy list`");
    s->plan.scene_name = call->argv[optind];
    if (s->plan.levels == 0)
        s->plan.levels = json_array_size(s->plan.keys) ? 1 : USUAL_LEVELS;
    return sweep_combine(&s->plan);
}

static bool has_fit_size(const study *s) {
    const size_t runs = sweep_size(&s->plan);
    if (runs > MOST_RUNS)
        return complain("a study has at most %d runs, not %zu", MOST_RUNS, runs);
    return (size_t)s->part.index <= runs || complain("shard %d/%d is empty: the study has %zu runs",
                                                     s->part.index, s->part.count, runs);
}

static void begin_result(study *s, const scene *first) {
    s->result = result_new(first->name, first->title,
                           TEXT("The first run: %.480s", scene_setup(first).text));
    s->text = strdup(first->text);
    result_describe(s->result, first->description);
    json_t *results = results_new(s->plan.keys, json_array_size(s->plan.variants), s->plan.levels);
    for (size_t k = 0; k < json_array_size(s->plan.keys); k++)
        results_set_role(results, k,
                         k == 0 && s->plan.names_solvers
                             ? SETS_METHOD
                             : role_of_setting(first, text_in(s->plan.keys, k)));
    results_choose(results, s->quantities, s->prefers_finer);
    json_object_set_new(s->result, "survey", results);
    /* Parts of one study have the same plan. */
    json_t *set = json_array();
    for (size_t i = 0; i < s->plan.set_count; i++)
        json_array_append_new(set, text_new(s->plan.set[i]));
    json_object_set_new(s->result, "plan",
                        json_pack("[OOoioObiO?]", s->plan.keys, s->plan.choices, set,
                                  s->plan.levels, text_new(first->text), s->quantities,
                                  s->prefers_finer, s->repeats,
                                  json_object_get(s->call->run, "meshes")));
}

/* Notes the scene in run.json, with the checksum of every mesh that a run names. Every shard does
 * so for all runs, since parts of one study have the same plan. */
static bool note_inputs(const study *s, const scene *first) {
    note_scene(s->call, first);
    json_t *seen = json_object();
    bool good = true;
    for (size_t run = 0; good && run < sweep_size(&s->plan); run += (size_t)s->plan.levels) {
        const char *mesh = sweep_mesh_setting(&s->plan, run);
        if (!mesh || json_object_get(seen, mesh))
            continue;
        json_object_set_new(seen, mesh, json_true());
        scene *one = sweep_scene(&s->plan, run);
        good = one != NULL;
        if (good)
            note_scene(s->call, one);
        scene_free(one);
    }
    json_decref(seen);
    return good;
}

/* Reads the run's scene, and builds each variant's coarsest model. */
static bool prepare_run(study *s, size_t run, bool *has_plugin) {
    const outside_solver *solver = solver_of_run(&s->solvers, &s->plan, run);
    scene *one = solvers_scene(&s->solvers, &s->plan, run);
    const bool is_good =
        one && (run % (size_t)s->plan.levels != 0 || scene_check_apart(one) != FLEXY_INVALID);
    json_t *entry = is_good ? results_entry(json_object_get(s->result, "survey"), run,
                                            sweep_settings(&s->plan, run), one)
                            : NULL;
    if (entry && solver) {
        results_mark_outside(entry, solver->time_order);
    } else if (entry && scene_has_plugin(one, NULL)) {
        results_mark_own(entry);
        *has_plugin = true;
    }
    scene_free(one);
    if (entry && shard_holds(s->part, run))
        json_array_append(s->pending, entry);
    json_decref(entry);
    return entry != NULL;
}

/* Finds what is wrong with any run before any work. */
static bool prepare(study *s) {
    scene *first = sweep_scene(&s->plan, 0);
    bool good = first && sweep_add_plugins(&s->plan, first) &&
                solvers_join(&s->solvers, &s->plan, first, s->plugins.time_limit) &&
                has_fit_size(s) && note_inputs(s, first);
    bool has_plugin = false;
    if (good)
        begin_result(s, first);
    scene_free(first);
    for (size_t run = 0; good && run < sweep_size(&s->plan); run++)
        good = (run > 0 && !shard_holds(s->part, run)) || prepare_run(s, run, &has_plugin);
    if (good && plugin_count() > 0 && !has_plugin && s->part.count == 0)
        complain("warning: no run uses a plug-in's method; name it, as in %s: %s",
                 plugin_scene_key(plugin_at(0)->kind), plugin_at(0)->name);
    return good;
}

static const char *run_name(void *context, size_t job) {
    static phrase name;
    name = phrase_of("run %.0f",
                     number_at(json_array_get(((study *)context)->pending, job), "index") + 1);
    return name.text;
}

static bool is_unchanged(const study *s, const scene *one) {
    const json_t *meshes = json_object_get(s->call->run, "meshes");
    return s->text && strcmp(one->text, s->text) == 0 &&
           (!one->mesh || strcmp(one->mesh->checksum,
                                 text_at(json_object_get(meshes, one->mesh->name), "sha256")) == 0);
}

static json_t *make_run(void *context, size_t job) {
    const study *s = context;
    json_t *entry = json_incref(json_array_get(s->pending, job));
    const size_t run = (size_t)number_at(entry, "index");
    scene *one = solvers_scene(&s->solvers, &s->plan, run);
    if (one && is_unchanged(s, one))
        solvers_measure(solver_of_run(&s->solvers, &s->plan, run), s->shelf.folder,
                        json_object_get(s->result, "survey"), entry, one, s->repeats);
    else
        results_fail(entry, "the scene's file or its mesh has changed since the study began");
    if (s->parallel > 1 && json_array_size(s->pending) > 1)
        json_object_set_new(entry, "is_concurrent", json_true());
    const char *note = watchdog_take_note();
    if (note && json_object_get(entry, "cause"))
        results_fail(entry, TEXT("%s; then %s", note, text_at(entry, "cause")));
    scene_free(one);
    return entry;
}

/* Stores the result as it stands, undrawn, and opens the journal that continues it. What the folder
 * held stays until then, when there is a run to put in its place. */
static bool begin_journal(study *s) {
    json_t *begun = json_deep_copy(s->result);
    result_finding(begun, "The study is still going on, or was killed: `flexy report` shows the "
                          "runs that have ended.");
    const bool stored = store_alone(s->call, &s->shelf, begun);
    json_decref(begun);
    return stored && journal_open(&s->journal, s->shelf.folder, s->result);
}

static void run_done(void *context, size_t job, json_t *entry, const char *cause) {
    study *s = context;
    if (!entry) {
        entry = json_incref(json_array_get(s->pending, job));
        results_fail(entry, cause);
    }
    if (json_object_get(entry, "cause"))
        complain("%s failed: %s", run_name(context, job), text_at(entry, "cause"));
    results_add(json_object_get(s->result, "survey"), entry);
    s->is_recording =
        s->has_begun ? s->is_recording && journal_add(&s->journal, entry) : begin_journal(s);
    s->has_begun = true;
    json_decref(entry);
}

/* Takes over the runs that succeeded, if the folder holds this same study unfinished. */
static void resume(study *s) {
    json_t *stored = stored_result(s->shelf.folder), *done = json_object(), *entry;
    journal_read(s->shelf.folder, stored);
    const json_t *runs = json_object_get(json_object_get(stored, "survey"), "runs");
    const bool is_same = is_same_study(stored, s->result) && !flag_at(stored, "mixed");
    if (runs && !is_same)
        complain("%s holds part of a study with another scene, settings, plug-in or build, which "
                 "this one replaces",
                 s->shelf.folder);
    size_t r;
    json_array_foreach(is_same ? runs : NULL, r, entry) {
        if (json_object_get(entry, "cause"))
            continue;
        results_add(json_object_get(s->result, "survey"), entry);
        json_object_set_new(done, TEXT("%.0f", number_at(entry, "index")), json_true());
    }
    const size_t all = json_array_size(s->pending);
    for (size_t job = all; job-- > 0;)
        if (json_object_get(done,
                            TEXT("%.0f", number_at(json_array_get(s->pending, job), "index"))))
            json_array_remove(s->pending, job);
    if (json_array_size(s->pending) < all)
        complain("going on from %zu of %zu runs, which are stored in %s",
                 all - json_array_size(s->pending), all, s->shelf.folder);
    json_decref(done);
    json_decref(stored);
}

static exit_status carry_out(const invocation *call, study *s) {
    s->usual = shard_folder(TEXT("study/%s", text_at(s->result, "name")), s->part);
    s->shelf.folder = s->shelf.folder ? s->shelf.folder : s->usual.text;
    json_t *names = results_file_names(json_object_get(s->result, "survey"));
    add_file_names(names, JOURNAL_NAME, ONE_FILE);
    const exit_status claimed = status_of_folder(store_claim(&s->shelf, call->run, names));
    if (claimed != ALL_WELL)
        return claimed;
    if (s->part.count > 0)
        json_object_set_new(call->run, "shard",
                            json_pack("{si si}", "index", s->part.index, "count", s->part.count));
    json_object_set(s->result, "run", call->run);
    resume(s);
    catch_interrupts();
    jobs_run(
        &(job_list){json_array_size(s->pending), s->parallel, s, run_name, make_run, run_done});
    stream_close(&s->journal);
    if (was_interrupted())
        complain("interrupted; the runs that were finished are kept, and the same command goes on "
                 "from them");
    if (was_interrupted() && !s->has_begun)
        return UNFINISHED;
    const size_t failed = results_present(s->result);
    const bool is_trusted = !(s->is_strict && audit_has_warnings(s->result));
    const bool stored = present_alone(call, &s->shelf, s->result);
    if (stored)
        unlink(path_in(s->shelf.folder, JOURNAL_NAME, "").text);
    return stored && failed == 0 && is_trusted && !was_interrupted() ? ALL_WELL : UNFINISHED;
}

static exit_status run_study(const invocation *call) {
    study s = {.call = call,
               .plan = {.set = calloc((size_t)call->argc, sizeof(char *)),
                        .keys = json_array(),
                        .choices = json_array(),
                        .variants = json_array()},
               .quantities = json_array(),
               .shelf = {.draws = true},
               .parallel = processor_count(),
               .repeats = 1,
               .pending = json_array()};
    jobs_expect();
    exit_status status =
        s.plan.set && read_options(call, &s) ? plugins_open(call, &s.plugins) : BAD_INPUT;
    if (status == ALL_WELL)
        status = prepare(&s) ? carry_out(call, &s) : BAD_INPUT;
    json_decref(s.result);
    json_decref(s.pending);
    json_decref(s.plan.keys);
    json_decref(s.plan.choices);
    json_decref(s.plan.variants);
    json_decref(s.quantities);
    free(s.plan.set);
    free(s.text);
    return status;
}

const command study_command = {
    .name = "study",
    .synopsis = "SCENE [--levels N] [--vary KEY=A,B,...]... [--set KEY=VALUE]... [OPTIONS]",
    .summary = "Refine a scene's grid, or sweep its parameters or methods, and compare the runs",
    .options =
        "  --levels N        N grids, each with twice the cells (default: 3, or 1 with --vary)\n"
        "  --vary KEY=A,B    a run for each value; several keys give every combination\n"
        "  --quantity A,B    what to draw: columns such as tip.y, or a history's tip.y.max, .min,\n"
        "                    .mean, .amplitude or .frequency; tip.y@T, or tip.y.mean@FROM..T\n"
        "  --solver COMMAND  run an outside program beside Flexy; may be repeated. For it,\n"
        "                    --time-limit is for one run (default: 600)\n"
        "  --repeat N        solve each run N times, and keep the least time\n"
        "  --against-finer   take errors against a finer solution, and not `exact` or "
        "`expect`\n" SET_HELP PLUGIN_HELP STRICT_HELP JOBS_HELP NO_FIGURES_HELP
        "  --out DIR         where to write (default: flexy-out/study/SCENE)\n",
    .run = run_study,
};
