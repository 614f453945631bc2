#include "store.h"

#include "file.h"
#include "gnuplot.h"
#include "owner.h"
#include "page.h"
#include "pen.h"
#include "script.h"
#include "summary.h"
#include "table.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool spares_inputs(const char *folder, json_t *names, const json_t *run) {
    const char *input, *name;
    const json_t *unused;
    json_object_foreach(json_object_get(run, "inputs"), input, unused) {
        json_object_foreach(names, name, unused) {
            struct stat read, written;
            if (stat(input, &read) == 0 && stat(path_in(folder, name, "").text, &written) == 0 &&
                read.st_dev == written.st_dev && read.st_ino == written.st_ino)
                return complain("the results would replace %s, which is the input: write "
                                "elsewhere with --out",
                                input);
        }
    }
    return true;
}

folder_state store_claim(const store *shelf, const json_t *run, json_t *names) {
    folder_state state = lock_folder(shelf->folder);
    json_t *stored = stored_result(shelf->folder), *replaced = drawn_file_names(stored);
    add_file_names(names, "run.json", ONE_FILE);
    add_file_names(names, "index.html", ONE_FILE);
    json_object_update(replaced, names);
    if (state == FOLDER_READY &&
        !(spares_inputs(shelf->folder, json_object_get(names, "case.json") ? replaced : names,
                        run) &&
          may_replace(shelf->folder, names, stored)))
        state = FOLDER_REFUSED;
    json_decref(replaced);
    json_decref(stored);
    json_decref(names);
    return state;
}

json_t *summary_file_names(bool has_checks, bool has_claims) {
    json_t *names = json_object();
    if (has_checks) {
        add_file_names(names, "checks.csv", ONE_FILE);
        add_file_names(names, "junit.xml", ONE_FILE);
    }
    if (has_claims)
        add_file_names(names, "claims.csv", ONE_FILE);
    return names;
}

static bool write_script(const store *shelf, const char *folder, const json_t *figure) {
    draft script;
    if (!draft_open(&script, path_in(folder, text_at(figure, "name"), ".gp")))
        return false;
    json_t *drawn = json_deep_copy(figure);
    figure_separate_pens(drawn);
    figure_style style = shelf->style ? *shelf->style : DEFAULT_STYLE;
    if (number_at(figure, "width") > 0)
        style.width = number_at(figure, "width");
    if (number_at(figure, "height") > 0)
        style.height = number_at(figure, "height");
    figure_write_script(script.stream, drawn, &style);
    json_decref(drawn);
    return draft_publish(&script);
}

static bool draw_figure(store *shelf, const char *folder, const json_t *figure) {
    const char *name = text_at(figure, "name");
    if (!write_file(path_in(folder, name, ".csv"), figure_write_csv, figure) ||
        !write_script(shelf, folder, figure))
        return false;
    if (!shelf->draws)
        return true;
    const drawing outcome = gnuplot_draw(folder, name, flag_at(figure, "moves"));
    shelf->draws = outcome != NO_GNUPLOT;
    return outcome == DRAWN;
}

static path folder_of(const store *shelf, const json_t *result) {
    return path_in(shelf->folder, result_folder(result), "");
}

void store_clear(const store *shelf) {
    json_t *old = stored_result(shelf->folder);
    if (flag_at(old, "flat"))
        remove_own_files(shelf->folder, all_file_names(old), old);
    json_decref(old);
}

/* The old files go once the new case.json is whole, and before it takes the place of the one that
 * names them. */
static bool replace_result(const char *folder, const json_t *old, const json_t *result) {
    draft file;
    if (!draft_open(&file, path_in(folder, "case", ".json")))
        return false;
    write_json(file.stream, result);
    if (fflush(file.stream) == 0 && !ferror(file.stream))
        remove_own_files(folder, drawn_file_names(old), old);
    return draft_publish(&file);
}

