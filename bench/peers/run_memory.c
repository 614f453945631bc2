/* The peak memory of the program `flexy` itself, in an explicit run with all its usual output. */
#include "bench/measure/child.h"
#include "bench/peers/peers.h"
#include "reports/file.h"

#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const double GRAVITY = 0.02, END = 0.004;

/* Degree 1 has the most points a node. No wave from the clamp reaches the far face in time. */
static bool write_scene(const char *folder, int cells) {
    draft scene;
    if (!draft_open(&scene, path_in(folder, "block", ".yaml")))
        return false;
    fprintf(scene.stream,
            "body: {map: [1.3*u, 1.1*v, 0.9*w], cells: [%d, %d, %d]}\n"
            "material: {young: 1, poisson: 0.3}\n"
            "method: {degree: 1}\n"
            "supports: [{at: {u: 0}}]\n"
            "loads: [{gravity: [0, 0, %g]}]\n"
            "analysis: {type: dynamic, end: %g, frames: 1}\n"
            "probes:\n"
            "  end: {quantity: displacement, at: {u: 1}}\n"
            "  root: {quantity: stress, at: {u: 0}}\n"
            "  energy: {quantity: energy}\n",
            cells, cells, cells, -GRAVITY, END);
    return draft_publish(&scene);
}

/* Returns the peak in bytes, or NaN unless it succeeded. */
static double run_flexy(const char *folder) {
    char own[PATH_MAX];
    if (!realpath("/proc/self/exe", own))
        return NAN;
    const path program = path_in(dirname(own), "flexy", "");
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    const pid_t process = child_start(
        (launch){(const char *[]){program.text, "run", "block.yaml", "--out", "out", NULL}, folder,
                 nothing, 1});
    close(nothing);
    int status;
    struct rusage used;
    if (process < 0 || wait4(process, &status, 0, &used) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) != 0)
        return NAN;
    return 1024.0 * (double)used.ru_maxrss;
}

/* `end.z`, in the last row of the probes. */
static double read_fall(const char *folder) {
    FILE *in = fopen(path_in(folder, "out/probes", ".csv").text, "r");
    double value = NAN;
    for (char line[1024]; in && fgets(line, sizeof line, in);) {
        char *rest = line;
        for (int column = 0; column < 4 && *rest; column++)
            value = strtod(rest + (column > 0), &rest);
    }
    if (in)
        fclose(in);
    return value;
}

static int remove_entry(const char *name, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(name);
}

json_t *run_memory_result(const char *folder, bool is_quick) {
    const int cells = is_quick ? 8 : 99;
    json_t *result = result_new(
        "run-memory", "How much memory does an explicit run of a million nodes take?",
        "The program flexy runs a clamped block of degree 1 under its own weight, with rk45. It "
        "writes its probes, its figures, and the VTK frames of the start and the end. The figure "
        "is "
        "the peak of its resident memory.");
    path scratch = path_in(folder, "run-XXXXXX", "");
    if (!mkdtemp(scratch.text)) {
        result_error(result, "the run has no folder to work in");
        return result;
    }
    const double bytes = write_scene(scratch.text, cells) ? run_flexy(scratch.text) : NAN;
    const double error = fabs(read_fall(scratch.text) / (-GRAVITY * END * END / 2) - 1);
    nftw(scratch.text, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    if (isnan(bytes)) {
        result_error(result, "`flexy run` failed, or flexy does not lie beside flexy-bench");
        return result;
    }
    result_check(result, "fall", error, 0, 1e-6, error <= 1e-6 ? PASS : FAIL,
                 "the far face falls freely");
    target_row(targets_new(result, "targets"), "Peak memory of flexy run, kB a node",
               (ratio){1e-3 * bytes / pow(cells + 1, 3), NAN, NAN}, is_quick ? NAN : 2, false);
    return result;
}
