/* The process in which a workload runs. It answers each request with a line of JSON; README.md
 * gives the protocol, which programs built from different commits share. */
#include "bench/commands/commands.h"
#include "bench/judge/record.h"
#include "bench/measure/core_probe.h"
#include "bench/measure/stopwatch.h"
#include "bench/workloads/workload.h"
#include "cases/output/simulation.h"
#include "cases/plugin/plugin.h"
#include "flexy/internal.h"
#include "reports/file.h"
#include "reports/result.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What round-off may do to a count that is not exact; 3% has been seen between instruction sets. */
static const double BAND = 0.1;

typedef struct {
    workload list[MOST_WORKLOADS];
    size_t count, built_in;
    fixture current;
} service;

static json_t *failure(const char *cause) {
    return json_pack("{so}", "failure", text_new(cause));
}

/* A scene's model is built here once, so that its faults are found before any timing. */
static json_t *listing(const service *self) {
    for (size_t i = 0; i < self->count; i++)
        if (self->list[i].scene && scene_check(self->list[i].scene) != FLEXY_OK)
            return failure("a scene cannot be used");
    static const char *const tiers[] = {"standard", "small", "large", "scene", "peer"};
    json_t *names = json_object();
    for (size_t i = 0; i < self->count; i++)
        json_object_set_new(names, self->list[i].name, json_string(tiers[self->list[i].tier]));
    return json_pack("{si so}", "flexy_format", BENCH_FORMAT, "workloads", names);
}

static json_t *start(service *self, const char *name) {
    fixture_free(&self->current);
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->list[i].name, name) != 0)
            continue;
        if (fixture_prepare(&self->current, &self->list[i]) == FLEXY_OK)
            return json_object();
        json_t *reply = failure(self->current.error.message);
        fixture_free(&self->current);
        return reply;
    }
    return failure("there is no such workload");
}

/* Valgrind counts the instructions inside this function, which it finds by name. */
__attribute__((noinline)) static flexy_status flexy_bench_iterate(fixture *f, json_int_t times) {
    flexy_status status = FLEXY_OK;
    while (times-- > 0 && status == FLEXY_OK)
        status = fixture_iterate(f);
    return status;
}

/* For a processor, by all our threads. NaN if the kernel does not say. */
static double seconds_waited(void) {
    char line[128];
    glob_t found = {0};
    double waited = glob("/proc/self/task/*/schedstat", 0, NULL, &found) == 0 ? 0 : NAN;
    for (size_t t = 0; t < found.gl_pathc; t++) {
        FILE *in = fopen(found.gl_pathv[t], "r");
        const char *second = in && fgets(line, sizeof line, in) ? strchr(line, ' ') : NULL;
        waited += second ? 1e-9 * strtod(second, NULL) : NAN;
        if (in)
            fclose(in);
    }
    globfree(&found);
    return waited;
}

static json_t *iterate(fixture *f, const json_t *request) {
    const json_int_t times = json_integer_value(json_object_get(request, "iterate"));
    const bool tells_waits = flag_at(request, "waits"), probes = flag_at(request, "probe");
    /* Called through a pointer, the function is not cloned under another name. */
    flexy_status (*volatile const counted)(fixture *, json_int_t) = flexy_bench_iterate;
    const double waited = tells_waits ? seconds_waited() : 0;
    core_state core = probes ? core_probe() : (core_state){0};
    const timing started = stopwatch_start();
    const flexy_status status = counted(f, times);
    const timing taken = stopwatch_read(started);
    if (probes)
        core = core_between(core, core_probe());
    if (status != FLEXY_OK)
        return failure(f->error.message);
    json_t *reply = json_pack("{sf sf so*}", "cpu", taken.cpu, "real", taken.real, "waited",
                              tells_waits ? number_new(seconds_waited() - waited) : NULL);
    if (core.clock > 0 && core.contention > 0)
        json_object_update_new(
            reply, json_pack("{sf sf}", "clock", core.clock, "contention", core.contention));
    return reply;
}

