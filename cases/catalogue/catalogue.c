#include "cases/catalogue/catalogue.h"

extern const verification_case rigid_rotation_case, cantilever_case, curved_rod_case,
    alignments_case, integrators_case, patch_case, manufactured_case, roll_up_case, waves_case,
    buckling_case, conservation_case, extractors_case, inversion_case, tangent_case, window_case,
    laws_case, contact_case, loads_case, transcription_case, meshes_case, incompressible_case,
    gallery_case, spin_up_case, stability_case, rivals_case, turek_hron_case;

const verification_case *const *catalogue_cases(void) {
    static const verification_case *const table[] = {
        &rigid_rotation_case, &cantilever_case,   &curved_rod_case,
        &alignments_case,     &integrators_case,  &patch_case,
        &manufactured_case,   &roll_up_case,      &waves_case,
        &buckling_case,       &conservation_case, &extractors_case,
        &inversion_case,      &tangent_case,      &window_case,
        &laws_case,           &contact_case,      &loads_case,
        &transcription_case,  &meshes_case,       &incompressible_case,
        &gallery_case,        &turek_hron_case,   &spin_up_case,
        &stability_case,      &rivals_case,       NULL};
    return table;
}
