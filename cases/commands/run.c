#include "cases/commands/command.h"
#include "cases/commands/plugins.h"
#include "cases/harness/jobs.h"
#include "cases/input/stages.h"
#include "cases/output/analyses.h"
#include "cases/output/audit.h"
#include "cases/output/recorder.h"
#include "cases/output/run_figures.h"
#include "cases/plugin/watchdog.h"
#include "flexy/internal.h"
#include "reports/owner.h"
#include "reports/progress.h"
#include "reports/table.h"

#include <stdlib.h>

typedef struct {
    const invocation *call;
    const scene *chosen;
    plugin_request plugins;
    store shelf;
    path usual; /* its folder, without --out */
    bool writes_frames, is_strict;
    const char **settings;
    size_t setting_count;
    recorder files;
    json_t *result;
    json_t *history; /* of the stage in hand; NULL before its first row */
    bool has_begun;  /* to write */
    bool written;    /* all that was to be */
} request;

static bool read_options(const invocation *call, request *asked) {
    static const struct option options[] = {{"set", required_argument, NULL, 's'},
                                            {"no-frames", no_argument, NULL, 'f'},
                                            {"strict", no_argument, NULL, 't'},
                                            PLUGIN_OPTIONS,
                                            SHARED_OPTIONS};
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        if (option == 's')
            asked->settings[asked->setting_count++] = optarg;
        else if (option == 'f')
            asked->writes_frames = false;
        else if (option == 't')
            asked->is_strict = true;
        else if (option >= PLUGIN_OPTION ? !read_plugin_option(option, &asked->plugins)
                                         : !read_shared_option(option, &asked->shelf))
            return false;
    }
    return call->argc - optind == 1 ||
           complain("run takes one scene: a file, or a name from `flexy list`");
}

static json_t *result_of(const request *asked) {
    const scene *of = asked->chosen;
    json_t *result = result_new(of->name, of->title, scene_setup(of).text);
    result_describe(result, of->description);
    result_file(result, "probes.csv", "the probes at every reported time");
    if (asked->writes_frames)
        result_file(result, "frames.pvd", "the frames, for ParaView");
    return result;
}

/* The last run's files go only when this one has something to put in their place. A result is
 * stored at once, which names the new files in case the run is killed. */
static bool begin_writing(request *asked, const simulation *run) {
    if (asked->has_begun)
        return true;
    asked->has_begun = true;
    store_clear(&asked->shelf);
    json_t *result = result_of(asked);
    remove_own_files(asked->shelf.folder, all_file_names(result), NULL);
    vtk_clear(asked->shelf.folder);
    json_object_set_new(result, "unfinished", json_true());
    result_finding(result, "The run is still going on, or was killed.");
    const bool stored = store_alone(asked->call, &asked->shelf, result);
    json_decref(result);
    return stored && recorder_open(&asked->files, asked->shelf.folder, run, asked->writes_frames);
}

static json_t *history_of(request *asked, const scene *stage) {
    if (!asked->history)
        asked->history =
            history_new(stage, stage->type == DYNAMIC ? WITH_FRAMES : ROWS_ONLY, (pen){NULL, BLUE});
    return asked->history;
}

static bool watch(simulation *run, void *context) {
    request *asked = context;
    history_record(history_of(asked, run->scene), run);
    asked->written = begin_writing(asked, run) && recorder_add(&asked->files, run);
    return asked->written;
}

static void tabulate_probes(json_t *result, const simulation *run) {
    const scene *of = run->scene;
    const double time = run->time;
    json_t *last =
        table_new(result, TEXT("%slast", stage_prefix(of).text),
                  TEXT("The probes at t = %.6g.", time), "quantity:Quantity|value:Value");
    for (size_t c = 0; run->row > 0 && c < of->column_count; c++)
        table_row(last, "%s %.8g", of->columns[c].name, run->values[c]);
}

static void note_multigrid(json_t *result, const simulation *run) {
    const flexy_multigrid_work work = flexy_multigrid_work_done(run->state);
    if (work.stalls > 0)
        result_finding(result,
                       "Multigrid stalled after %.0f cycles, and the direct solver took over.",
                       (double)work.cycles);
    else if (work.cycles > 0)
        result_finding(result, "Multigrid solved the equations, in %.0f cycles.",
                       (double)work.cycles);
}

static void present_stage(simulation *run, void *context) {
    request *asked = context;
    json_t *result = asked->result;
    const scene *of = run->scene;
    const analysis_runner *runner = runner_of(of);
    const result_mark mark = result_mark_of(result);
    if (of->type == MODES && flexy_time(run->state) > 0)
        result_finding(result, "The modes are those about the equilibrium under %s.",
                       of->stage ? "what acts in this stage" : "the scene's loads");
    if (runner->tabulate)
        runner->tabulate(result, stage_table_name(of, runner->table).text, run);
    tabulate_probes(result, run);
    note_multigrid(result, run);
    name_stage_since(result, mark, of);
    audit_note_run(result, "", run);
    draw_run(result, "", run, history_of(asked, of));
    json_decref(asked->history);
    asked->history = NULL;
}

static exit_status conclude(const invocation *call, request *asked, simulation *run,
                            flexy_status status) {
    json_t *result = asked->result;
    if (status != FLEXY_OK && asked->written) {
        simulation_complain(run, status);
        const char *note = watchdog_take_note();
        if (note)
            complain("%s", note);
        result_finding(result, "The run was not finished: %s.", run->error.message);
    }
    present_stage(run, asked);
    json_t *caveats = scene_caveats(asked->chosen);
    note_caveats(result, caveats);
    json_decref(caveats);
    const bool stored = present_alone(call, &asked->shelf, result);
    const bool is_trusted = !(asked->is_strict && audit_has_warnings(result));
    return status == FLEXY_INVALID                                        ? BAD_INPUT
           : status == FLEXY_OK && stored && asked->written && is_trusted ? ALL_WELL
                                                                          : UNFINISHED;
}

