/* An integrator: Störmer and Verlet's, in the velocity form. It is explicit and symplectic. A
 * viscous force sees the velocity of half a step before, so under damping the order falls to 1. */
#include <flexy/plugin.h>

static void kick(const flexy_motion *motion, double time, const double *f, double *v) {
    for (size_t i = 0; i < motion->count; i++)
        v[i] += time * f[i] / motion->mass[i];
}

static bool step(const flexy_motion *motion, double t, double h, double *u, double *v) {
    double *f = motion->spare; /* the last step has left it there */
    if (motion->steps == 0)
        motion->force(motion, t, u, v, f);
    kick(motion, h / 2, f, v);
    for (size_t i = 0; i < motion->count; i++)
        u[i] += h * v[i];
    motion->force(motion, t + h, u, v, f);
    kick(motion, h / 2, f, v);
    return true;
}

static const flexy_integrator verlet = {
    .name = "verlet",
    .summary = "velocity Verlet",
    .order = 2,
    .step = step,
    .traits = {.promises =
                   FLEXY_KEEPS_MOMENTUM | FLEXY_KEEPS_ANGULAR_MOMENTUM | FLEXY_KEEPS_ENERGY},
};

FLEXY_PLUGIN(.integrator = &verlet);
