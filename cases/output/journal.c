#include "cases/output/journal.h"

#include "cases/output/study_results.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static json_t *header_of(const json_t *result) {
    const json_t *run = json_object_get(result, "run");
    return json_pack("{si sO? ss ss sO?}", "flexy_journal", 1, "plan",
                     json_object_get(result, "plan"), "build", text_at(run, "build"), "path",
                     text_at(run, "path"), "plugins", json_object_get(run, "plugins"));
}

bool is_same_study(const json_t *one, const json_t *other) {
    json_t *first = header_of(one), *second = header_of(other);
    const bool same = json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return same;
}

bool journal_open(stream *journal, const char *folder, const json_t *result) {
    json_t *header = header_of(result);
    const bool good =
        stream_open(journal, path_in(folder, JOURNAL_NAME, ""), "") && journal_add(journal, header);
    json_decref(header);
    return good;
}

bool journal_add(stream *journal, const json_t *entry) {
    json_dumpf(entry, journal->record, JSON_COMPACT);
    fputc('\n', journal->record);
    /* The node itself may go down. */
    return stream_commit(journal) &&
           (fdatasync(journal->descriptor) == 0 ||
            complain("cannot write %s: %s", journal->name.text, strerror(errno)));
}

void journal_read(const char *folder, json_t *result) {
    json_t *results = json_object_get(result, "survey");
    FILE *in = results ? fopen(path_in(folder, JOURNAL_NAME, "").text, "r") : NULL;
    if (!in)
        return;
    json_t *header = json_loadf(in, JSON_DISABLE_EOF_CHECK, NULL), *own = header_of(result), *entry;
    /* A last line that was cut short ends it. */
    while (json_equal(header, own) && (entry = json_loadf(in, JSON_DISABLE_EOF_CHECK, NULL))) {
        if (number_at(entry, "index") < (double)results_size(results))
            results_add(results, entry);
        json_decref(entry);
    }
    json_decref(header);
    json_decref(own);
    fclose(in);
}
