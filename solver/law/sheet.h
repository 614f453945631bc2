/* A sheet in plane stress thins as it stretches. Its 2D law does not say how much, so the thickness
 * comes from the 3D law that it stands for: that at which the stress across the sheet vanishes. */
#ifndef FX_SHEET_H
#define FX_SHEET_H

#include "flexy/method.h"
#include "math/tensor.h"

/* The sheet is taken to be gone at this share of its rest thickness, and no thinner. */
static const double FX_THINNEST = 0.01;

typedef struct {
    double thickness; /* over that at rest */
    tensor P;         /* the 3D law's stress */
} fx_sheet;

/* For a built-in isotropic law and its reduced moduli. */
fx_sheet fx_sheet_at(const flexy_law *law, const flexy_moduli *reduced, tensor H, tensor R);

#endif
