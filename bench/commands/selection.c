#include "bench/commands/selection.h"

#include "bench/judge/record.h"
#include "bench/measure/instructions.h"
#include "cases/plugin/python.h"
#include "reports/file.h"

#include <string.h>

selection selection_defaults(void) {
    return (selection){.time = true, .instructions = true, .memory = true, .parallel = true};
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && strncmp(text, word, length) == 0;
}

static bool read_signals(selection *self, const char *list) {
    self->is_chosen = true;
    self->time = self->instructions = self->memory = self->parallel = false;
    for (const char *word = list;; word++) {
        const size_t length = strcspn(word, ",");
        if (is_word(word, length, "time"))
            self->time = true;
        else if (is_word(word, length, "instructions"))
            self->instructions = true;
        else if (is_word(word, length, "memory"))
            self->memory = true;
        else if (is_word(word, length, "parallel"))
            self->parallel = true;
        else if (!is_word(word, length, "work"))
            return complain(
                "--signals takes some of work,instructions,time,memory,parallel, not '%s'", list);
        word += length;
        if (!*word)
            return true;
    }
}

bool selection_read(selection *self, int option) {
    switch (option) {
    case 'f':
        self->filter = optarg;
        return *optarg || complain("--filter needs some text; --all selects every workload");
    case 'a':
        self->all = true;
        return true;
    case 'T':
        return read_count("--timeout", optarg, 1, 1000000, &self->side.timeout);
    case 's':
        if (self->side.scene_count == MOST_SCENES)
            return complain("there may be at most %d scenes", MOST_SCENES);
        self->side.scenes[self->side.scene_count++] = optarg;
        return true;
    default:
        return option == 'g' && read_signals(self, optarg);
    }
}

bool selection_takes_plugin(const char *file) {
    return !is_python_file(file) ||
           complain(
               "%s: a plug-in in Python cannot be measured, since it runs in another process, "
               "whose time and instructions would be missed. Write it in C and give its .so file",
               file);
}

bool selection_find_valgrind(selection *self) {
    if (!self->instructions || has_valgrind())
        return true;
    self->instructions = false;
    complain("valgrind is not installed, so instructions %s counted",
             self->is_chosen ? "cannot be" : "are not");
    return !self->is_chosen;
}

static bool is_tier(const json_t *tier, const char *name) {
    return json_is_string(tier) && strcmp(json_string_value(tier), name) == 0;
}

static bool is_selected(const selection *self, const char *name, const json_t *tier) {
    /* The copy of a workload without its audit has the same name after a prefix. */
    if (self->filter && strstr(name, "unaudited/") == name && !strstr(self->filter, "unaudited"))
        return false;
    if (self->filter)
        return strstr(name, self->filter) || is_tier(tier, "scene");
    if (self->all || !json_is_string(tier))
        return !is_tier(tier, "peer");
    return is_tier(tier, self->side.scene_count > 0 ? "scene" : "standard");
}

void selection_apply(const selection *self, const json_t *workloads, json_t *chosen) {
    const char *name;
    json_t *tier;
    json_object_foreach((json_t *)workloads, name, tier) {
        if (is_selected(self, name, tier))
            json_object_set(chosen, name, tier);
    }
}

bool selection_is_useful(const selection *self, const json_t *chosen) {
    if (json_object_size(chosen) > 0)
        return true;
    return self->filter ? complain("no workload has '%s' in its name; see `%s list`", self->filter,
                                   program_name)
                        : complain("there is no workload to measure");
}

bool selection_counts_instructions(const selection *self, const json_t *tier, const json_t *rows) {
    const bool is_long =
        is_tier(tier, "large") || (is_tier(tier, "scene") && rows_median(rows, "cpu_time") > 2e8);
    return self->instructions && !rows_fault(rows) && (self->is_chosen || !is_long);
}
