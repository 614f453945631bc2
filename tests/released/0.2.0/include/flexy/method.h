/* Methods are constant descriptors, so that one of your own can stand wherever ours do.
 *
 * A tensor is nine doubles, row by row. In 2D it is padded to 3 x 3: a deformation gradient or a
 * rotation with 1 in the last corner, any other with 0.
 *
 * Name the members that you fill in, and leave the rest at zero. Later releases take new members
 * out of `reserved`, and add them to the end of the structs that you are only handed. */
#ifndef FLEXY_METHOD_H
#define FLEXY_METHOD_H

#include "flexy/mesh.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct flexy_method flexy_method;
typedef struct flexy_mesh flexy_mesh;
typedef struct flexy_motion flexy_motion;

/* What a method of your own can promise. `flexy verify` measures them all, and judges those made.
 */
enum {
    FLEXY_PROPER = 1 << 0,    /* R is a rotation, where det F > 0 */
    FLEXY_POLAR = 1 << 1,     /* and is the one that maximises tr(R^T F) */
    FLEXY_ROBUST = 1 << 2,    /* those two, as far as promised, hold for any F */
    FLEXY_INVARIANT = 1 << 3, /* a rigid turn gives no force, and turns a deformed body's forces */
    FLEXY_ISOTROPIC = 1 << 4, /* forces do not depend on how the rest shape is turned */
    FLEXY_HOOKEAN = 1 << 5,   /* a small strain obeys Hooke's law, with the material's moduli */
    FLEXY_UNIFORM = 1 << 6,   /* a large uniform strain gives the exact stress */
    FLEXY_EXACT_TANGENT = 1 << 7,
    FLEXY_KEEPS_MOMENTUM = 1 << 8,
    FLEXY_KEEPS_ANGULAR_MOMENTUM = 1 << 9,
    FLEXY_KEEPS_ENERGY = 1 << 10, /* so a force is a gradient, and its tangent symmetric */
    FLEXY_RECOVERS = 1 << 11,     /* a body that is flattened or inside out returns to its shape */
    FLEXY_STABLE = 1 << 12,       /* an integrator lets no linear vibration grow, at any step */
    FLEXY_DAMPED_ORDER = 1 << 13  /* and keeps its order where the force depends on velocity */
};

typedef struct {
    const char *name;
    double value;
    double least, most; /* both 0 for no limits */
} flexy_parameter;

/* What the library must know of a method of your own. Its functions are called from the thread that
 * called the library, and only with finite numbers. */
typedef struct {
    unsigned promises;
    /* The largest error of an entry of R, of a stress over E, or of a force over E times a cell's
     * face: about 1e-6 in single precision, and at most 1e-4. 0 stands for 1e-13. */
    double accuracy;
    int only_dim;       /* 2 or 3; 0 for both */
    const char *equals; /* the built-in law that a law or a force routine reproduces */
    const flexy_parameter *parameters; /* NULL, or ending with one that has no name */
    /* The functions are handed the parameters' values, in that order, and this state. */
    void *state;
    /* Called as each model is made, and may put a state of that model's own in its place. It
     * returns NULL, or why it cannot go on. Only a force routine is given a mesh. */
    const char *(*start)(const double *parameters, const flexy_mesh *mesh, void **state);
    void (*stop)(void *state);
    /* A blend or a force routine that reads nothing of the grid, and so works on any mesh. */
    bool needs_no_lattice;
    bool needs_simplices; /* such a routine takes only linear triangles and tetrahedra; a box is cut
                             into them */
    const struct flexy_array_calls *arrays; /* Flexy's own, for methods in Python */
    void *reserved[6];
} flexy_traits;

/* Finds the rotation R of F; ours find the proper one that maximises tr(R^T F). */
typedef struct {
    const char *name;
    const char *summary;
    bool remembers; /* it improves on the R that it is given: that of the last accepted step */
    void (*extract)(int dim, size_t count, const double *F, double *R, const flexy_method *method);
    int order; /* promised in L2, under `variational` of degree 2; 0 promises none */
    flexy_traits traits;
} flexy_extractor;

