/* The workloads of a loaded plug-in. Their names do not depend on it, so that any two can meet. */
#include "bench/workloads/workload.h"
#include "cases/plugin/plugin.h"

#include <math.h>
#include <stdio.h>

size_t workloads_of_plugin(workload list[MOST_WORKLOADS]) {
    double accuracy = 1e-13;
    bool extracts = false, fits[4] = {[2] = true, [3] = true};
    for (int g = 0; g < plugin_count(); g++) {
        const plugin_method *one = plugin_at(g);
        accuracy = fmax(accuracy, one->traits.accuracy);
        extracts |= one->kind == PLUGIN_EXTRACTOR;
        for (int dim = 2; dim <= 3; dim++)
            fits[dim] &= one->traits.only_dim == 0 || one->traits.only_dim == dim;
    }
    size_t count = 0;
    for (int dim = 2; dim <= 3; dim++) {
        const int cells = dim == 2 ? 12 : 3;
        /* A tangent that is differenced keeps half of the digits. */
        const workload each[] = {
            {"rotation", &rotation_task, STANDARD, accuracy, NULL, dim, 0, ROTATIONS},
            {"force", &force_task, STANDARD, fmax(1e-9, 100 * accuracy), NULL, dim, 2, 2 * cells},
            {"tangent", &fresh_tangent_task, STANDARD, 100 * sqrt(accuracy), NULL, dim, 2, cells},
            {"explicit", &spin_task, STANDARD, 0.1, "rk45", dim, 2, cells, 5, 0.02}};
        for (size_t k = extracts ? 0 : 1; k < sizeof each / sizeof *each && fits[dim]; k++) {
            list[count] = each[k];
            snprintf(list[count++].name, sizeof list->name, "plugin/%.20s/%dd", each[k].name, dim);
        }
    }
    return count;
}
