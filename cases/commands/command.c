#include "cases/commands/command.h"

#include "cases/harness/case_run.h"
#include "cases/input/mesh/mesh_file.h"
#include "cases/input/provenance.h"
#include "reports/owner.h"
#include "reports/summary.h"

#include <stdlib.h>
#include <unistd.h>

bool read_shared_option(int option, store *shelf) {
    shelf->draws &= option != 'n';
    return option == 'n' || (option == 'o' && read_folder(optarg, &shelf->folder));
}

bool read_shard(const char *text, shard *part) {
    enum { MOST_SHARDS = 1000000 };
    char *end;
    const long index = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 1 || index > count || count > MOST_SHARDS)
        return complain("--shard takes I/N, with I from 1 to N, not '%s'", text);
    *part = (shard){(int)index, (int)count};
    return true;
}

path shard_folder(const char *usual, shard part) {
    return path_in("flexy-out", usual, part.count ? TEXT("-%d-of-%d", part.index, part.count) : "");
}

void note_scene(const invocation *call, const scene *read) {
    provenance_note_input(call->run, read->root->at.source, read->text);
    if (read->mesh)
        provenance_note_mesh(call->run, read->mesh->name, read->mesh->checksum);
}

/* A run's probes and frames outlast a study or an order in its folder, and must stay known. */
static void inherit_files(const char *folder, json_t *result) {
    json_t *old = stored_result(folder), *names = all_file_names(result);
    size_t f;
    const json_t *file;
    json_array_foreach(json_object_get(old, "files"), f, file) {
        const char *name = text_at(file, "name");
        if (!json_object_get(names, name) && access(path_in(folder, name, "").text, F_OK) == 0 &&
            is_own_file(folder, name, old))
            result_file(result, name, "left by an earlier run");
    }
    json_decref(names);
    json_decref(old);
}

bool store_alone(const invocation *call, store *shelf, json_t *result) {
    result_prune(result);
    result_flatten(result);
    inherit_files(shelf->folder, result);
    json_object_set(result, "run", call->run);
    if (!store_keep(shelf, result))
        return false;
    bool whole = store_draw(shelf, result);
    json_t *results = json_pack("[O]", result);
    whole &= store_summarise(shelf, call->run, results);
    json_decref(results);
    return whole;
}

bool present_alone(const invocation *call, store *shelf, json_t *result) {
    const bool whole = store_alone(call, shelf, result);
    summary_print_result(stdout, result);
    puts(shelf->folder);
    return whole;
}
