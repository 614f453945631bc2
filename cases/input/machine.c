#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "cases/input/machine.h"

#include "cases/input/options.h"
#include "flexy/openblas.h"
#include "reports/file.h"
#include "reports/result.h"

#include <ctype.h>
#include <gsl/gsl_cblas.h>
#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

static double process_limit(void) {
    struct rlimit space = {RLIM_INFINITY}, data = {RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    const rlim_t least = space.rlim_cur < data.rlim_cur ? space.rlim_cur : data.rlim_cur;
    return least == RLIM_INFINITY ? INFINITY : (double)least;
}

/* Of a group and of each above it. It cuts the group's name short as it climbs. */
static double nested_limit(const char *mount, char *group, const char *file) {
    double bytes = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char line[32];
        FILE *in = fopen(path_in(mount, group, file).text, "r");
        if (in && fgets(line, sizeof line, in) && isdigit((unsigned char)*line))
            bytes = fmin(bytes, strtod(line, NULL));
        if (in)
            fclose(in);
    }
    return bytes;
}

double group_memory_limit(const char *membership, const char *mount) {
    double bytes = INFINITY;
    FILE *in = fopen(membership, "r");
    for (char line[PATH_MAX]; in && fgets(line, sizeof line, in);) {
        line[strcspn(line, "\n")] = '\0';
        char *first_version = strstr(line, ":memory:");
        if (strncmp(line, "0::", 3) == 0)
            bytes = fmin(bytes, nested_limit(mount, line + 3, "/memory.max"));
        else if (first_version)
            bytes = fmin(bytes, nested_limit(path_in(mount, "memory", "").text,
                                             first_version + strlen(":memory:"),
                                             "/memory.limit_in_bytes"));
    }
    if (in)
        fclose(in);
    return bytes;
}

double memory_at_hand(void) {
    return fmin(
        fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE), process_limit()),
        group_memory_limit("/proc/self/cgroup", "/sys/fs/cgroup"));
}

json_t *processor_name(const char *file) {
    /* x86 has the first, and POWER the second. Arm gives only the codes of its maker and design. */
    static const char *const keys[] = {"model name\t", "cpu\t", "CPU implementer\t", "CPU part\t"};
    char found[4][256] = {""};
    FILE *in = fopen(file, "r");
    for (char line[256]; in && !*found[0] && fgets(line, sizeof line, in);) {
        line[strcspn(line, "\n")] = '\0';
        for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
            if (!*found[k] && strncmp(line, keys[k], strlen(keys[k])) == 0 && strstr(line, ": "))
                snprintf(found[k], sizeof found[k], "%s", strstr(line, ": ") + 2);
    }
    if (in)
        fclose(in);
    if (*found[0] || *found[1])
        return text_new(*found[0] ? found[0] : found[1]);
    if (*found[3])
        return json_sprintf("Arm, implementer %s, part %s", found[2], found[3]);
    struct utsname system;
    return text_new(uname(&system) == 0 ? system.machine : "unknown");
}

static cpu_set_t first_cores[16]; /* room for 16,384 */

bool untie_from_core(void) {
    if (omp_get_proc_bind() == omp_proc_bind_false)
        return false;
    sched_setaffinity(0, sizeof first_cores, first_cores);
    return true;
}

/* OpenBLAS maps a buffer of this size for each thread, and if it cannot, tries again for ever. */
static const size_t BLAS_BUFFER = (size_t)129 << 20;

/* The setting that keeps it from starting threads as it loads. */
static const char *one_thread(void) {
    return openblas_get_parallel() == OPENBLAS_ON_OPENMP ? "OMP_NUM_THREADS=1"
                                                         : "OPENBLAS_NUM_THREADS=1";
}

/* A setenv at this stage would be undone by the C library's own start. */
static void restart_with(const char *setting, char **argv, char **environment) {
    size_t count = 0, kept = 0;
    for (; environment[count]; count++)
        if (strcmp(environment[count], setting) == 0)
            return;
    char **changed = calloc(count + 2, sizeof *changed);
    if (!changed)
        return;
    for (size_t e = 0; e < count; e++)
        if (strncmp(environment[e], setting, strcspn(setting, "=") + 1) != 0)
            changed[kept++] = environment[e];
    changed[kept] = (char *)setting;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    execve((const char *)getauxval(AT_EXECFN), argv, changed);
    free(changed);
}

static void before_libraries(int argc, char **argv, char **environment) {
    (void)argc;
    sched_getaffinity(0, sizeof first_cores, first_cores);
    if (isinf(process_limit()))
        return;
    restart_with(one_thread(), argv, environment);
    /* The OpenMP build keeps one for its only thread, beside the caller's. */
    const size_t buffers = openblas_get_parallel() == OPENBLAS_ON_OPENMP ? 2 : 1,
                 needed = buffers * BLAS_BUFFER + ((size_t)16 << 20);
    void *room = mmap(NULL, needed, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) {
        dprintf(STDERR_FILENO,
                "%s: the limit on memory, of %.0f MB, leaves no room for the %zu MB that OpenBLAS "
                "needs: raise `ulimit -v` or `ulimit -d`\n",
                program_name, process_limit() / 1e6, needed / 1000000);
        _exit(UNFINISHED);
    }
    munmap(room, needed);
}

/* The loader calls this before it starts any library. */
__attribute__((used, section(".preinit_array"))) static void (*const first_of_all)(
    int, char **, char **) = before_libraries;

/* It keeps the buffer from its first call, which must come while there is still room. */
__attribute__((constructor)) static void take_blas_buffer(void) {
    double one = 1, x = 1;
    if (!isinf(process_limit()))
        cblas_dtrsv(CblasColMajor, CblasUpper, CblasNoTrans, CblasNonUnit, 1, &one, 1, &x, 1);
}
