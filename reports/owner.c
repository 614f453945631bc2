#include "owner.h"

#include "result.h"
#include "table.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Shell patterns: of a file's name, and of its first bytes. */
static const char *const SIGNATURES[][2] = {
    {"case.json", "{\n \"format\": *,\n \"name\": *"},
    {"run.json", "{\n \"format\": *,\n \"version\": *\"build\": *"},
    {"runs.jsonl", "{\"flexy_journal\":*"},
    {"index.html", "<!DOCTYPE html>*<title>Flexy report</title>*"},
    {"checks.csv", "case,check,value,low,high,verdict,reason*"},
    {"claims.csv", "claim,method,verdict,case,evidence*"},
    {"junit.xml", "<?xml *\n<testsuites name=\"flexy\"*"},
    {"frames.pvd", "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n"
                   "<Collection>\n<DataSet timestep=\"*\" file=\"frames/frame-00000.vtu\"/>*"},
    {"frames/frame-*.vtu", "<?xml version=\"1.0\"?>\n<VTKFile type=\"UnstructuredGrid\" "
                           "version=\"0.1\">\n<UnstructuredGrid>\n<Piece *Name=\"Points\"*"}};

void add_file_names(json_t *names, const char *item, file_kind kind) {
    static const char *const suffixes[][6] = {
        [TABLE_FILES] = {".csv", ".tex"},
        [FIGURE_FILES] = {".csv", ".gp", ".pdf", ".svg", ".png"},
        [ANIMATION_FILES] = {".csv", ".gp", ".gif"},
        [ONE_FILE] = {""}};
    for (const char *const *suffix = suffixes[kind]; *suffix; suffix++) {
        char name[NAME_MAX + 1];
        snprintf(name, sizeof name, "%s%s", item, *suffix);
        json_object_set_new_nocheck(names, name, json_true());
    }
}

static void add_each(json_t *names, const json_t *items, file_kind kind) {
    size_t i;
    const json_t *item;
    json_array_foreach(items, i, item) {
        add_file_names(names, text_at(item, "name"),
                       flag_at(item, "moves") ? ANIMATION_FILES : kind);
    }
}

json_t *drawn_file_names(const json_t *result) {
    json_t *names = json_object();
    add_each(names, json_object_get(result, "tables"), TABLE_FILES);
    add_each(names, json_object_get(result, "figures"), FIGURE_FILES);
    return names;
}

json_t *all_file_names(const json_t *result) {
    json_t *names = drawn_file_names(result);
    add_each(names, json_object_get(result, "files"), ONE_FILE);
    add_file_names(names, "case.json", ONE_FILE);
    return names;
}

json_t *stored_result(const char *folder) {
    json_t *result = json_load_file(path_in(folder, "case", ".json").text, 0, NULL);
    if (!result_fault(result))
        return result;
    json_decref(result);
    return NULL;
}

typedef struct {
    char text[2000];
    bool exists, is_plain;
} opening;

static opening opening_of(const char *file) {
    opening found = {""};
    struct stat info;
    found.exists = lstat(file, &info) == 0;
    FILE *in = found.exists && S_ISREG(info.st_mode) ? fopen(file, "rb") : NULL;
    if (in) {
        const size_t size = fread(found.text, 1, sizeof found.text - 1, in);
        found.is_plain = size == 0 || found.text[0];
        fclose(in);
    }
    return found;
}

static bool has_header_of(const char *text, const json_t *table) {
    json_t *bare = json_pack("{sO?}", "columns", json_object_get(table, "columns"));
    char *header = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&header, &size);
    if (out) {
        table_write_csv(out, bare);
        fclose(out);
    }
    const bool same = header && *text && strncmp(text, header, strnlen(text, size)) == 0;
    free(header);
    json_decref(bare);
    return same;
}

/* A table that has been replaced since shows it in its header. */
static bool is_named_by(const json_t *stored, const char *name, const char *text) {
    size_t t;
    const json_t *table;
    json_array_foreach(json_object_get(stored, "tables"), t, table) {
        const size_t length = strlen(text_at(table, "name"));
        if (strncmp(name, text_at(table, "name"), length) == 0 &&
            strcmp(name + length, ".csv") == 0)
            return has_header_of(text, table);
    }
    json_t *names = all_file_names(stored);
    const bool named = stored && json_object_get(names, name);
    json_decref(names);
    return named;
}

static bool has_signature(const char *name, const char *text) {
    for (size_t s = 0; s < sizeof SIGNATURES / sizeof *SIGNATURES; s++)
        if (fnmatch(SIGNATURES[s][0], name, 0) == 0)
            return fnmatch(SIGNATURES[s][1], text, 0) == 0;
    return false;
}

bool is_own_file(const char *folder, const char *name, const json_t *stored) {
    const opening start = opening_of(path_in(folder, name, "").text);
    if (!start.is_plain)
        return !start.exists;
    const bool is_named = is_named_by(stored, name, start.text);
    /* Release 0.1.0 stored no result until a run had ended, but its frames vouch for it. */
    if (strcmp(name, "probes.csv") == 0)
        return strncmp(start.text, "time", strnlen(start.text, 4)) == 0 &&
               (is_named || has_signature("frames.pvd",
                                          opening_of(path_in(folder, "frames", ".pvd").text).text));
    return is_named || has_signature(name, start.text);
}

bool refuse_to_replace(const char *file) {
    return complain("%s would be replaced, and is not one of Flexy's files: move it, or write "
                    "elsewhere with --out",
                    file);
}

bool may_replace(const char *folder, json_t *names, const json_t *stored) {
    const char *name;
    const json_t *unused;
    json_object_foreach(names, name, unused) {
        if (!is_own_file(folder, name, stored))
            return refuse_to_replace(path_in(folder, name, "").text);
    }
    return true;
}

void remove_own_files(const char *folder, json_t *names, const json_t *stored) {
    const char *name;
    const json_t *unused;
    json_object_foreach(names, name, unused) {
        if (is_own_file(folder, name, stored))
            unlink(path_in(folder, name, "").text);
    }
    json_decref(names);
}

bool is_absent_or_marked(const char *file, const char *mark) {
    const opening start = opening_of(file);
    return !start.exists || (start.is_plain && (!*start.text || strstr(start.text, mark)));
}
