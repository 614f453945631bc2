#include "cases/input/machine.h"
#include "tests/support/shell.h"

#include <string.h>

TEST(a_memory_limit_is_found_in_any_group_above_the_process) {
    ASSERT_STATUS(shell("mkdir -p g/slurm/job/step/task g/memory/slurm/job && cd g && "
                        "echo 9000 >slurm/memory.max && echo 7000 >slurm/job/memory.max && "
                        "echo max >slurm/job/step/task/memory.max && "
                        "echo 5000 >memory/slurm/memory.limit_in_bytes"),
                  0);
    write_text("second", "0::/slurm/job/step/task\n");
    write_text("first", "5:cpu:/other\n4:memory:/slurm/job\n0::/\n");
    write_text("outside", "0::/elsewhere\n");
    ASSERT_NEAR(group_memory_limit("second", "g"), 7000, 0);
    ASSERT_NEAR(group_memory_limit("first", "g"), 5000, 0);
    ck_assert(isinf(group_memory_limit("outside", "g")));
    write_text("g/memory.max", "3000\n"); /* a container sees its own group as the root */
    ASSERT_NEAR(group_memory_limit("outside", "g"), 3000, 0);
}

static const char *const PROCESSORS[][2] = {
    {"cpu family\t: 6\nmodel\t\t: 85\nmodel name\t: Xeon 8\n", "Xeon 8"},
    {"processor\t: 0\ncpu\t\t: POWER9\n", "POWER9"},
    {"processor\t: 0\nCPU implementer\t: 0x41\nCPU variant\t: 0x3\nCPU part\t: 0xd0c\n",
     "Arm, implementer 0x41, part 0xd0c"}};

TEST_EACH(a_processor_is_named_on_each_architecture, LENGTH(PROCESSORS)) {
    write_text("info", PROCESSORS[_i][0]);
    json_t *name = processor_name("info");
    ck_assert_str_eq(json_string_value(name), PROCESSORS[_i][1]);
    json_decref(name);
}

/* ASan cannot start under such a limit, so its build is tried without one. */
TEST_EACH(a_low_limit_on_memory_never_hangs, 5) {
    const outcome run =
        shell("%s ulimit -v %d\n timeout -s KILL 20 flexy run cantilever --no-figures",
              is_sanitized() ? "#" : "", 150000 + 50000 * _i);
    if (_i < 3 && run.status != 0) {
        ASSERT_STATUS(run, 3);
        ASSERT_CONTAINS(run.err, "memory");
    } else {
        ASSERT_STATUS(run, 0);
    }
}

TEST(a_job_has_every_core_though_openmp_ties_its_parent) {
    const outcome run =
        shell("OMP_PROC_BIND=true flexy study swing --vary analysis.end=1e6,2e6 -j2 --out o & "
              "until job=$(grep -ls \"^PPid:.$!$\" /proc/[0-9]*/status | head -n 1); [ -n \"$job\" "
              "]; do sleep 0.01; done; "
              "own=$(grep Cpus_allowed: /proc/$$/status); "
              "for try in $(seq 500); do grep -qxF \"$own\" $job && echo same && break; sleep "
              "0.01; done; "
              "kill -KILL $!");
    ASSERT_CONTAINS(run.out, "same");
}
