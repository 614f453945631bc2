/* The reference elements' bases and rules. */
#include "flexy/element.h"
#include "math/basis.h"
#include "tests/support/test.h"

#include <math.h>

static double monomial(const int power[3], const double at[3]) {
    return pow(at[0], power[0]) * pow(at[1], power[1]) * pow(at[2], power[2]);
}

TEST_EACH(each_rule_integrates_the_monomials_of_its_order, 5) {
    const flexy_shape shape = (flexy_shape)(_i + 1);
    static double at[FLEXY_MAX_RULE_POINTS][3], weight[FLEXY_MAX_RULE_POINTS];
    for (int order = 1; order <= FLEXY_MAX_RULE_ORDER; order += order < 7 ? 1 : 10) {
        const size_t count = flexy_rule(shape, order, at, weight);
        for (size_t m = 0; m<flexy_shape_nodes(shape, order); m += order> 7 ? 37 : 1) {
            int n[3];
            flexy_node_indices(shape, order, m, n);
            ck_assert_uint_eq(flexy_indexed_node(shape, order, n), m);
            double sum = 0;
            for (size_t q = 0; q < count; q++)
                sum += weight[q] * monomial(n, at[q]);
            /* Dirichlet's integral, on a simplex. */
            const double exact = flexy_is_simplex(shape)
                                     ? tgamma(n[0] + 1) * tgamma(n[1] + 1) * tgamma(n[2] + 1) /
                                           tgamma(n[0] + n[1] + n[2] + flexy_shape_dim(shape) + 1)
                                     : 1.0 / ((n[0] + 1) * (n[1] + 1) * (n[2] + 1));
            ASSERT_NEAR(sum / exact, 1, 2e-14);
        }
    }
}

static void assert_reproduces(flexy_element element, const int power[3]) {
    const double at[3] = {0.21, 0.37, 0.13};
    double N[FLEXY_MAX_NODES], dN[FLEXY_MAX_NODES][3], sum[4] = {0};
    flexy_basis(element, at, N, dN);
    for (size_t n = 0; n < flexy_shape_nodes(element.shape, element.degree); n++) {
        double node[3];
        flexy_node_at(element, n, node);
        for (int a = 0; a < 4; a++)
            sum[a] += monomial(power, node) * (a < 3 ? dN[n][a] : N[n]);
    }
    for (int a = 0; a < 4; a++)
        ASSERT_NEAR(sum[a], monomial(power, at) * (a < 3 ? power[a] / at[a] : 1), 1e-12);
}

TEST_EACH(each_basis_reproduces_the_monomials_of_its_degree, 10) {
    flexy_element element = {(flexy_shape)(_i / 2 + 1), 1, (flexy_spacing)(_i % 2)};
    const int most = flexy_is_simplex(element.shape) && element.spacing == FLEXY_LOBATTO ? 3 : 6;
    for (; element.degree <= most; element.degree++) {
        for (size_t m = 0; m < flexy_shape_nodes(element.shape, element.degree); m++) {
            int power[3];
            flexy_node_indices(element.shape, element.degree, m, power);
            assert_reproduces(element, power);
        }
        for (int i = 0; element.spacing == FLEXY_LOBATTO && i <= element.degree; i++) {
            double at[3];
            flexy_node_at(element, (size_t)i, at);
            ASSERT_NEAR(at[0], fx_lobatto(element.degree + 1).point[i], 1e-15);
        }
    }
}
