#include "cases/commands/claims.h"
#include "cases/commands/command.h"
#include "cases/commands/merge.h"
#include "cases/input/restyle.h"
#include "reports/owner.h"
#include "reports/summary.h"

#include <unistd.h>

typedef struct {
    store shelf;
    style_list styles;
    json_t *overlays; /* the options' texts */
    json_t *results;
} request;

static bool read_options(const invocation *call, request *asked) {
    static const struct option options[] = {{"style", required_argument, NULL, 's'},
                                            {"overlay", required_argument, NULL, 'v'},
                                            SHARED_OPTIONS};
    for (int option; (option = next_option(call, "", options)) != NO_MORE_OPTIONS;) {
        if (option == 'v')
            json_array_append_new(asked->overlays, json_string_nocheck(optarg));
        else if (option == 's' ? !styles_add(&asked->styles, optarg)
                               : !read_shared_option(option, &asked->shelf))
            return false;
    }
    if (optind == call->argc)
        return complain("report takes one folder of results, or several to merge");
    if (!asked->shelf.folder)
        asked->shelf.folder = call->argc - optind == 1 ? call->argv[optind] : "flexy-out/report";
    /* Before it is read, or a run that ended meanwhile would be overwritten. */
    if (access(asked->shelf.folder, W_OK) == 0 &&
        lock_folder(asked->shelf.folder) == FOLDER_REFUSED)
        return false;
    for (int i = optind; i < call->argc; i++)
        if (!merge_folder(asked->results, call->argv[i]))
            return false;
    return true;
}

/* The stored run.json, which says how the results were made, with a note of this command. */
static json_t *redrawn_run(const invocation *call, const json_t *results) {
    json_t *run = json_load_file(path_in(call->argv[optind], "run", ".json").text, 0, NULL);
    if (!json_is_object(run)) { /* an interrupted run has none yet */
        json_decref(run);
        run = json_deep_copy(json_object_get(json_array_get(results, 0), "run"));
    }
    if (!run)
        return json_incref(call->run);
    json_object_set(run, "redrawn", call->run);
    return run;
}

static exit_status claim_folder(const invocation *call, const request *asked) {
    json_t *claims = claims_gather(asked->results), *result;
    json_t *names = summary_file_names(tally_total(result_tally(asked->results)) > 0,
                                       json_array_size(claims) > 0);
    json_decref(claims);
    size_t r;
    json_array_foreach(asked->results, r, result) {
        if (flag_at(result, "flat"))
            json_object_update_new(names, all_file_names(result));
    }
    return status_of_folder(store_claim(&asked->shelf, call->run, names));
}

/* What is stored stays as it was measured; overlays and styles go into a copy, which is drawn. */
static exit_status redraw(const invocation *call, request *asked, json_t *drawn) {
    for (size_t o = 0; o < json_array_size(asked->overlays); o++)
        if (!add_overlay(drawn, text_in(asked->overlays, o)))
            return BAD_INPUT;
    if (!styles_apply(&asked->styles, drawn))
        return BAD_INPUT;
    const exit_status claimed = claim_folder(call, asked);
    if (claimed != ALL_WELL)
        return claimed;
    bool whole = true;
    for (size_t r = 0; r < json_array_size(drawn); r++) {
        whole &= store_keep(&asked->shelf, json_array_get(asked->results, r)) &&
                 store_draw(&asked->shelf, json_array_get(drawn, r));
        whole &= !(number_at(json_array_get(drawn, r), "failed_runs") > 0) ||
                 complain("the study %s has runs that failed",
                          text_at(json_array_get(drawn, r), "name"));
        whole &= !flag_at(json_array_get(drawn, r), "unfinished") ||
                 complain("the run of %s did not reach its end",
                          text_at(json_array_get(drawn, r), "name"));
    }
    json_t *run = redrawn_run(call, drawn), *claims = claims_gather(drawn);
    asked->shelf.claims = claims;
    whole &= store_summarise(&asked->shelf, run, drawn);
    json_decref(run);
    json_decref(claims);
    if (tally_total(result_tally(drawn)) > 0)
        summary_print_tally(stdout, result_tally(drawn));
    puts(asked->shelf.folder);
    return whole ? status_of(result_tally(drawn)) : UNFINISHED;
}

static exit_status report(const invocation *call) {
    request asked = {.shelf = {.draws = true, .style = &asked.styles.page},
                     .styles = {DEFAULT_STYLE},
                     .overlays = json_array(),
                     .results = json_array()};
    exit_status status = BAD_INPUT;
    if (read_options(call, &asked)) {
        const bool complete = merge_finish(asked.results);
        json_t *drawn = json_deep_copy(asked.results);
        status = redraw(call, &asked, drawn);
        status = complete || status == BAD_INPUT ? status : UNFINISHED;
        json_decref(drawn);
    }
    json_decref(asked.results);
    json_decref(asked.overlays);
    document_free(&asked.styles.store);
    return status;
}

const command report_command = {
    .name = "report",
    .synopsis = "DIR... [--style STYLE]... [--overlay CASE/NAME[/PANEL]=TABLE]... [--out DIR]",
    .summary = "Merge and redraw stored results, without solving",
    .options =
        "  --style STYLE     column, page, slides or grey; or YAML, in a file or in braces, that "
        "sets\n"
        "                    font, size, width, height, series, figures and tables. May be "
        "repeated:\n"
        "                    --style column --style '{series: {nodal: {label: Ours, dash: "
        "dotted}}}'\n"
        "  --overlay C/N=T   add table T to figure N of case C: x, then a column a series.\n"
        "                    C/N/P=T names its panel, by quantity, title or number (default: "
        "1)\n" NO_FIGURES_HELP
        "  --out DIR         where to write (default: the one folder, or flexy-out/report)\n",
    .run = report,
};
