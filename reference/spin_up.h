/* A beam on a hub that is spun up from rest, by Ritz's method in the hub's frame. */
#ifndef REFERENCE_SPIN_UP_H
#define REFERENCE_SPIN_UP_H

#include <stdbool.h>

typedef struct {
    double length, axial_stiffness, bending_stiffness, mass; /* L, EA, EI and rho A */
    double speed, ramp; /* the hub reaches that rate after that time, and keeps it */
} spun_beam;

/* The rate rises as t - (T / 2 pi) sin(2 pi t / T). */
double hub_angle(const spun_beam *beam, double time);

/* The line along which the centrifugal tension acts: the beam's own, which is right and gives the
 * geometric stiffness; the hub's; the chord; or the straight line that fits the mass best. */
typedef enum { ALONG_BEAM, ALONG_HUB, ALONG_CHORD, ALONG_MEAN_AXIS } tension_line;

/* How far the tip is behind the hub's line at the times k * interval, for k below count. False if
 * that cannot be found. */
bool spin_up_lag(const spun_beam *beam, tension_line line, double interval, int count, double *lag);

/* The beam's stretch at the final speed, to first order. */
double steady_extension(const spun_beam *beam);

/* The first bending frequency at rest. Without geometric stiffness the beam diverges past it. */
double divergence_speed(const spun_beam *beam);

#endif
