#include "tests/support/outputs.h"

#include <stdlib.h>
#include <string.h>

void flexy_on(const char *scene, const char *command, const char *options) {
    write_text("s.yaml", scene);
    ASSERT_STATUS(shell("flexy %s s.yaml --no-figures --out o %s", command, options), 0);
}

void solve_scene(const char *scene, const char *options) {
    flexy_on(scene, "run", formatted("--no-frames %s", options));
}

double probe_cell(const char *column, int row) {
    return csv_number("o/probes.csv", column, row);
}

double probe_axis(const char *name, int axis, int row) {
    return probe_cell(formatted("%s.%c", name, "xyz"[axis]), row);
}

curve_points figure_curve(const char *file, int panel, const char *label) {
    const size_t rows = (size_t)csv_rows(file);
    const char *const *x = csv_column(file, "x"), *const *y = csv_column(file, "y");
    const char *const *panels = csv_column(file, "panel");
    const char *const *labels = csv_column(file, "series");
    double *found = kept_memory(2 * rows * sizeof *found);
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        if (strtol(panels[row], NULL, 10) != panel || strcmp(labels[row], label) != 0)
            continue;
        found[count] = strtod(x[row], NULL);
        found[rows + count++] = strtod(y[row], NULL);
    }
    return (curve_points){count, found, found + rows};
}

double polygons_area(curve_points points) {
    const double *x = points.x, *y = points.y;
    double total = 0, own = 0;
    for (size_t p = 1, first = 0; p < points.count; p++) {
        if (isnan(x[p])) {
            total += fabs(own) / 2;
            own = 0;
            first = p + 1;
        } else if (p > first) {
            own += (x[p - 1] - x[first]) * (y[p] - y[first]) -
                   (y[p - 1] - y[first]) * (x[p] - x[first]);
        }
    }
    return total;
}

number_list frame_array(int frame, const char *name, int width) {
    const char *text =
        strstr(read_text(formatted("o/frames/frame-%05d.vtu", frame)),
               width ? formatted("Name=\"%s\" NumberOfComponents=\"%d\"", name, width)
                     : formatted("Name=\"%s\" format", name));
    if (!text)
        ck_abort_msg("frame %d has no array %s of width %d", frame, name, width);
    text += strcspn(text, ">") + 1;
    double *each = kept_memory(strcspn(text, "<") * sizeof *each);
    size_t count = 0;
    for (char *end; each[count] = strtod(text, &end), end != text; text = end)
        count++;
    return (number_list){count, each};
}
