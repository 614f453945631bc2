/* What a solve's audit of itself costs. */
#include "bench/peers/peers.h"
#include "bench/workloads/workload.h"

#include <string.h>

json_t *audit_result(void) {
    json_t *result =
        result_new("audit", "What does the audit cost?",
                   "Each ratio is the CPU time of a whole solve over that of the same solve with "
                   "its audit turned off, taken in turn on one processor.");
    json_t *targets = targets_new(result, "targets");
    static const side ONE_THREAD = {0};
    static workload list[MOST_WORKLOADS];
    const size_t count = workloads_list(list);
    for (const workload *each = list; each < list + count; each++) {
        if (!each->is_unaudited)
            continue;
        const char *audited = strchr(each->name, '/') + 1;
        peer_timing found = peer_timing_run(result, (contender){&ONE_THREAD, each->name},
                                            (contender){&ONE_THREAD, audited}, 16);
        target_row(targets, audited, found.time, 1.05, false);
        peer_timing_free(&found);
    }
    return result;
}
