#include "cases/plugin/python.h"

#include "cases/plugin/plugin.h"
#include "cases/plugin/python_calls.h"
#include "reports/file.h"
#include "reports/result.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static python_method methods[MOST_PLUGINS];
static int count;

bool is_python_file(const char *file) {
    const char *suffix = strrchr(file, '.');
    return suffix && strcmp(suffix, ".py") == 0;
}

json_t *python_describe(const char *file) {
    if (!plugin_is_file(file))
        return NULL;
    const char *named = getenv("FLEXY_PYTHON");
    const bool is_named = named && *named;
    python_process python = {is_named ? named : "python3", file};
    message reply = python_exchange(&python, ASK_DESCRIBE, 0, NULL);
    if (reply.kind == NO_PYTHON && !is_named) { /* the one that Debian's packages serve */
        python.program = "/usr/bin/python3";
        reply = python_exchange(&python, ASK_DESCRIBE, 0, NULL);
    }
    json_t *description = reply.kind == ANSWER ? json_loads(reply.bytes, 0, NULL) : NULL;
    if (reply.kind == NO_PYTHON)
        complain("%s needs Python 3 with numpy, but %s is missing or lacks it; install "
                 "python3-numpy, or name a Python in FLEXY_PYTHON",
                 file, is_named ? named : "python3");
    else if (!description)
        complain("%s is no plug-in: it %s", file,
                 reply.kind == EXCEPTION ? (const char *)reply.bytes
                                         : "has a name that is no text");
    python_end(&python);
    return description;
}

static bool read_promises(const char *file, const json_t *names, unsigned *promises) {
    for (size_t k = 0; k < json_array_size(names); k++) {
        const unsigned promise = promise_named(text_in(names, k));
        if (!promise)
            return complain("%s: there is no promise '%s'; there are %s", file, text_in(names, k),
                            promise_words(~0U).text);
        *promises |= promise;
    }
    return true;
}

/* One more than may be is kept, for the loader to refuse. */
static void read_parameters(python_method *method) {
    const char *name;
    const json_t *row;
    size_t k = 0;
    json_object_foreach(json_object_get(method->description, "parameters"), name, row) {
        if (k <= PLUGIN_PARAMETERS)
            method->parameters[k++] =
                (flexy_parameter){name, json_number_value(json_array_get(row, 0)),
                                  json_number_value(json_array_get(row, 1)),
                                  json_number_value(json_array_get(row, 2))};
    }
}

static int whole_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static bool admit(const char *file, const json_t *all, flexy_traits traits) {
    const char *kind = text_at(all, "kind"), *name = text_at(all, "name"),
               *summary = text_at(all, "summary");
    const json_t *functions = json_object_get(all, "functions");
    const bool has_energy = flag_at(functions, "energy"), varies = flag_at(functions, "variation");
    const int order = whole_at(all, "order");
    const flexy_extractor extractor = {name,           summary, flag_at(all, "remembers"),
                                       python_extract, order,   traits};
    const flexy_law law = {name,
                           summary,
                           flag_at(all, "objective"),
                           has_energy ? PYTHON_LAW.energy : NULL,
                           PYTHON_LAW.stress,
                           varies ? PYTHON_LAW.variation : NULL,
                           order,
                           traits};
    const flexy_scheme scheme = {name,
                                 summary,
                                 order,
                                 flag_at(all, "has_degree"),
                                 NULL,
                                 whole_at(all, "reach"),
                                 has_energy ? PYTHON_SCHEME.energy : NULL,
                                 PYTHON_SCHEME.force,
                                 varies ? PYTHON_SCHEME.variation : NULL,
                                 traits};
    const flexy_integrator integrator = {name, summary, order, NULL, python_step, traits};
    return plugin_admit(
        file, &(flexy_plugin){.extractor = strcmp(kind, "extractor") == 0 ? &extractor : NULL,
                              .law = strcmp(kind, "law") == 0 ? &law : NULL,
                              .scheme = strcmp(kind, "scheme") == 0 ? &scheme : NULL,
                              .integrator = strcmp(kind, "integrator") == 0 ? &integrator : NULL});
}

static void end_all(void) {
    for (int k = 0; k < count; k++)
        python_end(&methods[k].python);
}

bool python_load(const char *file, json_t *description) {
    atomic_bool *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (count == MOST_PLUGINS || shared == MAP_FAILED || (count == 0 && atexit(end_all) != 0))
        return complain("%s: there is no room for another plug-in", file);
    python_method *method = &methods[count++];
    *method =
        (python_method){{text_at(description, "python"), file, shared}, json_incref(description)};
    read_parameters(method);
    flexy_traits traits = {.accuracy = json_number_value(json_object_get(description, "accuracy")),
                           .only_dim = whole_at(description, "only_dim"),
                           .equals = json_string_value(json_object_get(description, "equals")),
                           .parameters = method->parameters,
                           .state = method,
                           .start = python_start,
                           .stop = python_stop,
                           .needs_no_lattice = flag_at(description, "needs_no_lattice"),
                           .needs_simplices = flag_at(description, "needs_simplices"),
                           .arrays = &PYTHON_ARRAYS};
    return read_promises(file, json_object_get(description, "promises"), &traits.promises) &&
           admit(file, description, traits);
}