/* The points at which a scheme measures strain: a lattice in the box, the first index fastest. */
typedef struct {
    size_t count;
    int shape[3];
    const double *coordinate[3]; /* ascending, shape[a] of them */
    const double *mass;          /* what each point stands for */
    bool periodic[3];
    double *spare; /* scratch space for a blend: 18 doubles a point */
    int cells[3];  /* of the grid */
    /* Each point's element, unless that is NULL as under finite differences; and its piece of the
     * body, unless that is NULL for one piece. */
    const int *element, *piece;
    size_t element_count, piece_count;
} flexy_lattice;

/* Chooses the tensor whose rotation each point is aligned with. */
typedef struct {
    const char *name;
    const char *summary;
    bool turns; /* false leaves R the identity */
    /* Replaces each F by a linear blend of them all. NULL leaves each point its own. */
    void (*blend)(const flexy_lattice *points, double *F, const flexy_method *method);
    int order; /* as an extractor's */
    flexy_traits traits;
} flexy_alignment;

typedef struct {
    int dim;
    double lambda, mu; /* in plane stress, lambda is the reduced one */
    /* NULL unless the material is anisotropic; lambda and mu are then its means over direction.
     * 6 x 6 in 2D too, in the order xx, yy, zz, yz, xz, xy, for engineering shear. */
    const double *stiffness;
    const double *parameters; /* the law's own: see flexy_traits */
    void *state;
} flexy_moduli;

/* A law sees H = F - I, which keeps the digits of a small strain, and the aligning rotation R. */
typedef struct {
    const char *name;
    const char *summary;
    bool objective; /* it needs no alignment, so takes only `local`: R is the rotation of F */
    /* Per rest volume; then the first Piola-Kirchhoff stress, and its change when H and R change.
     * Only the stress is needed: without the others energies are NaN, and it is differenced. */
    double (*energy)(const flexy_moduli *moduli, const double *H, const double *R);
    void (*stress)(const flexy_moduli *moduli, const double *H, const double *R, double *P);
    void (*variation)(const flexy_moduli *moduli, const double *H, const double *R,
                      const double *dH, const double *dR, double *dP);
    int order; /* as an extractor's */
    flexy_traits traits;
} flexy_law;

/* The elements of one shape, as a force routine sees them. They may be of either orientation. */
typedef struct {
    flexy_shape shape;
    int degree;
    size_t count, nodes_each;
    const size_t *nodes; /* of one element after another */
    /* Where each of an element's nodes lies in the unit square, cube or simplex: dim coordinates.
     */
    const double *reference;
    const double *lambda, *mu; /* each element's */
    void *reserved[4];
} flexy_element_block;

/* The grid as a force routine sees it. Nodes are numbered with the first index fastest, and a nodal
 * vector holds dim doubles a node. A cell has degree + 1 nodes each way, at Lobatto's points. */
struct flexy_mesh {
    int dim, degree;
    int shape[3]; /* the nodes along each box axis; the last is 1 in 2D */
    size_t nodes;
    const double *rest;
    double lambda, mu;
    const double *parameters; /* the routine's own: see flexy_traits */
    void *state;
    /* Only for a routine that needs no lattice. Its `shape` is 0, and the moduli above are those of
     * the first material. */
    size_t block_count;
    const flexy_element_block *blocks;
};

typedef struct {
    const char *name;
    const char *summary;
    int order;       /* promised in L2; 0 promises none */
    bool has_degree; /* then the degree is added to the order */
    const struct flexy_scheme_kernels
        *kernels; /* of a built-in scheme; yours is a force routine: */
    int reach;    /* how many nodes past its own cells a node's force depends on */
    /* The elastic energy at a displacement u; then the elastic force, and its change along du, each
     * added to zeros. As with a law, only the force is needed. */
    double (*energy)(const flexy_mesh *mesh, const double *u);
    void (*force)(const flexy_mesh *mesh, const double *u, double *f);
    void (*variation)(const flexy_mesh *mesh, const double *u, const double *du, double *df);
    flexy_traits traits;
} flexy_scheme;

enum { FLEXY_SPARE_VECTORS = 16 };

/* The equations M u'' = f(t, u, v) as an integrator sees them. Each vector has `count` doubles, dim
 * a node. Every call first puts the constrained components of u and v where the supports have them
 * at t, and answers 0 for those components; so an integrator need not treat them apart. */
