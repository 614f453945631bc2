#include "cases/catalogue/laws/contraction.h"
#include "cases/catalogue/laws/law_cost.h"
#include "cases/catalogue/laws/material_test.h"
#include "cases/harness/harness.h"
#include "cases/harness/method_list.h"

static const char PRINCIPAL[] = "the law, written in principal stretches";

static exact_solid solid_for(const variant *method, int dim, double poisson) {
    return (exact_solid){exact_law_named(method->law ? method->law->name : "hooke"), dim,
                         (dim == 2 ? plane_stress_constants : solid_constants)(1, poisson)};
}

/* Lines are exact, and markers measured, in 3D. */
static void curves_of(case_run *t, json_t *table, json_t *panels[2], const variant *method,
                      int dim) {
    const exact_solid solid = solid_for(method, dim, 0.3), in_3d = solid_for(method, 3, 0.3);
    json_t *lines[2] = {NULL}, *marks[2] = {NULL};
    for (int p = 0; p < 2 && dim == 3 && method->law; p++) {
        lines[p] = panel_series(panels[p], pen_like(method->pen, NULL, 0), LINE);
        marks[p] = panel_series(panels[p], method->pen, MARKERS);
    }
    double pulled = 0, sheared = 0;
    for (int k = 0; k <= 32; k++) {
        const double stretch = 0.75 + k / 48.0, gamma = k / 32.0;
        const matrix F = {{{1, gamma, 0}, {0, 1, 0}, {0, 0, 1}}};
        const uniaxial_state bar = uniaxial_tension(&solid, stretch);
        matrix thinned = F;
        thinned.m[2][2] = dim == 2 ? sheet_thickness(&in_3d, F) : 1;
        const matrix stress = cauchy_from_piola(exact_stress(&solid, F), thinned);
        series_point(lines[0], stretch, bar.force);
        series_point(lines[1], gamma, stress.m[0][1]);
        if (k % 4)
            continue;
        const uniaxial_state found = pull(t, (refinement_level){method, dim, 1}, 0.3, stretch);
        const probe_value probed = stress_under(t, (refinement_level){method, dim, 1}, F);
        pulled = larger(pulled,
                        larger(fabs(found.force - bar.force), fabs(found.lateral - bar.lateral)));
        sheared = larger(sheared,
                         largest_difference(dim == 2 ? 8 : 9, probed.v, (const double *)&stress));
        series_point(marks[0], stretch, found.force);
        series_point(marks[1], gamma, probed.v[1]);
    }
    table_row(table, "%s %d %.1e %.1e", method->pen.label, dim, pulled, sheared);
    check_below(t, TEXT("uniaxial.%s.%dd", method->name, dim), pulled, 1e-10, PRINCIPAL);
    check_below(t, TEXT("shear.%s.%dd", method->name, dim), sheared, 1e-10, PRINCIPAL);
}

static void curves(case_run *t, const method_list *laws) {
    json_t *table = table_new(t->result, "curves",
                              "The largest errors of force and side stretch in tension, and of "
                              "Cauchy's stress in simple shear.",
                              "method:Method|dim:Dim.|uniaxial:Uniaxial|shear:Shear");
    json_t *figure = figure_new(t->result, "curves-plot",
                                "Each law in 3D: exact as lines, and measured as markers.", 2);
    json_t *panels[2] = {
        figure_plot(figure, "Uniaxial", (axis){"Stretch"}, (axis){"Force per rest area / E"}),
        figure_plot(figure, "Simple shear", (axis){"Shear, γ"}, (axis){"Shear stress / E"})};
    for (int dim = 2; dim <= 3; dim++) {
        EACH_IN(law, *laws) {
            if (exact_law_named(law->name))
                curves_of(t, table, panels, law, dim);
        }
        curves_of(t, table, panels, &SIMPLEX, dim);
    }
    json_t *springs = panel_series(panels[0], SPRINGS.pen, MARKERS);
    for (int k = 1; k <= 8; k++)
        series_point(springs, 0.75 + k / 12.0,
                     pull(t, (refinement_level){&SPRINGS, 3, 3}, 0.3, 0.75 + k / 12.0).force);
}

static double hanging_error(case_run *t, refinement_level at) {
    const exact_solid solid = solid_for(at.method, at.dim, 0);
    return fabs(hang(t, at, 0.5) - hanging_stretch(&solid, 0.5));
}

