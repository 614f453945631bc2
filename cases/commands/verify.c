#include "cases/catalogue/catalogue.h"
#include "cases/commands/case_list.h"
#include "cases/commands/claims.h"
#include "cases/commands/command.h"
#include "cases/commands/plugins.h"
#include "cases/commands/verify_solvers.h"
#include "cases/harness/jobs.h"
#include "cases/harness/plugin_runs.h"
#include "cases/harness/plugin_verdict.h"
#include "cases/output/audit.h"
#include "reports/summary.h"

#include <math.h>
#include <string.h>

typedef struct {
    const invocation *call;
    bool quick, is_brief, is_strict, only_plugins;
    int refine, parallel;
    shard part;
    store shelf;
    plugin_request plugins;
    case_list chosen;
    json_t *results; /* one for each case of this part; null until it has run */
    json_t *causes;  /* of the errors that have been told, as keys */
    size_t printed;
    exit_status status;
} verification;

static bool read_options(verification *run) {
    static const struct option options[] = {{"quick", no_argument, NULL, 'q'},
                                            {"brief", no_argument, NULL, 'b'},
                                            {"refine", required_argument, NULL, 'r'},
                                            {"shard", required_argument, NULL, 'd'},
                                            {"strict", no_argument, NULL, 't'},
                                            {"only-plugins", no_argument, NULL, 'p'},
                                            PLUGIN_OPTIONS,
                                            SHARED_OPTIONS};
    bool good = true;
    for (int option; good && (option = next_option(run->call, "j:", options)) != NO_MORE_OPTIONS;) {
        run->quick |= option == 'q';
        run->is_brief |= option == 'b';
        run->is_strict |= option == 't';
        run->only_plugins |= option == 'p';
        good = option == 'b' || option == 't' || option == 'p' ? true
               : option == 'r' ? read_count("--refine", optarg, 0, MOST_REFINEMENTS, &run->refine)
               : option == 'j' ? read_count("-j", optarg, 1, MOST_JOBS, &run->parallel)
               : option >= PLUGIN_OPTION ? read_plugin_option(option, &run->plugins)
               : option == 'd'           ? read_shard(optarg, &run->part)
                               : read_shared_option(option == 'q' ? 'n' : option, &run->shelf);
    }
    return good;
}

/* A plug-in that crashed as it was loaded might have been of any kind. */
static bool has_plugins(const verification *run, const verification_case *written) {
    return case_tests_plugin(written, NULL) ||
           (written->test_plugin && json_array_size(run->plugins.crashes));
}

static bool choose_all(verification *run) {
    if (run->plugins.file_count == 0)
        return case_list_add_catalogue(&run->chosen);
    bool good = true;
    for (const verification_case *const *each = catalogue_cases(); *each; each++)
        good &= (*each)->only_measures || !has_plugins(run, *each) ||
                case_list_add(&run->chosen, (*each)->name);
    return good;
}

/* A scene's expectations are checks of the plug-ins that it names. */
static bool is_expected_of(const verification *run, const plugin_method *one) {
    bool named = false;
    for (size_t i = 0; i < run->chosen.count; i++)
        named |= run->chosen.entries[i].case_scene &&
                 scene_has_plugin(run->chosen.entries[i].case_scene, one);
    return named;
}

static bool all_are_tested(const verification *run) {
    for (int g = 0; g < plugin_count(); g++) {
        const plugin_method *one = plugin_at(g);
        bool is_tested = is_expected_of(run, one);
        for (size_t i = 0; i < run->chosen.count; i++)
            is_tested |= run->chosen.entries[i].written &&
                         case_tests_plugin(run->chosen.entries[i].written, one);
        if (!is_tested)
            return complain("no check applies to the %s %s: none of the cases chosen tries one",
                            plugin_kind_name(one->kind), one->name);
    }
    return true;
}

/* Known only afterwards, and only of a whole run. */
static exit_status all_were_checked(const verification *run) {
    exit_status status = ALL_WELL;
    for (int g = 0; g < plugin_count() && run->part.count == 0 && !was_interrupted(); g++) {
        const plugin_method *one = plugin_at(g);
        if (plugin_was_checked(run->results, one) || is_expected_of(run, one))
            continue;
        complain("no check applies to the %s %s: it promises nothing%s",
                 plugin_kind_name(one->kind), one->name,
                 one->traits.promises || one->order ? " that these cases measure" : "");
        status = BAD_INPUT;
    }
    return status;
}

