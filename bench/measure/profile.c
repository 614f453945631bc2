#include "bench/measure/profile.h"

#include "reports/result.h"

#include <stdlib.h>
#include <string.h>

static bool starts(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

/* The compiler's copies, such as f.constprop.0, count as f. Code without a name counts as its
 * library, since its address changes from build to build. */
static json_t *function_name(char *name, const char *library) {
    name[strcspn(name, ".")] = '\0';
    return text_new(starts(name, "0x") ? library : name);
}

static void add_cost(json_t *functions, const json_t *function, const char *line) {
    const char *name = json_string_value(function), *cost = strchr(line, ' ');
    if (name && cost)
        json_object_set_new(functions, name,
                            json_integer(json_integer_value(json_object_get(functions, name)) +
                                         strtoll(cost, NULL, 10)));
}

static void drop_slight(json_t *functions, json_int_t total) {
    const char *name;
    json_t *count;
    void *next;
    json_object_foreach_safe(functions, next, name, count) {
        if (json_integer_value(count) <= total / 10000)
            json_object_del(functions, name);
    }
}

json_t *profile_read(FILE *log, json_int_t *total) {
    json_t *functions = json_object(), *function = NULL;
    char *line = NULL, library[256] = "";
    size_t room = 0;
    *total = 0;
    /* The line after "calls=" is the callee's cost. */
    for (bool is_call = false; getline(&line, &room, log) > 0 && !starts(line, "totals:");
         is_call = starts(line, "calls=")) {
        line[strcspn(line, "\n")] = '\0';
        if (starts(line, "summary:")) {
            *total = strtoll(line + strlen("summary:"), NULL, 10);
        } else if (starts(line, "ob=")) {
            snprintf(library, sizeof library, "%s",
                     strrchr(line, '/') ? strrchr(line, '/') + 1 : line + 3);
        } else if (starts(line, "fn=")) {
            json_decref(function);
            function = function_name(line + 3, library);
        } else if (!is_call && strspn(line, "0123456789+-*") > 0) {
            add_cost(functions, function, line);
        }
    }
    free(line);
    json_decref(function);
    drop_slight(functions, *total);
    if (*total > 0)
        return functions;
    json_decref(functions);
    return NULL;
}
