#include "cases/catalogue/claims.h"

#include <math.h>

#define ROUND_OFF 0, 1e-12
#define CARRIED "The supports carry # of the weight", 0.95, 1.05
#define BALANCED "The floor's force misses the weight by a share of #", -0.01, 0.01
#define TO_HYBRID "The gap to the hybrid one falls as 1/E to the power #", 0.8, INFINITY
#define TO_PRIMARY "The gap to the primary one falls as the depth to the power #", 0.8, INFINITY

static const char ORDER_RULE[] = "Confirmed if the error falls at order 0.8 or more.";
static const char KEEP_RULE[] = "Confirmed if a free body keeps its momentum and energy to 1e-6.";
static const char ARCH_RULE[] =
    "Confirmed if the middle of the bottom edge ends above the corners, "
    "while they carry the weight to within 5%.";
static const char RECOVERY_RULE[] =
    "Confirmed if no side or diagonal of a cell ends more than 10% from its length, and the floor "
    "carries the weight to within 1%; limited if only the shape is right.";
static const char STIFF_RULE[] =
    "Confirmed if example 8 runs to its end, settles on its side and never gains energy; limited "
    "if it does gain energy.";
static const char TRACK_RULE[] = "Confirmed if the frame keeps up with a turning body at any "
                                 "stretch; limited if only below a mean stretch of 2.";