struct flexy_motion {
    int dim;
    size_t count;
    const double *mass; /* the diagonal of M, which is positive */
    const bool *constrained;
    /* Writes the elastic, viscous and applied forces together. */
    void (*force)(const flexy_motion *motion, double t, const double *u, const double *v,
                  double *f);
    /* Factors by_mass M + by_damping C + by_stiffness K at that state, where C = -df/dv and
     * K = -df/du. Returns false if that is singular. */
    bool (*factor)(const flexy_motion *motion, double t, const double *u, const double *v,
                   double by_mass, double by_damping, double by_stiffness);
    /* Replaces a right side by the solution, with the last factors. */
    void (*solve)(const flexy_motion *motion, double *x);
    double *spare; /* FLEXY_SPARE_VECTORS vectors in a row, which are kept from step to step */
    /* The steps of this length that lead up to this one. At 0 any history or factors are void: the
     * run has begun, the step has changed, a load has jumped or a support has let go. */
    size_t steps;
    const double *parameters; /* the integrator's own: see flexy_traits */
    void *state;
};

typedef struct {
    const char *name;
    const char *summary;
    int order;                           /* 0 where it varies, or where none is promised */
    const struct flexy_stepper *stepper; /* of a built-in integrator; yours has these instead: */
    /* Takes u and v from t to t + h, for a fixed h. Returns false to give up. */
    bool (*step)(const flexy_motion *motion, double t, double h, double *u, double *v);
    flexy_traits traits; /* it is started for each motion that is solved */
} flexy_integrator;

/* The four switches of the finite-difference schemes. The first value leaves it to the scheme. */
typedef enum { FLEXY_INTERIOR_DEFAULT, FLEXY_NAVIER, FLEXY_SIMPLIFIED } flexy_interior;
typedef enum { FLEXY_DIFFERENCES_DEFAULT, FLEXY_CENTRAL, FLEXY_FORWARD } flexy_differences;
typedef enum { FLEXY_BOUNDARY_DEFAULT, FLEXY_MIXED, FLEXY_PLAIN } flexy_boundary;
typedef enum {
    FLEXY_DERIVATIVE_DEFAULT,
    FLEXY_COVARIANT,
    FLEXY_PARTIAL,
    FLEXY_PRINTED
} flexy_derivative;

/* What Newton's method iterates with: the force's derivative, or the rest stiffness turned by R. */
typedef enum { FLEXY_TANGENT_EXACT, FLEXY_TANGENT_WARPED } flexy_tangent;

/* The change of volume in a law's term (lambda / 2) theta^2: each point's own, or its projection on
 * polynomials of a lower degree in each element, which does not lock as Poisson's ratio nears 0.5.
 */
typedef enum { FLEXY_VOLUMETRIC_FULL, FLEXY_VOLUMETRIC_PROJECTED } flexy_volumetric;

/* How linear equations are solved. */
typedef enum { FLEXY_SOLVER_AUTOMATIC, FLEXY_SOLVER_DIRECT, FLEXY_SOLVER_MULTIGRID } flexy_solver;

enum { FLEXY_MAX_DEGREE = 6, FLEXY_MAX_REACH = 4 };

struct flexy_method {
    const flexy_scheme *scheme;
    const flexy_alignment *alignment;
    const flexy_extractor *rotation;
    int degree;   /* of a scheme that has one */
    int sweeps;   /* of an extractor that remembers */
    double delta; /* the half-width of the window alignment, in the box: over 0, up to 1 */
    flexy_interior interior;
    flexy_differences differences;
    flexy_boundary boundary;
    flexy_derivative second_derivative;
    /* The library fills these in for the extractor or alignment that it calls: see flexy_traits. */
    const double *parameters;
    void *state;
    flexy_tangent tangent;
    flexy_volumetric volumetric;
    flexy_solver solver;
    void *reserved[2];
};

/* The built-in methods. Each list ends with NULL and starts with the default. */
const flexy_scheme *const *flexy_schemes(void);
const flexy_alignment *const *flexy_alignments(void);
const flexy_extractor *const *flexy_extractors(void);
const flexy_law *const *flexy_laws(void);
const flexy_integrator *const *flexy_integrators(void);

/* NULL for an unknown name. */
const flexy_scheme *flexy_scheme_named(const char *name);
const flexy_alignment *flexy_alignment_named(const char *name);
const flexy_extractor *flexy_extractor_named(const char *name);
const flexy_law *flexy_law_named(const char *name);
const flexy_integrator *flexy_integrator_named(const char *name);

#endif
