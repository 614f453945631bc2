/* The inextensible cantilever under a dead load across its tip, in elliptic integrals. */
#ifndef REFERENCE_ELASTICA_H
#define REFERENCE_ELASTICA_H

/* In units of the length; the deflection is along the load. */
typedef struct {
    double along, deflection;
} elastica_point;

/* At arc length s, from 0 at the clamp to 1 at the tip, for a load PL^2/EI from 1e-3 to 100. */
elastica_point elastica_at(double load, double s);

/* The tip of the same beam, when linear elasticity is applied in one frame that turns by the beam's
 * mean slope. */
elastica_point one_frame_tip(double load);

#endif
