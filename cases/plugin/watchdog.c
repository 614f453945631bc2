#include "cases/plugin/watchdog.h"

#include "flexy/internal.h"
#include "reports/progress.h"

#include <math.h>

#include <sys/mman.h>
#include <unistd.h>

/* What a job is doing. The values of flexy_callback follow on. */
enum { IDLE, LOAD, FIRST_CALLBACK };

/* It holds no pointers, since a plug-in gone wild may have written over it. */
typedef volatile struct call_log {
    unsigned long calls;
    unsigned doing, plugin;
    char failure[400]; /* why the job ended itself */
} call_log;

static call_log unwatched, *shared_log = &unwatched;
static double each_limit = INFINITY, total_limit = INFINITY;
static phrase note;

void watchdog_set_limits(double each, double in_all) {
    each_limit = each;
    total_limit = in_all;
}

bool watchdog_begin(watchdog *watch) {
    void *page =
        mmap(NULL, sizeof *shared_log, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *watch = (watchdog){page == MAP_FAILED ? NULL : page, .looked = seconds_now()};
    return watch->log;
}

void watchdog_end(watchdog *watch) {
    munmap(watch->log, sizeof *shared_log);
}

bool watchdog_expired(watchdog *watch) {
    call_log *log = watch->log;
    /* A longer gap means that we were suspended, and so was the job. */
    const double now = seconds_now(), passed = fmin(now - watch->looked, 1);
    const unsigned long calls = log->calls;
    const bool is_inside = log->doing != IDLE;
    watch->this_call = is_inside && calls == watch->calls ? watch->this_call + passed : 0;
    watch->all_calls += is_inside ? passed : 0;
    watch->calls = calls;
    watch->looked = now;
    return watch->this_call > each_limit || watch->all_calls > total_limit;
}

static phrase culprit(call_log *log) {
    static const char *const functions[] = {"start",  "stop",  "extract",   "blend", "energy",
                                            "stress", "force", "variation", "step"};
    if (log->doing < FIRST_CALLBACK || log->doing > FIRST_CALLBACK + FLEXY_CALL_STEP ||
        log->plugin >= (unsigned)plugin_count())
        return phrase_of("the plug-in");
    const plugin_method *one = plugin_at((int)log->plugin);
    return phrase_of("%s() of the %s %s", functions[log->doing - FIRST_CALLBACK],
                     plugin_kind_name(one->kind), one->name);
}

phrase watchdog_explain(const watchdog *watch, const char *ending) {
    const phrase who = culprit(watch->log);
    if (watch->log->failure[0])
        return phrase_of("%s %.399s", who.text, (const char *)watch->log->failure);
    if (watch->this_call > each_limit)
        return phrase_of("%s hangs: it had not returned after the time limit of %g s", who.text,
                         each_limit);
    if (watch->all_calls > total_limit)
        return phrase_of("the plug-in's calls took over %g s in all, which the time limit forbids",
                         total_limit);
    return watch->log->doing == IDLE ? phrase_of("%s", ending)
                                     : phrase_of("%s crashed: %s", who.text, ending);
}

void watchdog_report_to(const watchdog *watch) {
    shared_log = watch->log;
}

void watchdog_loading(void) {
    shared_log->doing = LOAD;
}

_Noreturn void watchdog_fail(const char *why) {
    snprintf((char *)shared_log->failure, sizeof shared_log->failure, "%s", why);
    _exit(1);
}

const char *watchdog_take_note(void) {
    static phrase taken;
    if (!*note.text)
        return NULL;
    taken = note;
    note.text[0] = '\0';
    return taken.text;
}

static void enter(const char *name, flexy_callback callback) {
    for (int g = 0; g < plugin_count(); g++) {
        if (plugin_at(g)->name != name) /* a copy of its descriptor has the same pointer */
            continue;
        shared_log->plugin = (unsigned)g;
        shared_log->calls++;
        shared_log->doing = FIRST_CALLBACK + callback;
    }
}

static void leave(flexy_answer answer) {
    if (shared_log->doing < FIRST_CALLBACK)
        return;
    if (answer == FLEXY_NAN_WHEN_ORDINARY)
        watchdog_fail("returned NaN or infinity");
    if (answer != FLEXY_FINITE && !*note.text)
        note = phrase_of(
            "%s returned NaN or infinity%s", culprit(shared_log).text,
            answer == FLEXY_NAN_WHEN_EXTREME ? ", at an extreme or inverted deformation" : "");
    shared_log->doing = IDLE;
}

void watchdog_monitor_plugins(void) {
    static const flexy_plugin_monitor monitor = {enter, leave};
    flexy_set_plugin_monitor(&monitor);
}
