#include "cases/harness/plugin_runs.h"

#include "cases/harness/jobs.h"
#include "cases/harness/plugin_checks.h"
#include "cases/plugin/watchdog.h"

#include <unistd.h>

static plugin_test *test_of(const verification_case *written, const plugin_method *one) {
    return one->kind == PLUGIN_INTEGRATOR ? written->test_integrator
           : written->skips & one->kind   ? NULL
                                          : written->test_plugin;
}

bool case_tests_plugin(const verification_case *written, const plugin_method *one) {
    for (int g = 0; !one && g < plugin_count(); g++)
        if (test_of(written, plugin_at(g)))
            return true;
    return one && test_of(written, one);
}

typedef struct {
    case_run *t;
    const verification_case *written;
} plugin_run;

static json_t *test_one(void *context) {
    const plugin_run *to = context;
    case_part(to->t, ALWAYS);
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what a plug-in prints is no part of the verdict */
    test_of(to->written, to->t->plugin)(to->t);
    const char *note = watchdog_take_note();
    if (note)
        result_finding(to->t->result, "%s. No property's verdict was lost to that.", note);
    return to->t->result;
}

void test_plugins(case_run *t, const verification_case *written) {
    for (int g = 0; g < plugin_count(); g++) {
        if (!case_tests_plugin(written, plugin_at(g)))
            continue;
        t->plugin = plugin_at(g);
        phrase cause;
        json_t *grown = job_apart(test_one, &(plugin_run){t, written}, false, &cause);
        if (grown) {
            json_decref(t->result);
            t->result = grown;
        } else {
            case_error(t, cause.text);
        }
    }
    t->plugin = NULL;
}