bool store_keep(const store *shelf, const json_t *result) {
    const path folder = folder_of(shelf, result);
    if (!make_folder(folder.text))
        return false;
    json_t *old = stored_result(folder.text), *names = all_file_names(result);
    const bool stored = may_replace(folder.text, names, old) &&
                        (json_equal(old, result) || replace_result(folder.text, old, result));
    json_decref(names);
    json_decref(old);
    return stored;
}

bool store_draw(store *shelf, const json_t *result) {
    const path folder = folder_of(shelf, result);
    bool whole = true;
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(result, "tables"), i, item) {
        const char *name = text_at(item, "name");
        whole &= write_file(path_in(folder.text, name, ".csv"), table_write_csv, item) &&
                 write_file(path_in(folder.text, name, ".tex"), table_write_latex, item);
    }
    json_array_foreach(json_object_get(result, "figures"), i, item) {
        whole &= draw_figure(shelf, folder.text, item);
    }
    return whole;
}

bool store_save(store *shelf, const json_t *result) {
    return store_keep(shelf, result) && store_draw(shelf, result);
}

static bool comes_after(const json_t *a, const json_t *b) {
    const double lead = number_at(a, "rank") - number_at(b, "rank");
    return lead > 0 || (lead == 0 && strcmp(text_at(a, "name"), text_at(b, "name")) > 0);
}

void store_insert(json_t *results, json_t *result) {
    size_t place = json_array_size(results);
    while (place > 0 && comes_after(json_array_get(results, place - 1), result))
        place--;
    json_array_insert_new(results, place, result);
}

static bool load_one(const char *folder, const char *name, json_t *results) {
    const path file = path_in(folder, name, "/case.json");
    if ((name[0] == '.' && name[1] != '\0') || access(file.text, F_OK) != 0)
        return true;
    json_error_t error;
    json_t *result = json_load_file(file.text, 0, &error);
    if (!result)
        return complain("%s:%d:%d: %s", file.text, error.line, error.column, error.text);
    const char *fault = result_fault(result);
    if (!fault && flag_at(result, "flat") != (name[0] == '.')) { /* another report's */
        json_decref(result);
        return true;
    }
    if (!fault && strcmp(result_folder(result), name) != 0)
        fault = "its folder does not bear its name";
    if (fault) {
        json_decref(result);
        return complain("%s cannot be used: %s", file.text, fault);
    }
    store_insert(results, result);
    return true;
}

bool store_load(const char *folder, json_t *results) {
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return complain("cannot read the folder %s: %s", folder, strerror(errno));
    bool whole = true;
    for (int i = 0; i < count; i++) {
        whole &= load_one(folder, entries[i]->d_name, results);
        free(entries[i]);
    }
    free(entries);
    return whole;
}

static bool may_summarise(const store *shelf, const char *name) {
    return is_own_file(shelf->folder, name, NULL) ||
           refuse_to_replace(path_in(shelf->folder, name, "").text);
}

static bool write_summary(const store *shelf, const char *name, json_writer *writer,
                          const json_t *subject) {
    return may_summarise(shelf, name) &&
           write_file(path_in(shelf->folder, name, ""), writer, subject);
}

bool store_summarise(const store *shelf, const json_t *run, const json_t *results) {
    bool whole = write_summary(shelf, "run.json", write_json, run);
    if (tally_total(result_tally(results)) > 0) {
        whole &= write_summary(shelf, "checks.csv", summary_write_csv, results);
        whole &= write_summary(shelf, "junit.xml", summary_write_junit, results);
    }
    if (json_array_size(shelf->claims) > 0)
        whole &= write_summary(shelf, "claims.csv", summary_write_claims, shelf->claims);
    draft index;
    if (!may_summarise(shelf, "index.html") ||
        !draft_open(&index, path_in(shelf->folder, "index", ".html")))
        return false;
    page_write(index.stream, shelf->folder, run, results, shelf->claims);
    return draft_publish(&index) && whole;
}
