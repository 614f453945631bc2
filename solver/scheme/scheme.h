/* A scheme turns nodal displacements into nodal forces, in three passes: gradients at its points,
 * their alignment (which is not its business), and the force. */
#ifndef FX_SCHEME_H
#define FX_SCHEME_H

#include "body/matrix.h"

extern const flexy_scheme fx_variational, fx_nodal, fx_original;

/* The body, its material and its discretisation: all that a scheme may know. */
typedef struct {
    fx_grid grid;
    flexy_method method;
    const flexy_law *law;
    flexy_moduli moduli;
    double damping;
    /* Filled by the scheme. */
    flexy_lattice points;
    const double *point_volume;
    size_t scratch_size; /* doubles that its tangent needs */
    const void *data;
} fx_medium;

/* The motion at one instant, at the nodes and at the scheme's points. */
typedef struct {
    const double *u;
    const double *v; /* NULL where nothing is viscous */
    double young_factor;
    tensor *H, *rate; /* the gradients of u and v */
    tensor *blend, *R;
    const tensor *gap; /* NULL, or a change of H by which the stress is extrapolated */
} fx_kinematics;

/* A direction's share in a change of displacement and in a change of velocity. */
typedef struct {
    double displacement, velocity;
} fx_shares;

/* The elastic energy, and the point that has the least of its rest volume. */
typedef struct {
    double energy, least_volume;
    size_t least_point;
} fx_strain;

static inline void fx_strain_note(fx_strain *strain, size_t point, double volume) {
    if (volume < strain->least_volume) {
        strain->least_volume = volume;
        strain->least_point = point;
    }
}

struct flexy_scheme_kernels {
    bool has_energy;        /* its force is a gradient, where the alignment is pointwise */
    bool integrates_stress; /* it sees the displacement only through each point's H */
    bool has_switches;
    int extra_reach;       /* see fx_grid */
    flexy_method defaults; /* for the switches */
    flexy_status (*prepare)(fx_medium *medium, fx_pool *pool, flexy_error *error);
    void (*gradient)(const fx_medium *medium, const double *field, tensor *gradient);
    /* Adds the force; or, given dR, its change when the rotations alone change by that. */
    void (*force)(const fx_medium *medium, const fx_kinematics *now, const tensor *dR, double *f);
    /* Adds minus the force's derivative. A rotation that is blended from afar is held fixed. */
    void (*tangent)(const fx_medium *medium, const fx_kinematics *now, fx_shares shares,
                    double *scratch, fx_matrix *K);
    /* The elastic energy; NULL sums the law's over the points. */
    double (*energy)(const fx_medium *medium, const fx_kinematics *now);
};

/* Whether each point's rotation follows its own gradient alone. */
static inline bool fx_turns_pointwise(const flexy_method *method) {
    return method->alignment->turns && !method->alignment->blend;
}

#endif