static void hanging_bar(case_run *t, const method_list *laws) {
    json_t *table = table_new(t->result, "hanging",
                              "The length of a hanging bar of unit length, whose weight per area "
                              "is E/2, on 32 cells.",
                              "method:Method|length:Length|exact:Exact");
    const refinement_report errors = refinement_report_new(
        t, "hanging-error", "The error in that length.", "Cells along the bar, n", "Error");
    const double linear = 1.25;
    EACH_IN(law, *laws) {
        const exact_solid solid = solid_for(law, 2, 0);
        if (!solid.law)
            continue;
        table_row(table, "%s %.5f %.5f", law->name, hang(t, (refinement_level){law, 2, 32}, 0.5),
                  hanging_stretch(&solid, 0.5));
        for (int dim = 2; dim <= 3; dim++) {
            const refinement up = {law, dim, 4, 4, hanging_error};
            const phrase name = phrase_of("hanging.%s.%dd", law->name, dim);
            if (fabs(hanging_stretch(&solid, 0.5) - linear) < 1e-12) {
                check_below(t, name.text, hanging_error(t, (refinement_level){law, dim, 4}), 1e-12,
                            "linear elements are exact at the nodes of a linear bar");
                continue;
            }
            const refinement_result found = run_refinement(t, errors, up);
            check_order(t, name.text, found, 2, 2.2,
                        "each cell takes the stretch of its middle, which is of second order");
            if (law->law == flexy_law_named("neo-hookean"))
                series_slope(found.series, 2, false);
        }
    }
    const double simplex = hang(t, (refinement_level){&SIMPLEX, 2, 32}, 0.5);
    table_row(table, "%s %.5f %.5f", SIMPLEX.name, simplex, linear);
    table_row(table, "%s %.5f %.5f", SPRINGS.name,
              hang(t, (refinement_level){&SPRINGS, 2, 32}, 0.5), linear);
    check_near(t, "hanging.simplex", simplex, linear, 1e-4, "Hooke's law: 1 + weight / 2E");
}

static void orthotropic_plate(case_run *t) {
    static const orthotropic_sheet ply = {{10, 1}, 0.5, 0.3};
    const char *caption = "An orthotropic plate, with E₁ = 10, E₂ = 1, G = 0.5 and ν₁₂ = 0.3, "
                          "pulled at an angle to its grain. Strains are per unit stress.";
    json_t *table = table_new(t->result, "orthotropic", caption,
                              "angle:Angle|xx:xx|yy:yy|xy:Shear|error:Largest error");
    json_t *panel = figure_plot(figure_new(t->result, "orthotropic-plot", caption, 1), NULL,
                                (axis){"Angle of the grain, degrees"}, (axis){"Strain / stress"});
    json_t *lines[3], *marks[3];
    for (int i = 0; i < 3; i++) {
        lines[i] = panel_series(panel, pen_like(EXACT, i ? NULL : "exact", 0), LINE);
        marks[i] = panel_series(
            panel, pen_like(LOCAL.pen, (const char *[]){"along", "across", "shear"}[i], i),
            MARKERS);
    }
    double worst[2] = {0};
    for (int degrees = 0; degrees <= 90; degrees += 3) {
        double exact[3];
        off_axis_strain(&ply, degrees / DEGREES, exact);
        for (int i = 0; i < 3; i++)
            series_point(lines[i], degrees, exact[i]);
        for (int dim = 2; dim <= 3 && degrees % 15 == 0; dim++) {
            const probe_value e =
                pull_off_axis(t, (refinement_level){&DEGREE[1], dim, 2}, &ply, degrees / DEGREES);
            const double error = largest_difference(3, e.v, exact);
            worst[dim - 2] = larger(worst[dim - 2], error);
            if (dim == 3)
                continue;
            table_row(table, "%d %.4f %.4f %.4f %.1e", degrees, e.v[0], e.v[1], e.v[2], error);
            for (int i = 0; i < 3; i++)
                series_point(marks[i], degrees, e.v[i]);
        }
    }
    for (int dim = 2; dim <= 3; dim++)
        check_below(t, TEXT("orthotropic.%dd", dim), worst[dim - 2], 1e-8,
                    "linear theory's off-axis compliance, at a strain of 1e-10");
}

static void run(case_run *t) {
    const method_list laws = every_law(&DEGREE[1]);
    curves(t, &laws);
    hanging_bar(t, &laws);
    orthotropic_plate(t);
    poisson_ratios(t, &laws);
    locking(t);
    compare_cost(t);
}

const verification_case laws_case = {
    .name = "laws",
    .question = "Does each law give its own exact curves, and what does Green's strain cost?",
    .setup = "A unit block is pulled between rollers and sheared, a bar with ν = 0 hangs between "
             "rollers, and an orthotropic plate is pulled across its grain; 2D is plane stress. A "
             "thick ring in plane strain shows locking. Last, cantilevers of degree 3 are bent and "
             "swung under hooke and stvk, and the work is counted.",
    .run = run,
    .test_plugin = test_plugin_moduli,
};
