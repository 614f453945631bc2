/* A scheme turns nodal displacements into nodal forces, in three passes: gradients at its points,
 * their alignment (which is not its business), and the force. */
#ifndef FX_SCHEME_H
#define FX_SCHEME_H

#include "law/material.h"
#include "linear/matrix.h"
#include "mesh/lattice.h"

extern const flexy_scheme fx_variational, fx_nodal, fx_original, fx_simplex, fx_springs,
    fx_particles;

/* The body, its materials and its discretisation: all that a scheme may know. */
typedef struct {
    fx_mesh mesh;
    flexy_method method;
    fx_material *materials; /* a scheme that integrates no stress has only one */
    size_t material_count;
    bool follows_polar;  /* the extractor's R changes with F as the polar rotation does */
    bool has_simd_polar; /* it is the one that the back ends hold */
    /* Filled by the scheme. */
    flexy_lattice points;
    const double *point_volume;
    size_t scratch_size; /* doubles that its tangent needs */
    const void *data;
} fx_discretisation;

/* The motion at one instant, at the nodes and at the scheme's points. */
typedef struct {
    const double *u;
    const double *v;       /* NULL where nothing is viscous */
    double *young_factors; /* of each material */
    tensor *H, *rate;      /* the gradients of u and v */
    tensor *blend, *R;
    const tensor *gap; /* NULL, or a change of H by which the stress is extrapolated */
    bool is_warped;    /* set only for a tangent that is */
    const tensor
        *prestress; /* set only for its geometric stiffness, which the scalar passes hold */
    /* NULL unless the method projects. A force's pass finds the first for itself, and the stress is
     * linearised about the second: see variational/volumetric.h. */
    double *pressure, *tangent_pressure;
} fx_kinematics;

/* A tangent is `displacement` times the stiffness, plus `velocity` times the damping. */
typedef struct {
    double displacement, velocity;
    bool is_warped; /* the stiffness is that at rest, turned by R */
} fx_coefficients;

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

/* Which of the SIMD kernels can stand in for a scheme's own. */
typedef enum { FX_NO_SIMD, FX_SIMD_ELEMENTS, FX_SIMD_NODES } fx_simd_kind;

struct flexy_scheme_kernels {
    bool has_energy;        /* its force is a gradient, where the alignment is pointwise */
    bool integrates_stress; /* it sees the displacement only through each point's H */
    bool has_switches;
    bool has_own_law;  /* it takes only a linear law, and holds that itself */
    bool is_objective; /* it needs no alignment */
    bool needs_no_lattice;
    bool can_project;             /* the change of volume */
    bool splits_cells;            /* into simplices */
    fx_differencing differencing; /* unless a switch says otherwise */
    fx_simd_kind simd;
    int reach; /* how many nodes past its own elements a node's force depends on */
    /* For the estimate of memory: its points in a cell of that degree, and its doubles at each. */
    double (*points_a_cell)(int dim, int degree);
    int doubles_a_point[4]; /* by dimension */
    flexy_method defaults;  /* for the switches */
    flexy_status (*prepare)(fx_discretisation *discrete, fx_pool *pool, flexy_error *error);
    void (*gradient)(const fx_discretisation *discrete, const double *field, tensor *gradient);
    /* Adds the force; or, given dR, its change when the rotations alone change by that. */
    void (*force)(const fx_discretisation *discrete, const fx_kinematics *now, const tensor *dR,
                  double *f);
    /* Adds minus the force's derivative. A rotation that is blended from afar is held fixed. */
    void (*tangent)(const fx_discretisation *discrete, const fx_kinematics *now, fx_coefficients by,
                    double *scratch, const fx_matrix *K);
    /* The elastic energy; NULL sums the law's over the points. */
    double (*energy)(const fx_discretisation *discrete, const fx_kinematics *now);
    /* The first Piola-Kirchhoff stress at a node; NULL takes the law's. */
    tensor (*nodal_stress)(const fx_discretisation *discrete, const double *u, size_t node);
};

/* The number of the material at one of the scheme's points. */
static inline size_t fx_point_material(const fx_discretisation *discrete, size_t point) {
    return discrete->mesh.material ? discrete->mesh.material[discrete->points.element[point]] : 0;
}

/* Whether each point's rotation follows its own gradient alone. */
static inline bool fx_turns_pointwise(const flexy_method *method) {
    return method->alignment->turns && !method->alignment->blend;
}

static inline bool fx_projects(const flexy_method *method) {
    return method->volumetric == FLEXY_VOLUMETRIC_PROJECTED;
}

/* Whether Newton's method iterates with the warped stiffness. Where nothing turns it is exact. */
static inline bool fx_warps(const flexy_method *method) {
    return method->tangent == FLEXY_TANGENT_WARPED && method->alignment->turns;
}

#endif