/* getrusage() would count the parent's memory too, from before the exec. */
static json_int_t peak_bytes(void) {
    char line[256];
    json_int_t bytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            bytes = 1024 * strtoll(line + 6, NULL, 10);
    if (status)
        fclose(status);
    return bytes;
}

static json_t *report(fixture *f) {
    json_t *row =
        json_pack("{sf sI so sf sf}", "items", f->items, "max_bytes_used", peak_bytes(),
                  "answer_error", number_new(f->what->task->answer_error(f)), "answer_tolerance",
                  f->tolerance, "work_band", f->what->counts_vary || f->cycles > 0 ? BAND : 0);
    const uint64_t counts[COUNTERS] = {f->work.forces,     f->work.tangents, f->work.factorisations,
                                       f->work.iterations, f->work.steps,    f->work.rejected_steps,
                                       f->cycles};
    for (int c = 0; c < COUNTERS; c++)
        if (c < REQUIRED_COUNTERS || counts[c] > 0)
            json_object_set_new(row, COUNTER_NAMES[c], json_integer((json_int_t)counts[c]));
    if (f->flops > 0)
        json_object_set_new(row, "flops", json_real(f->flops));
    return row;
}

static json_t *answer(service *self, const json_t *request) {
    if (json_object_get(request, "list"))
        return listing(self);
    if (json_object_get(request, "start"))
        return start(self, text_at(request, "start"));
    if (!self->current.what)
        return failure("no workload has been started");
    if (json_object_get(request, "iterate"))
        return iterate(&self->current, request);
    return json_object_get(request, "report") ? report(&self->current)
                                              : failure("there is no such request");
}

static void serve(service *self, FILE *out) {
    for (json_t *request; (request = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL));) {
        json_t *reply = answer(self, request);
        json_dumpf(reply, out, JSON_COMPACT);
        fputc('\n', out);
        fflush(out);
        json_decref(reply);
        json_decref(request);
    }
    fixture_free(&self->current);
}

static bool add_scene(service *self, const char *file) {
    scene *opened = self->count < MOST_WORKLOADS ? scene_open(file, NULL) : NULL;
    if (!opened)
        return false;
    workload *added = &self->list[self->count++];
    *added = (workload){"", &scene_task, SCENE, 1, .counts_vary = true, .scene = opened};
    snprintf(added->name, sizeof added->name, "scene/%s", opened->name);
    for (const workload *other = self->list; other < added; other++)
        if (strcmp(other->name, added->name) == 0)
            return complain("two scenes are named %s", opened->name);
    return true;
}

static bool add_plugin(service *self, const char *file) {
    if (self->count != self->built_in || plugin_count() > 0)
        return complain("--plugin comes once, before any --scene");
    if (!plugin_load(file))
        return false;
    self->count = workloads_of_plugin(self->list);
    return true;
}

static exit_status work(const invocation *call) {
    static const struct option options[] = {
        {"scene", required_argument, NULL, 's'}, {"plugin", required_argument, NULL, 'p'}, {0}};
    /* Whatever a plug-in prints must not mix with the replies. */
    FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    if (!out)
        return UNFINISHED;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    static service self;
    self.count = self.built_in = workloads_list(self.list);
    bool ready =
        flexy_backend() || complain("FLEXY_PATH names no back end that this processor offers");
    for (int option; ready && (option = next_option(call, "", options)) != NO_MORE_OPTIONS;)
        ready =
            option == 'p' ? add_plugin(&self, optarg) : option == 's' && add_scene(&self, optarg);
    if (ready)
        serve(&self, out);
    for (size_t i = 0; i < self.count; i++)
        if (self.list[i].scene)
            scene_free(self.list[i].scene);
    fclose(out);
    return ready ? ALL_WELL : BAD_INPUT;
}

const command worker_command = {
    .name = "worker",
    .synopsis = "[--plugin FILE] [--scene FILE]...",
    .summary = "Run workloads on request; the other commands start this one",
    .options = "Requests come on standard input. bench/README.md gives the protocol.\n",
    .run = work,
};
