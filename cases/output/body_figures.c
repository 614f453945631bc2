#include "cases/output/body_figures.h"

#include "reports/text.h"

#include <math.h>
#include <stdlib.h>

double magnification_of(const flexy_model *model, const double *u) {
    surface rest = surface_of(model, 0);
    double largest = 0;
    for (size_t dof = 0; dof < rest.points * (size_t)rest.dim; dof++)
        largest = fmax(largest, fabs(u[dof]));
    const double wanted = 0.1 * surface_size(&rest) / largest,
                 power = pow(10, floor(log10(wanted)));
    surface_free(&rest);
    if (!(wanted >= 10 && wanted < 1e13))
        return 1;
    return power * (wanted >= 5 * power ? 5 : wanted >= 2 * power ? 2 : 1);
}

static double von_mises(const double s[9]) {
    const double normal = hypot(hypot(s[0] - s[4], s[4] - s[8]), s[8] - s[0]) / sqrt(2);
    return hypot(normal, sqrt(3) * hypot(hypot(s[1] + s[3], s[2] + s[6]), s[5] + s[7]) / 2);
}

static const pen AT_REST = {"at rest", GREY, 0};

void draw_stress(json_t *result, const char *name, const char *caption, const flexy_model *model,
                 const flexy_state *state) {
    surface b = surface_of(model, MOST_COLOURED_CELLS);
    double *stress = calloc(b.points + 1, 9 * sizeof *stress);
    if (b.x && stress && flexy_nodal_field(state, FLEXY_STRESS, stress, NULL) == FLEXY_OK) {
        for (size_t node = 0; node < b.points; node++)
            stress[node] = von_mises(stress + 9 * node);
        const double scale = magnification_of(model, flexy_displacement(state));
        json_t *panel = figure_shape(figure_new(result, name, caption, 1),
                                     scale > 1 ? TEXT("Displacement × %g", scale) : NULL,
                                     b.dim == 2 ? "x" : NULL, b.dim == 2 ? "y" : NULL);
        picture_edges(panel, &b, AT_REST, MESH);
        if (b.dim == 3)
            picture_triad(panel, &b);
        surface_pose(&b, model, flexy_displacement(state), scale);
        picture_contours(panel, &b, stress, "von Mises stress");
    }
    free(stress);
    surface_free(&b);
}

void draw_modes(json_t *result, const char *name, const flexy_model *model, int count,
                const double *frequencies, const double *shapes) {
    enum { MOST_DRAWN = 12 };
    surface b = surface_of(model, MOST_LINED_CELLS);
    const double amplitude = 0.1 * surface_size(&b);
    json_t *figure = figure_new(result, name,
                                "The lowest modes, with their frequencies in cycles per unit time.",
                                count == 4 ? 2 : 3);
    for (int mode = 0; b.x && mode < count && mode < MOST_DRAWN; mode++) {
        json_t *panel =
            figure_shape(figure, TEXT("Mode %d: %.5g", mode + 1, frequencies[mode]), NULL, NULL);
        surface_pose(&b, model, NULL, 0);
        picture_edges(panel, &b, AT_REST, MESH);
        surface_pose(&b, model, shapes + (size_t)mode * b.points * (size_t)b.dim, amplitude);
        picture_cells(panel, &b, (pen){NULL, BLUE});
    }
    surface_free(&b);
}
