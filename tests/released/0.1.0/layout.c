/* Prints the binary interface of release 0.1.0: sizes, offsets and constants. It must print the
 * same under every later release's headers. A struct that is only handed over by pointer may grow,
 * so its size is left out. */
#include <flexy/flexy.h>
#include <stdio.h>

#define SIZE(type) printf("%s: %zu, aligned to %zu\n", #type, sizeof(type), _Alignof(type))
#define MEMBER(type, name)                                                                         \
    printf("%s.%s: %zu at %zu\n", #type, #name, sizeof(((type *)0)->name), offsetof(type, name))
#define VALUE(name) printf("%s = %d\n", #name, (int)(name))

int main(void) {
    SIZE(flexy_error);
    MEMBER(flexy_error, subject);
    MEMBER(flexy_error, message);

    SIZE(flexy_parameter);
    MEMBER(flexy_parameter, name);
    MEMBER(flexy_parameter, value);
    MEMBER(flexy_parameter, least);
    MEMBER(flexy_parameter, most);

    SIZE(flexy_traits);
    MEMBER(flexy_traits, promises);
    MEMBER(flexy_traits, accuracy);
    MEMBER(flexy_traits, only_dim);
    MEMBER(flexy_traits, equals);
    MEMBER(flexy_traits, parameters);
    MEMBER(flexy_traits, state);
    MEMBER(flexy_traits, start);
    MEMBER(flexy_traits, stop);

    SIZE(flexy_extractor);
    MEMBER(flexy_extractor, name);
    MEMBER(flexy_extractor, summary);
    MEMBER(flexy_extractor, remembers);
    MEMBER(flexy_extractor, extract);
    MEMBER(flexy_extractor, order);
    MEMBER(flexy_extractor, traits);

    MEMBER(flexy_lattice, count);
    MEMBER(flexy_lattice, shape);
    MEMBER(flexy_lattice, coordinate);
    MEMBER(flexy_lattice, mass);
    MEMBER(flexy_lattice, periodic);
    MEMBER(flexy_lattice, spare);
    MEMBER(flexy_lattice, cells);

    SIZE(flexy_alignment);
    MEMBER(flexy_alignment, name);
    MEMBER(flexy_alignment, summary);
    MEMBER(flexy_alignment, turns);
    MEMBER(flexy_alignment, blend);
    MEMBER(flexy_alignment, order);
    MEMBER(flexy_alignment, traits);

    MEMBER(flexy_moduli, dim);
    MEMBER(flexy_moduli, lambda);
    MEMBER(flexy_moduli, mu);
    MEMBER(flexy_moduli, stiffness);
    MEMBER(flexy_moduli, parameters);
    MEMBER(flexy_moduli, state);

    SIZE(flexy_law);
    MEMBER(flexy_law, name);
    MEMBER(flexy_law, summary);
    MEMBER(flexy_law, objective);
    MEMBER(flexy_law, energy);
    MEMBER(flexy_law, stress);
    MEMBER(flexy_law, variation);
    MEMBER(flexy_law, order);
    MEMBER(flexy_law, traits);

    MEMBER(flexy_mesh, dim);
    MEMBER(flexy_mesh, degree);
    MEMBER(flexy_mesh, shape);
    MEMBER(flexy_mesh, nodes);
    MEMBER(flexy_mesh, rest);
    MEMBER(flexy_mesh, lambda);
    MEMBER(flexy_mesh, mu);
    MEMBER(flexy_mesh, parameters);
    MEMBER(flexy_mesh, state);

    SIZE(flexy_scheme);
    MEMBER(flexy_scheme, name);
    MEMBER(flexy_scheme, summary);
    MEMBER(flexy_scheme, order);
    MEMBER(flexy_scheme, has_degree);
    MEMBER(flexy_scheme, kernels);
    MEMBER(flexy_scheme, reach);
    MEMBER(flexy_scheme, energy);
    MEMBER(flexy_scheme, force);
    MEMBER(flexy_scheme, variation);
    MEMBER(flexy_scheme, traits);

    MEMBER(flexy_integrator, name);
    MEMBER(flexy_integrator, summary);
    MEMBER(flexy_integrator, order);
    MEMBER(flexy_integrator, stepper);

    SIZE(flexy_method);
    MEMBER(flexy_method, scheme);
    MEMBER(flexy_method, alignment);
    MEMBER(flexy_method, rotation);
    MEMBER(flexy_method, degree);
    MEMBER(flexy_method, sweeps);
    MEMBER(flexy_method, delta);
    MEMBER(flexy_method, interior);
    MEMBER(flexy_method, differences);
    MEMBER(flexy_method, boundary);
    MEMBER(flexy_method, second_derivative);
    MEMBER(flexy_method, parameters);
    MEMBER(flexy_method, state);

    SIZE(flexy_plugin);
    MEMBER(flexy_plugin, interface_version);
    MEMBER(flexy_plugin, extractor);
    MEMBER(flexy_plugin, alignment);
    MEMBER(flexy_plugin, law);
    MEMBER(flexy_plugin, scheme);

    SIZE(flexy_point);
    MEMBER(flexy_point, box);
    MEMBER(flexy_point, rest);
    MEMBER(flexy_point, time);

    SIZE(flexy_field);
    MEMBER(flexy_field, constant);
    MEMBER(flexy_field, function);
    MEMBER(flexy_field, context);
    MEMBER(flexy_field, timed);

    SIZE(flexy_place);
    MEMBER(flexy_place, pinned);
    MEMBER(flexy_place, at);

    SIZE(flexy_support);
    MEMBER(flexy_support, place);
    MEMBER(flexy_support, slides);
    MEMBER(flexy_support, move);
    MEMBER(flexy_support, until);

    SIZE(flexy_load);
    MEMBER(flexy_load, kind);
    MEMBER(flexy_load, place);
    MEMBER(flexy_load, value);

    SIZE(flexy_body);
    MEMBER(flexy_body, dim);
    MEMBER(flexy_body, map);
    MEMBER(flexy_body, cells);
    MEMBER(flexy_body, plane_stress);
    MEMBER(flexy_body, periodic);

    SIZE(flexy_material);
    MEMBER(flexy_material, law);
    MEMBER(flexy_material, young);
    MEMBER(flexy_material, poisson);
    MEMBER(flexy_material, density);
    MEMBER(flexy_material, damping);
    MEMBER(flexy_material, stiffness);
    MEMBER(flexy_material, young_factor);
    MEMBER(flexy_material, density_factor);

    SIZE(flexy_problem);
    MEMBER(flexy_problem, body);
    MEMBER(flexy_problem, material);
    MEMBER(flexy_problem, method);
    MEMBER(flexy_problem, supports);
    MEMBER(flexy_problem, support_count);
    MEMBER(flexy_problem, loads);
    MEMBER(flexy_problem, load_count);
    MEMBER(flexy_problem, initial_position);
    MEMBER(flexy_problem, initial_velocity);

    SIZE(flexy_work);
    MEMBER(flexy_work, forces);
    MEMBER(flexy_work, tangents);
    MEMBER(flexy_work, factorisations);
    MEMBER(flexy_work, iterations);
    MEMBER(flexy_work, steps);
    MEMBER(flexy_work, rejected_steps);

    SIZE(flexy_static_options);
    MEMBER(flexy_static_options, steps);
    MEMBER(flexy_static_options, tolerance);
    MEMBER(flexy_static_options, observer);
    MEMBER(flexy_static_options, context);
    MEMBER(flexy_static_options, interrupt);

    SIZE(flexy_dynamic_options);
    MEMBER(flexy_dynamic_options, integrator);
    MEMBER(flexy_dynamic_options, control);
    MEMBER(flexy_dynamic_options, end);
    MEMBER(flexy_dynamic_options, frames);
    MEMBER(flexy_dynamic_options, step);
    MEMBER(flexy_dynamic_options, tolerance);
    MEMBER(flexy_dynamic_options, observer);
    MEMBER(flexy_dynamic_options, context);
    MEMBER(flexy_dynamic_options, interrupt);

    VALUE(FLEXY_OK);
    VALUE(FLEXY_INVALID);
    VALUE(FLEXY_NO_MEMORY);
    VALUE(FLEXY_NOT_CONVERGED);
    VALUE(FLEXY_NOT_FINITE);
    VALUE(FLEXY_STOPPED);
    VALUE(FLEXY_PROPER);
    VALUE(FLEXY_POLAR);
    VALUE(FLEXY_ROBUST);
    VALUE(FLEXY_INVARIANT);
    VALUE(FLEXY_ISOTROPIC);
    VALUE(FLEXY_HOOKEAN);
    VALUE(FLEXY_UNIFORM);
    VALUE(FLEXY_EXACT_TANGENT);
    VALUE(FLEXY_KEEPS_MOMENTUM);
    VALUE(FLEXY_KEEPS_ANGULAR_MOMENTUM);
    VALUE(FLEXY_KEEPS_ENERGY);
    VALUE(FLEXY_INTERIOR_DEFAULT);
    VALUE(FLEXY_NAVIER);
    VALUE(FLEXY_SIMPLIFIED);
    VALUE(FLEXY_DIFFERENCES_DEFAULT);
    VALUE(FLEXY_CENTRAL);
    VALUE(FLEXY_FORWARD);
    VALUE(FLEXY_BOUNDARY_DEFAULT);
    VALUE(FLEXY_MIXED);
    VALUE(FLEXY_PLAIN);
    VALUE(FLEXY_DERIVATIVE_DEFAULT);
    VALUE(FLEXY_COVARIANT);
    VALUE(FLEXY_PARTIAL);
    VALUE(FLEXY_PRINTED);
    VALUE(FLEXY_GRAVITY);
    VALUE(FLEXY_BODY_FORCE);
    VALUE(FLEXY_FORCE);
    VALUE(FLEXY_TRACTION);
    VALUE(FLEXY_PRESSURE);
    VALUE(FLEXY_FOLLOWING_PRESSURE);
    VALUE(FLEXY_WIND);
    VALUE(FLEXY_FLOOR);
    VALUE(FLEXY_DISPLACEMENT);
    VALUE(FLEXY_POSITION);
    VALUE(FLEXY_VELOCITY);
    VALUE(FLEXY_STRESS);
    VALUE(FLEXY_STRAIN);
    VALUE(FLEXY_ROTATION);
    VALUE(FLEXY_REACTION);
    VALUE(FLEXY_CENTRE);
    VALUE(FLEXY_MOMENTUM);
    VALUE(FLEXY_ANGULAR_MOMENTUM);
    VALUE(FLEXY_ENERGY);
    VALUE(FLEXY_CONTROL_STANDARD);
    VALUE(FLEXY_CONTROL_ORIGINAL);
    VALUE(FLEXY_INTERFACE);
    return 0;
}
