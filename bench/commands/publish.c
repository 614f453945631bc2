#include "bench/commands/commands.h"
#include "reports/file.h"
#include "reports/owner.h"
#include "reports/store.h"
#include "reports/summary.h"

#include <libgen.h>
#include <sys/stat.h>

exit_status claim_folder(const invocation *call, const char *folder) {
    return status_of_folder(
        store_claim(&(store){folder}, call->run, summary_file_names(true, false)));
}

bool publish(const invocation *call, const char *folder, json_t *results) {
    store shelf = {folder, .draws = true};
    bool whole = true;
    size_t r;
    json_t *result;
    json_array_foreach(results, r, result) {
        json_object_set(result, "run", call->run);
        json_object_set_new(result, "rank", json_integer((json_int_t)r));
        result_prune(result);
        summary_print_result(stdout, result);
        whole &= store_save(&shelf, result);
    }
    summary_print_tally(stdout, result_tally(results));
    whole &= store_summarise(&shelf, call->run, results);
    puts(folder);
    return whole;
}

exit_status prepare_file(const char *file) {
    struct stat info;
    if (stat(file, &info) == 0 && !S_ISREG(info.st_mode)) {
        complain("cannot write %s: it is not a plain file", file);
        return UNFINISHED;
    }
    if (!is_absent_or_marked(file, "\"flexy_format\"")) {
        complain("%s would be replaced, and is not one of Flexy's result files", file);
        return BAD_INPUT;
    }
    path folder;
    snprintf(folder.text, sizeof folder.text, "%s", file);
    return make_folder(dirname(folder.text)) ? ALL_WELL : UNFINISHED;
}