static void plan_stage_files(json_t *names, const scene *stage) {
    const phrase prefix = stage_prefix(stage);
    add_file_names(names, TEXT("%slast", prefix.text), TABLE_FILES);
    if (runner_of(stage)->table)
        add_file_names(names, stage_table_name(stage, runner_of(stage)->table).text, TABLE_FILES);
    if (stage->type == PATH)
        add_file_names(names, TEXT("%spath", prefix.text), FIGURE_FILES);
    if (scene_has_modes(stage)) {
        add_file_names(names, TEXT("%sshapes", prefix.text), FIGURE_FILES);
    } else {
        add_file_names(names, TEXT("%sshape", prefix.text), FIGURE_FILES);
        add_file_names(names, TEXT("%sprobes-plot", prefix.text), FIGURE_FILES);
    }
    if (stage->type == DYNAMIC) {
        add_file_names(names, TEXT("%sfilm", prefix.text), FIGURE_FILES);
        add_file_names(names, TEXT("%smotion", prefix.text), ANIMATION_FILES);
    }
}

/* All that the run may come to write. */
static json_t *planned_files(const request *asked) {
    json_t *result = result_of(asked), *names = all_file_names(result);
    json_decref(result);
    add_file_names(names, "warnings", TABLE_FILES);
    add_file_names(names, "balances", TABLE_FILES);
    for (size_t k = 0; k < scene_stage_count(asked->chosen); k++)
        plan_stage_files(names, scene_stage(asked->chosen, k));
    if (asked->writes_frames)
        json_object_update_new(names, vtk_frame_names(asked->shelf.folder));
    return names;
}

static exit_status carry_out(const invocation *call, request *asked, simulation *run) {
    asked->usual = path_in("flexy-out/run", run->scene->name, "");
    asked->shelf.folder = asked->shelf.folder ? asked->shelf.folder : asked->usual.text;
    note_scene(call, run->scene);
    const exit_status claimed =
        status_of_folder(store_claim(&asked->shelf, call->run, planned_files(asked)));
    if (claimed != ALL_WELL)
        return claimed;
    catch_interrupts();
    asked->result = result_of(asked);
    run->after_stage = present_stage;
    run->label = run->scene->root->at.source;
    run->shows_progress = true;
    const flexy_status status = simulation_run(run, watch, asked);
    progress_clear();
    if (status == FLEXY_INVALID && !asked->has_begun) {
        simulation_complain(run, status);
        return BAD_INPUT;
    }
    asked->written &= begin_writing(asked, run);
    asked->written &= recorder_close(&asked->files);
    return conclude(call, asked, run, status);
}

static exit_status solve(request *asked) {
    simulation run;
    const flexy_status status = simulation_start(&run, asked->chosen);
    if (status != FLEXY_OK)
        simulation_complain(&run, status);
    const exit_status outcome =
        status == FLEXY_OK ? carry_out(asked->call, asked, &run) : status_for(status);
    simulation_free(&run);
    recorder_close(&asked->files);
    json_decref(asked->history);
    json_decref(asked->result);
    return outcome;
}

static json_t *solve_in_job(void *asked) {
    return json_pack("[i]", (int)solve(asked));
}

/* So that a plug-in's crash or hang can be told. The rows and frames written by then are kept. */
static exit_status solve_apart(request *asked) {
    phrase cause;
    catch_interrupts();
    json_t *answer = job_apart(solve_in_job, asked, true, &cause);
    if (!answer) {
        complain("%s: %s", asked->chosen->root->at.source, cause.text);
        return UNFINISHED;
    }
    const exit_status outcome = (exit_status)json_integer_value(json_array_get(answer, 0));
    json_decref(answer);
    return outcome;
}

static exit_status open_and_solve(request *asked) {
    scene *chosen = scene_open(
        asked->call->argv[optind],
        &(scene_changes){asked->settings, .set_count = asked->setting_count, .is_unjudged = true});
    if (!chosen)
        return BAD_INPUT;
    asked->chosen = chosen;
    if (plugin_count() > 0 && !scene_has_plugin(chosen, NULL))
        complain("warning: the scene names no plug-in's method; --set %s=%s would",
                 plugin_scene_key(plugin_at(0)->kind), plugin_at(0)->name);
    const exit_status outcome = plugin_count() > 0 ? solve_apart(asked) : solve(asked);
    scene_free(chosen);
    return outcome;
}

static exit_status run_scene(const invocation *call) {
    request asked = {.call = call,
                     .shelf = {.draws = true},
                     .writes_frames = true,
                     .settings = calloc((size_t)call->argc, sizeof(char *)),
                     .written = true};
    exit_status outcome = asked.settings && read_options(call, &asked)
                              ? plugins_open(call, &asked.plugins)
                              : BAD_INPUT;
    if (outcome == ALL_WELL)
        outcome = open_and_solve(&asked);
    free(asked.settings);
    return outcome;
}

const command run_command = {
    .name = "run",
    .synopsis = "SCENE [--set KEY=VALUE]... [--plugin FILE] [OPTIONS]",
    .summary = "Solve one scene, and write its probes, figures and VTK frames",
    .options = SET_HELP PLUGIN_HELP STRICT_HELP NO_FIGURES_HELP
    "  --no-frames       write no VTK frames\n"
    "  --out DIR         where to write (default: flexy-out/run/SCENE)\n",
    .run = run_scene,
};