const claim CLAIMS[] = {
    {"classical-rotation",
     "Linear elasticity ignores translation, but errs under rotation: on the boundary, and inside "
     "a curved grid (§4.2).",
     "rigid-rotation",
     "classical",
     "false-strain",
     {{"classical",
       "Confirmed if a turn gives forces both on the boundary and inside; limited if on the "
       "boundary only. "
       "The error inside comes from a partial derivative.",
       {{"moved.classical.*", "Translation gives a force of #", ROUND_OFF},
        {"boundary.classical.*", "Rotation gives a boundary force of # times E and the area", 1e-6,
         INFINITY},
        {"inside.classical.nodal", "Inside the body it gives #", 1e-6, INFINITY}},
       {{"moved.classical.*", "Translation gives a force of #", ROUND_OFF},
        {"boundary.classical.*", "Rotation gives a boundary force of # times E and the area", 1e-6,
         INFINITY}}}},
     "The error is on the boundary only. The one that (4.13) finds inside comes from a partial "
     "derivative."},
    {"local-invariance",
     "Local alignment removes the error of rotation (§5.1).",
     "rigid-rotation",
     "forces",
     "force-by-angle",
     {{"local",
       "Confirmed if, in every scheme, no rigid turn gives a force and a deformed body's forces "
       "turn with it.",
       {{"force.local.*", "A rigid turn gives a force of # at the most", ROUND_OFF},
        {"turned.local.*", "A deformed body's forces turn with it, to #", ROUND_OFF}}}}},
    {"global-bending",
     "Global alignment still errs in large bending (§4.3.1).",
     "alignments",
     "tip-error",
     "tip-error-plot",
     {{"global",
       "Confirmed if its error grows with every load, and is over a tenth of classical's at the "
       "worst.",
       {{"global.grows", "The tip's error grows with each load, by # or more", 1e-12, INFINITY},
        {"global.share", "It reaches # of the error of linear elasticity", 0.1, INFINITY}}}}},
    {"global-locality",
     "Global alignment lets distant points affect a force (§4.3.1).",
     "alignments",
     "locality",
     "shapes",
     {{"global",
       "Confirmed if moving a node at the clamp changes the force at the tip, which it does not "
       "under local.",
       {{"locality.global.*",
         "Moving a node at the clamp changes the force at the tip by a share of #", 1e-9, INFINITY},
        {"locality.local.*", "Under local alignment the change is #", 0, 0}}}}},
    {"first-derivative",
     "At the aligned point the first covariant derivative is the partial one (5.43).",
     "curved-rod",
     "first-derivative",
     "shapes",
     {{"original",
       "Confirmed if the scheme's partial first differences give the exact forces of a uniform "
       "stress on a curved grid.",
       {{"first-derivative.*", "The forces on a face are off by #", ROUND_OFF}}}},
     "The second derivative is made covariant for this test, since the printed one adds a false "
     "force."},
    {"second-derivative",
     "On a curved grid the partial second derivative gives a false equilibrium, and (5.44) the "
     "true one.",
     "curved-rod",
     "hanging",
     "hanging-plot",
     {{"nodal",
       "Confirmed if the hanging rod converges with (5.44) and not with the partial derivative; "
       "limited if with neither. "
       "The fix is to drop the second Christoffel term of (5.44).",
       {{"hanging.partial.2d", "The order of convergence is # with the partial derivative",
         -INFINITY, 0.25},
        {"hanging.printed.2d", "It is # with (5.44)", 0.8, INFINITY}},
       {{"hanging.partial.2d", "The order of convergence is # with the partial derivative",
         -INFINITY, 0.25},
        {"hanging.covariant.2d", "It is # with one Christoffel term", 0.8, INFINITY}}}},
     "The partial derivative is wrong, but so is the printed remedy, in each of three readings."},
    {"simplified-force",
     "The interior force reduces to (λ+2μ)∇²U (5.30).",
     "waves",
     "dispersion",
     "dispersion-plot",
     {{"original",
       "Confirmed if shear waves travel within 1% of their speed. It is right for motion without "
       "curl, and the fix is interior: navier alone.",
       {{"too-fast.s.original.*", "Shear waves run at # times their true speed", 0.99, 1.01},
        {"order.p.original.2d", "Pressure waves converge at order #", 0.8, INFINITY},
        {"order.s.original-navier.2d", "With Navier's force, shear waves converge at order #", 0.8,
         INFINITY}}}}},
    {"half-curl",
     "Half the curl of U is the angle of rotation, however large (6.80).",
     "extractors",
     "half-curl",
     "half-curl-plot",
     {{"curl",
       "Confirmed if it is within 0.01 rad at every angle. It is the sine; the fix is the angle "
       "of (trace, curl), which is polar.",
       {{"half-curl.angle.*", "It misses the angle by up to # radians", 0, 0.01},
        {"half-curl.sine.*", "It equals the angle's sine to #", 0, INFINITY}}}}},
    {"incremental-alignment",
     "Half the curl, applied step by step, keeps the frames aligned (§6.3.3).",
     "extractors",
     "tracking",
     "tracking-plot",
     {{"curl",
       TRACK_RULE,
       {{"tracks.curl.*", "Below a stretch of 2 the frames lag as predicted, to #", 0, 0.1},
        {"loses-track.curl.*", "Above it they are off by # radians", 0, 0.1}},
       {{"tracks.curl.*", "Below a stretch of 2 the frames lag as predicted, to #", 0, 0.1}}}},
     "It does so only below a mean stretch of 2. Above that the frame swings from side to side."},
    {"grid-convergence",
     "The discrete model tends to its own continuous one, (6.7) (§6.1.1).",
     "manufactured",
     "loaded",
     "loaded-plot",
     {{"original",
       "Confirmed if the error falls at order 0.8 or more on even and on curved grids; limited if "
       "on even ones only. "
       "The covariant second derivative fixes the rest.",
       {{"loaded.original.even", "The order is # on an even grid", 0.8, INFINITY},
        {"held.original", "It is # on a curved one", 0.8, INFINITY}},
       {{"loaded.original.even", "The order is # on an even grid", 0.8, INFINITY},
        {"held.original-covariant", "With the covariant derivative it is # there", -INFINITY,
         INFINITY}}},
      {"nodal",
       ORDER_RULE,
       {{"held.nodal.*", "The order is # with every face held", 0.8, INFINITY},
        {"loaded.nodal", "It is # with loaded faces", 0.8, INFINITY}}},
      {"variational",
       ORDER_RULE,
       {{"l2.degree-[1-4].?d", "The order is # at degrees 1 to 4", 0.8, INFINITY}}}},
     "At large strain nodal is of order 2 only with every face held, and falls towards order 1 "
     "with a loaded face. Its limit is not the balance of momentum."},
    {"large-deformation",
     "Large rotation with small local strain leaves no error (§5.1, §7.4.2).",
     "roll-up",
     "end-force",
     "thinning-plot",
     {{"nodal",
       "Confirmed if the error of a strip rolled into a ring vanishes as it thins, and a thin "
       "strip under an end force meets the elastica within 0.5%; limited if only the first holds.",
       {{"thinning.nodal", "The rolled ring's error falls as the depth to the power #", 0.8,
         INFINITY},
        {"end-force.nodal.*", "Under an end force the relative error is #", -0.005, 0.005}},
       {{"thinning.nodal", "The rolled ring's error falls as the depth to the power #", 0.8,
         INFINITY}}},
      {"variational",
       "Confirmed if a strip rolled into a ring converges to the exact one, and a thin strip under "
       "an end force meets the elastica within 0.5%.",
       {{"order.degree-?", "The rolled ring converges at order #", 0.8, INFINITY},
        {"end-force.degree-4.*", "Under an end force the relative error is #", -0.005, 0.005}}}},
     "For the thesis's equations, which nodal solves, it holds in pure bending only. A force along "
     "the beam leaves an error however small the strain, and lowers the buckling load to 8/9."},
    {"conservation",
     "Internal forces sum to zero (B.5), and undamped motion keeps its energy (§6.3.4).",
     "conservation",
     "schemes",
     "history",
     {{"original",
       KEEP_RULE,
       {{"stopped.original.?d", "The run blows up at a time of #", -INFINITY, INFINITY},
        {"loses.momentum.original.?d", "By then its momentum has changed by a share of #", 0, 1e-6},
        {"loses.energy.original.?d", "The energy changes by a share of #", 0, 1e-6}}},
      {"nodal",
       KEEP_RULE,
       {{"loses.momentum.nodal.?d", "The momentum changes by a share of #", 0, 1e-6},
        {"loses.energy.nodal.?d", "The energy changes by a share of #", 0, 1e-6}}},
      {"variational",
       KEEP_RULE,
       {{"keeps.momentum.degree-?.?d", "The momentum changes by a share of #", 0, 1e-6},
        {"keeps.energy.degree-?.?d", "The energy changes by a share of #", 0, 1e-6}}}},
     "The run under original is stopped once its energy has grown 100 times."},
    {"lagged-control",
     "Step control without rejection is robust in practice (§6.3.1).",
     "integrators",
     "robustness",
     "precision-plot",
     {{"rk45",
       "Confirmed if, with damping, no run gains 1% of weight × length; limited if only those fail "
       "that meet a floor in a long step. "
       "The fix is to take a bad step back.",
       {{"failures.original-control", "Of four damped runs, # failed", 0, 0}},
       {{"gain.original-control.swing.*.damped", "A swing gains an energy of #", 0, 1e-2},
        {"gain.original-control.fall.short-frames.damped", "A fall with short frames gains #", 0,
         1e-2}}}},
     "The control is tried on variational, so that the faults of the thesis's scheme are not "
     "counted twice. It fails where a long step meets a floor."},
    {"stiff-solids",
     "With damping, the explicit method copes with nearly rigid bodies (example 8).",
     "gallery",
     "measures",
     "example-8",
     {{"original",
       STIFF_RULE,
       {{"thesis.8.time", "The run reaches time # of 12", 11.99, INFINITY},
        {"thesis.8.centre.y", "The centre ends at a height of #", 0.49, 0.51},
        {"thesis.8.energy-rise", "The energy rises by at most # times the weight and the side",
         -INFINITY, 1e-5}},
       {{"thesis.8.time", "The run reaches time # of 12", 11.99, INFINITY},
        {"thesis.8.centre.y", "The centre ends at a height of #", 0.49, 0.51}}},
      {"variational",
       STIFF_RULE,
       {{"8.centre.y", "The centre ends at a height of #", 0.49, 0.51},
        {"8.energy-rise", "The energy rises by at most # times the weight and the side", -INFINITY,
         1e-5}}}},
     "The thesis's method comes to rest, but gains energy on the way. Under any scheme the number "
     "of explicit steps grows as √E."},
    {"nonlinear-cost",
     "Green's strain is worse conditioned, and its force far more costly to evaluate (§2.9.1).",
     "laws",
     "cost-evaluation",
     "cost-stiffness-plot",
     {{"stvk",
       "Confirmed if at small strain its condition number is 10 times that of aligned Hooke's law, "
       "and one evaluation takes 3 times as long as the linear strain's; limited if the condition "
       "number reaches that at some stretch from 0.6 to 2.",
       {{"cost.condition",
         "At small strain its condition number is # times that of aligned Hooke's law", 10,
         INFINITY},
        {"cost.evaluation.linear.*", "One evaluation takes # times as long as the linear strain's",
         3, INFINITY},
        {"cost.evaluation.aligned.*", "It takes # times as long as the aligned strain's", -INFINITY,
         INFINITY}},
       {{"cost.worst-condition", "The ratio of condition numbers reaches #", 10, INFINITY}}}},
     "It is worse conditioned only in strong compression, as the stretch nears 1/√3. The times are "
     "of finite elements on one machine, not of the thesis's differences."},
    {"upward-arch",
     "A square pulled by its bottom corners arches upward (example 3).",
     "gallery",
     "measures",
     "example-3",
     {{"original",
       ARCH_RULE,
       {{"3.arch.original", "The middle of the edge ends at a height of #", 0, INFINITY},
        {"thesis.3.base.y", CARRIED}}},
      {"nodal",
       ARCH_RULE,
       {{"3.arch.nodal", "The middle of the edge ends at a height of #", 0, INFINITY},
        {"nodal.3.base.y", CARRIED}}},
      {"variational",
       ARCH_RULE,
       {{"3.arch.variational", "The middle of the edge ends at a height of #", 0, INFINITY},
        {"3.base.y", CARRIED}}}},
     "The thesis's method does draw the arch, but its internal forces do not sum to zero, and its "
     "supports pull the body down. Under curl that pull does not settle, so only its sign counts. "
     "The thesis gives no numbers, so ours are chosen."},
    {"recovery",
     "A collapsed body recovers its shape (example 5).",
     "gallery",
     "measures",
     "example-5",
     {{"original",
       RECOVERY_RULE,
       {{"5.distortion.original", "Lengths in a cell end up changed by a share of # at the most", 0,
         0.1},
        {"thesis.5.unbalanced", BALANCED}},
       {{"5.distortion.original", "Lengths in a cell end up changed by a share of # at the most", 0,
         0.1}}},
      {"variational",
       RECOVERY_RULE,
       {{"5.distortion.variational", "Lengths in a cell end up changed by a share of # at the most",
         0, 0.1},
        {"5.unbalanced", BALANCED}},
       {{"5.distortion.variational", "Lengths in a cell end up changed by a share of # at the most",
         0, 0.1}}}},
     "Under the thesis's method the shape returns, but the floor does not carry the true weight."},
    {"both-formulations",
     "Terzopoulos's primary and hybrid formulations are both included in FlexyMatter (§6.4).",
     "rivals",
     "inclusion",
     "inclusion-plot",
     {{"local",
       "Confirmed if it tends to the hybrid formulation as a body stiffens, tends to the primary "
       "one "
       "as a strongly bent body thins, and pulls as the primary one does, to 1%, at a stretch of "
       "1.5; "
       "limited if only the first two hold.",
       {{"inclusion.hybrid", TO_HYBRID},
        {"inclusion.primary", TO_PRIMARY},
        {"inclusion.stretched", "At a stretch of 1.5 the primary one pulls # times as hard", 0.99,
         1.01}},
       {{"inclusion.hybrid", TO_HYBRID}, {"inclusion.primary", TO_PRIMARY}}}},
     "One method does serve both stiff and floppy bodies, and agrees with each formulation at "
     "small "
     "strain. At large strain the primary one is another material. It is tried on variational, "
     "with "
     "ν = 0, which is all that the primary one has."},
    {0}};