/* They run only beside a plug-in in a case that has been named. */
static bool leave_built_in_methods_out(verification *run) {
    const bool has_files = run->plugins.file_count > 0;
    for (size_t i = 0; i < run->chosen.count; i++) {
        case_list_entry *entry = &run->chosen.entries[i];
        entry->only_plugins =
            entry->written && (run->only_plugins || (has_files && optind == run->call->argc));
        if (entry->only_plugins && !has_plugins(run, entry->written))
            return complain("--only-plugins: %s has no plug-in to try", entry->name);
    }
    return true;
}

static bool choose_cases(verification *run) {
    if (optind == run->call->argc && !choose_all(run))
        return false;
    for (int i = optind; i < run->call->argc; i++)
        if (!case_list_add(&run->chosen, run->call->argv[i]))
            return false;
    if (!all_are_tested(run) || !leave_built_in_methods_out(run))
        return false;
    json_t *names = json_array();
    for (size_t i = 0; i < run->chosen.count; i++) {
        json_array_append_new(names, json_string(run->chosen.entries[i].name));
        if (run->chosen.entries[i].is_users)
            note_scene(run->call, run->chosen.entries[i].case_scene);
        if (shard_holds(run->part, i))
            json_array_append_new(run->results, json_null());
    }
    if (run->part.count > 0)
        json_object_set_new(run->call->run, "shard",
                            json_pack("{si si sO}", "index", run->part.index, "count",
                                      run->part.count, "cases", names));
    json_decref(names);
    return json_array_size(run->results) > 0 ||
           complain("shard %d/%d is empty: there are %zu cases", run->part.index, run->part.count,
                    run->chosen.count);
}

static const case_list_entry *entry_of(const verification *run, size_t job) {
    return &run->chosen.entries[run->part.count
                                    ? job * (size_t)run->part.count + (size_t)run->part.index - 1
                                    : job];
}

static const char *case_name(void *context, size_t job) {
    return entry_of(context, job)->name;
}

static json_t *run_case(void *context, size_t job) {
    const verification *run = context;
    return case_list_run(entry_of(run, job), run->quick, run->refine);
}

/* A plug-in has its verdict at the end. Until then, only what is not its doing is shown. */
static bool is_worth_printing(const verification *run, size_t job) {
    bool is_worth = run->plugins.file_count == 0 || !entry_of(run, job)->written;
    size_t c;
    const json_t *check;
    json_array_foreach(json_object_get(json_array_get(run->results, job), "checks"), c, check) {
        is_worth |= check_verdict(check) == FAIL &&
                    strncmp(text_at(check, "name"), "plugin.", strlen("plugin.")) != 0;
    }
    return is_worth;
}

/* In the order chosen, however they finish. */
static void print_finished(verification *run) {
    for (; json_is_object(json_array_get(run->results, run->printed)); run->printed++) {
        const json_t *result = json_array_get(run->results, run->printed);
        if (!is_worth_printing(run, run->printed))
            continue;
        const tally own = result_tally(result);
        (run->is_brief ? summary_print_failures : summary_print_result)(stdout, result);
        printf("  %s: of %d checks, %d passed\n%s", text_at(result, "name"),
               tally_total(own) - own.count[SKIPPED], own.count[PASS], run->is_brief ? "" : "\n");
    }
    fflush(stdout);
}

