#include "mesh/part.h"

static bool is_simplex(const fx_part *part) {
    return flexy_is_simplex(part->block->shape);
}

int fx_part_dim(const fx_part *part) {
    return is_simplex(part) ? __builtin_popcount(part->corners) - 1
                            : fx_is_free(part, 0) + fx_is_free(part, 1) + fx_is_free(part, 2);
}

flexy_shape fx_part_shape(const fx_part *part) {
    const int dim = fx_part_dim(part);
    return dim == 3           ? part->block->shape
           : dim < 2          ? (flexy_shape)dim
           : is_simplex(part) ? FLEXY_TRIANGLE
                              : FLEXY_QUADRILATERAL;
}

bool fx_lies_on_nodes(const fx_part *part) {
    bool all = true;
    for (int a = 0; a < 3; a++)
        all &= !(part->at[a] > 0 && part->at[a] < 1);
    return all;
}

fx_part fx_facet_of(fx_part element, int face) {
    if (is_simplex(&element))
        element.corners &= ~(1U << face);
    else
        element.at[face / 2] = face % 2;
    return element;
}

int fx_face_of(const fx_part *facet) {
    if (is_simplex(facet))
        return __builtin_ctz(~facet->corners);
    const int a = !fx_is_free(facet, 0) ? 0 : !fx_is_free(facet, 1) ? 1 : 2;
    return 2 * a + (facet->at[a] > 0.5);
}

bool fx_is_outer(const fx_part *part) {
    return fx_part_dim(part) == part->block->dim - 1 && fx_lies_on_nodes(part) &&
           part->block->outer[part->element] >> fx_face_of(part) & 1;
}

int fx_part_sides(const fx_part *part, int dim, fx_part sides[FX_MOST_SIDES]) {
    int count = 0;
    for (unsigned choice = 0; choice < (is_simplex(part) ? 16 : 27); choice++) {
        fx_part side = *part;
        side.corners &= choice;
        bool is_new = !is_simplex(part) || side.corners == choice;
        /* Each digit leaves an axis as it is, or fixes it at one end. */
        for (unsigned a = 0, digits = choice; !is_simplex(part) && a < 3; a++, digits /= 3) {
            is_new &= digits % 3 == 0 || fx_is_free(part, (int)a);
            side.at[a] = digits % 3 == 0 ? part->at[a] : digits % 3 - 1;
        }
        if (is_new && fx_part_dim(&side) == dim)
            sides[count++] = side;
    }
    return count;
}

void fx_part_range(const fx_part *part, fx_index *low, fx_index *high) {
    *low = FX_ORIGIN;
    *high = part->block->local;
    for (int a = 0; a < part->block->dim; a++) {
        if (fx_is_free(part, a))
            continue;
        low->i[a] = part->at[a] == 1 ? part->block->degree : 0;
        high->i[a] = low->i[a] + 1;
    }
}

/* A simplex's nodes are ordered as its corners are, so a part has them in its own order too. */
static size_t simplex_locals(const fx_part *part, int *locals) {
    const int p = part->block->degree;
    size_t count = 0;
    for (int k = 0, n = 0; k <= (part->block->dim == 3 ? p : 0); k++) {
        for (int j = 0; j + k <= p; j++) {
            for (int i = 0; i + j + k <= p; i++, n++) {
                const int support = (i + j + k < p) | (i > 0) << 1 | (j > 0) << 2 | (k > 0) << 3;
                if (!((unsigned)support & ~part->corners))
                    locals[count++] = n;
            }
        }
    }
    return count;
}

size_t fx_part_locals(const fx_part *part, int *locals) {
    if (is_simplex(part))
        return simplex_locals(part, locals);
    fx_index low, high;
    fx_part_range(part, &low, &high);
    size_t count = 0;
    FX_EACH_INDEX(local, low, high) {
        locals[count++] = (int)fx_index_flat(local, part->block->local);
    }
    return count;
}

int fx_part_corners(const fx_part *part, size_t corners[8]) {
    const fx_block *block = part->block;
    int count = 0;
    for (int corner = 0; corner < (is_simplex(part) ? block->dim + 1 : 1 << block->dim); corner++) {
        bool is_on = !is_simplex(part) || part->corners >> corner & 1;
        for (int a = 0; !is_simplex(part) && a < block->dim; a++)
            is_on &= fx_is_free(part, a) || part->at[a] == (corner >> a & 1);
        if (is_on)
            corners[count++] = fx_block_node(
                block, part->element, flexy_shape_corner(block->shape, block->degree, corner));
    }
    return count;
}

fx_part_map fx_map_of(const fx_part *part) {
    vector origin = {{0}}, edge[4] = {{{0}}};
    int count = 0;
    for (int a = 0; a < part->block->dim; a++) {
        const bool spans = is_simplex(part) ? part->corners >> (a + 1) & 1 : fx_is_free(part, a);
        const bool is_first = is_simplex(part) && __builtin_ctz(part->corners) == a + 1;
        if (spans && !is_first)
            edge[count++] = is_simplex(part) ? vector_sub(vector_unit(a), origin) : vector_unit(a);
        else if (is_first || !is_simplex(part))
            origin.v[a] = is_first ? 1 : part->at[a];
    }
    return (fx_part_map){origin, tensor_transpose(tensor_of_rows(edge[0], edge[1], edge[2]))};
}

vector fx_collapse(const fx_part *part, vector cube) {
    double left = 1;
    for (int a = is_simplex(part) ? fx_part_dim(part) : 0; a-- > 0;) {
        cube.v[a] *= left;
        left -= cube.v[a];
    }
    return cube;
}

vector fx_part_centre(const fx_part *part) {
    const fx_part_map map = fx_map_of(part);
    const double middle = is_simplex(part) ? 1.0 / (fx_part_dim(part) + 1) : 0.5;
    return fx_mapped(&map, (const double[3]){middle, middle, middle});
}

double fx_span_measure(int dim, tensor edges) {
    return dim == 0   ? 1
           : dim == 1 ? vector_norm(tensor_column(edges, 0))
           : dim == 2 ? vector_norm(vector_cross(tensor_column(edges, 0), tensor_column(edges, 1)))
                      : fabs(tensor_det(edges));
}

double fx_part_measure(const fx_part *part, tensor G) {
    const int dim = fx_part_dim(part);
    return dim == part->block->dim ? fabs(tensor_det(G))
                                   : fx_span_measure(dim, tensor_mul(G, fx_map_of(part).axes));
}

vector fx_facet_area(const fx_mesh *mesh, const fx_part *facet, tensor G) {
    const int face = fx_face_of(facet);
    if (is_simplex(facet) && face == 0)
        return vector_scale(mesh->handedness,
                            tensor_apply(tensor_cofactor(G), (vector){{1, 1, mesh->dim == 3}}));
    const int a = is_simplex(facet) ? face - 1 : face / 2;
    const double outward = (!is_simplex(facet) && face % 2 ? 1 : -1) * mesh->handedness;
    return vector_scale(outward,
                        vector_cross(tensor_column(G, (a + 1) % 3), tensor_column(G, (a + 2) % 3)));
}
