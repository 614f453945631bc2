#include "cases/runner/command.h"
#include "cases/runner/guard.h"
#include "cases/runner/jobs.h"
#include "cases/runner/plugins.h"
#include "cases/runner/sweep.h"
#include "cases/show/audit.h"
#include "cases/show/outcome.h"
#include "cases/show/survey.h"

#include <stdlib.h>

enum { MOST_LEVELS = 20, USUAL_LEVELS = 3 };

typedef struct {
    sweep plan;
    plugin_request plugins;
    store shelf;
    path usual; /* its folder, without --out */
    shard part;
    int parallel;
    bool is_strict;
    json_t *pending; /* an entry for each run of this part */
    json_t *result;
} study;

static bool read_options(const invocation *call, study *s) {
    static const struct option options[] = {{"levels", required_argument, NULL, 'l'},
                                            {"vary", required_argument, NULL, 'v'},
                                            {"set", required_argument, NULL, 's'},
                                            {"shard", required_argument, NULL, 'd'},
                                            {"strict", no_argument, NULL, 't'},
                                            PLUGIN_OPTIONS,
                                            SHARED_OPTIONS};
    bool good = true;
    for (int option; good && (option = next_option(call, "j:", options)) != NO_MORE_OPTIONS;) {
        if (option == 's')
            s->plan.set[s->plan.set_count++] = optarg;
        else if (option == 't')
            s->is_strict = true;
        else
            good = option == 'l'   ? read_count("--levels", optarg, 1, MOST_LEVELS, &s->plan.levels)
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
    const size_t runs = s->plan.variants * (size_t)s->plan.levels;
    if (runs > MOST_RUNS)
        return complain("a study has at most %d runs, not %zu", MOST_RUNS, runs);
    return (size_t)s->part.index <= runs || complain("shard %d/%d is empty: the study has %zu runs",
                                                     s->part.index, s->part.count, runs);
}

static void begin_result(const invocation *call, study *s, const scene *first) {
    s->result = result_new(first->name, first->title,
                           TEXT("The first run: %.480s", scene_setup(first).text));
    note_scene(call, first);
    result_describe(s->result, first->description);
    json_object_set_new(s->result, "survey",
                        survey_new(s->plan.keys, s->plan.variants, s->plan.levels));
    /* Parts of one study have the same plan. */
    json_t *set = json_array();
    for (size_t i = 0; i < s->plan.set_count; i++)
        json_array_append_new(set, text_new(s->plan.set[i]));
    json_object_set_new(s->result, "plan",
                        json_pack("[OOoio]", s->plan.keys, s->plan.choices, set, s->plan.levels,
                                  text_new(first->text)));
}

/* Reads every run's scene, and builds each variant's coarsest model, before any work. */
static exit_status prepare(const invocation *call, study *s) {
    for (size_t run = 0; run < s->plan.variants * (size_t)s->plan.levels; run++) {
        if (run > 0 && !shard_holds(s->part, run))
            continue;
        scene *one = sweep_scene(&s->plan, run);
        const bool is_bad =
            !one || (run % (size_t)s->plan.levels == 0 && scene_check_apart(one) == FLEXY_INVALID);
        if (!is_bad && run == 0)
            begin_result(call, s, one);
        if (!is_bad && shard_holds(s->part, run)) {
            json_t *settings = sweep_settings(&s->plan, run);
            json_array_append_new(s->pending, survey_entry(run, settings, one));
            json_decref(settings);
        }
        scene_free(one);
        if (is_bad)
            return BAD_INPUT;
    }
    return ALL_WELL;
}

static const char *run_name(void *context, size_t job) {
    static phrase name;
    name = phrase_of("run %.0f",
                     number_at(json_array_get(((study *)context)->pending, job), "index") + 1);
    return name.text;
}

static json_t *make_run(void *context, size_t job) {
    const study *s = context;
    json_t *entry = json_incref(json_array_get(s->pending, job));
    scene *one = sweep_scene(&s->plan, (size_t)number_at(entry, "index"));
    if (one)
        survey_measure(json_object_get(s->result, "survey"), entry, one);
    else
        survey_fail(entry, "the scene can no longer be read");
    const char *note = guard_take_note();
    if (note && json_object_get(entry, "cause"))
        survey_fail(entry, TEXT("%s; then %s", note, text_at(entry, "cause")));
    scene_free(one);
    return entry;
}

static void run_done(void *context, size_t job, json_t *entry, const char *cause) {
    const study *s = context;
    if (!entry) {
        entry = json_incref(json_array_get(s->pending, job));
        survey_fail(entry, cause);
    }
    if (json_object_get(entry, "cause"))
        complain("%s failed: %s", run_name(context, job), text_at(entry, "cause"));
    survey_add(json_object_get(s->result, "survey"), entry);
    json_decref(entry);
}

static exit_status carry_out(const invocation *call, study *s) {
    s->usual = shard_folder(TEXT("study/%s", text_at(s->result, "name")), s->part);
    s->shelf.folder = s->shelf.folder ? s->shelf.folder : s->usual.text;
    if (!make_folder(s->shelf.folder))
        return UNFINISHED;
    if (s->part.count > 0)
        json_object_set_new(call->run, "shard",
                            json_pack("{si si}", "index", s->part.index, "count", s->part.count));
    catch_interrupts();
    jobs_run(
        &(job_list){json_array_size(s->pending), s->parallel, s, run_name, make_run, run_done});
    if (was_interrupted())
        complain("interrupted; the runs that were finished are kept");
    const size_t failed = survey_present(s->result);
    const bool is_trusted = !(s->is_strict && audit_has_warnings(s->result));
    return present_alone(call, &s->shelf, s->result) && failed == 0 && is_trusted &&
                   !was_interrupted()
               ? ALL_WELL
               : UNFINISHED;
}

static exit_status run_study(const invocation *call) {
    study s = {.plan = {.set = calloc((size_t)call->argc, sizeof(char *)),
                        .keys = json_array(),
                        .choices = json_array(),
                        .variants = 1},
               .shelf = {.draws = true},
               .parallel = processor_count(),
               .pending = json_array()};
    jobs_expect();
    exit_status status =
        s.plan.set && read_options(call, &s) ? plugins_open(call, &s.plugins) : BAD_INPUT;
    if (status == ALL_WELL)
        status = prepare(call, &s);
    if (status == ALL_WELL)
        status = carry_out(call, &s);
    json_decref(s.result);
    json_decref(s.pending);
    json_decref(s.plan.keys);
    json_decref(s.plan.choices);
    free(s.plan.set);
    return status;
}

const command study_command = {
    .name = "study",
    .synopsis = "SCENE [--levels N] [--vary KEY=A,B,...]... [--set KEY=VALUE]... [OPTIONS]",
    .summary = "Refine a scene's grid, or sweep its parameters or methods, and compare the runs",
    .options =
        "  --levels N        N grids, each with twice the cells (default: 3, or 1 with --vary)\n"
        "  --vary KEY=A,B    a run for each value; several keys give every combination\n" SET_HELP
            PLUGIN_HELP STRICT_HELP JOBS_HELP NO_FIGURES_HELP
        "  --out DIR         where to write (default: flexy-out/study/SCENE)\n",
    .run = run_study,
};