static void case_done(void *context, size_t job, json_t *result, const char *cause) {
    verification *run = context;
    const case_list_entry *own = entry_of(run, job);
    if (result && result_fault(result)) {
        cause = result_fault(result);
        json_decref(result);
        result = NULL;
    }
    if (!result) {
        result = case_list_blank(own);
        result_error(result, cause);
    }
    for (size_t k = 0; k < json_array_size(run->plugins.crashes); k++)
        result_check(result, TEXT("plugin.loaded.%zu", k + 1), NAN, NAN, NAN, ERROR,
                     text_in(run->plugins.crashes, k));
    json_object_set_new(result, "rank", json_integer(own->rank));
    json_object_set(result, "run", run->call->run);
    if (!own->is_users && !own->only_plugins)
        claims_judge(result);
    json_array_set_new(run->results, job, result);

    size_t c;
    const json_t *check;
    json_array_foreach(json_object_get(result, "checks"), c, check) {
        const char *reason = text_at(check, "reason");
        if (check_verdict(check) != ERROR || json_object_get(run->causes, reason))
            continue;
        complain("%s could not be finished: %s", own->name, reason);
        if (run->plugins.file_count > 0) /* one fault of theirs ends many cases */
            json_object_set_new(run->causes, reason, json_true());
    }
    if (!store_save(&run->shelf, result) || (run->is_strict && audit_has_warnings(result)))
        run->status = UNFINISHED;
    print_finished(run);
}

/* The summaries cover all that is stored; the count and the status, only what has just run. */
static void conclude(verification *run) {
    json_t *stored = json_array();
    if (!store_load(run->shelf.folder, stored))
        complain("the summaries leave that result out");
    json_t *verdicts = run->part.count == 0 ? plugins_sum_up(stored) : NULL;
    if (verdicts) {
        json_object_set(verdicts, "run", run->call->run);
        run->status = worse(run->status, store_save(&run->shelf, verdicts) ? ALL_WELL : UNFINISHED);
    }
    json_t *claims = claims_gather(stored);
    run->shelf.claims = claims;
    if (!store_summarise(&run->shelf, run->call->run, stored))
        run->status = UNFINISHED;
    if (was_interrupted()) {
        complain("interrupted; the cases that were finished are kept");
        run->status = UNFINISHED;
    }
    run->status = worse(run->status, status_of(result_tally(run->results)));
    if (run->plugins.file_count == 0 && !run->is_brief)
        summary_print_claims(stdout, run->results);
    plugins_print_verdicts(stdout, run->results);
    fflush(stdout);
    run->status = worse(run->status, all_were_checked(run));
    summary_print_tally(stdout, result_tally(run->results));
    puts(run->shelf.folder);
    json_decref(claims);
    json_decref(stored);
}

static exit_status verify(const invocation *call) {
    if (names_solver(call))
        return verify_solvers(call);
    verification run = {.call = call,
                        .parallel = processor_count(),
                        .shelf = {.draws = true},
                        .plugins = {.is_verifying = true, .crashes = json_array()},
                        .results = json_array(),
                        .causes = json_object()};
    jobs_expect();
    run.status = read_options(&run) ? plugins_open(call, &run.plugins) : BAD_INPUT;
    if (run.status == ALL_WELL && !choose_cases(&run)) /* a scene may name what crashed */
        run.status = json_array_size(run.plugins.crashes) > 0 ? UNFINISHED : BAD_INPUT;
    const path usual = shard_folder("verify", run.part);
    run.shelf.folder = run.shelf.folder ? run.shelf.folder : usual.text;
    if (run.status == ALL_WELL)
        run.status =
            status_of_folder(store_claim(&run.shelf, call->run, summary_file_names(true, true)));
    if (run.status == ALL_WELL) {
        catch_interrupts();
        jobs_run(&(job_list){json_array_size(run.results), run.parallel, &run, case_name, run_case,
                             case_done});
        conclude(&run);
    }
    case_list_free(&run.chosen);
    json_decref(run.plugins.crashes);
    json_decref(run.results);
    json_decref(run.causes);
    return run.status;
}

const command verify_command = {
    .name = "verify",
    .synopsis =
        "[CASE|SCENE...] [--quick] [--refine K] [--plugin FILE] [--solver COMMAND] [OPTIONS]",
    .summary = "Run cases, or the whole catalogue, and write tables, figures and a page",
    .options = "  --quick           make only the cheap checks, and draw no figures\n"
               "  --brief           print a line for each case and each failure, and no tables\n"
               "  --refine K        add K finer levels to every refinement study\n" PLUGIN_HELP
               "  --only-plugins    leave the built-in methods out of the cases that are "
               "named\n" SOLVER_HELP STRICT_HELP JOBS_HELP NO_FIGURES_HELP
               "  --out DIR         where to write (default: flexy-out/verify)\n",
    .run = verify,
};
