#include "assets/internal.h"
#include "render/internal.h"

#include <math.h>

static const float HALF = 0.5F;

seam_shape seam_shape_defaults(seam_primitive primitive)
{
    seam_shape shape = SEAM_DEFAULT_SHAPE;
    shape.primitive = primitive;
    return shape;
}

static uint32_t at_least(int32_t detail, int32_t least)
{
    return (uint32_t)(detail > least ? detail : least);
}

static uint32_t sides_of(const seam_shape *shape)
{
    return at_least(shape->tessellation, 3);
}

/// `part` as a share of `whole`. A whole of 0 has no size to draw, so any share would do.
static float share(float part, float whole)
{
    return whole > 0 ? part / whole : 1;
}

/// The bounding radius of something that reaches `out` from its axis and `up` along it.
static float reach(float out, float up)
{
    return seam_vec3_length((seam_vec3){out, up, 0});
}

static seam_shape_fit fit_flat(seam_geometry_key key, seam_vec3 size)
{
    const seam_vec3 corner = {size.x * HALF, size.y * (HALF + key.lift), size.z * HALF};
    return (seam_shape_fit){.key = key, .size = size, .radius = seam_vec3_length(corner)};
}

/// A shape with straight walls, `diameter` across and `height` high.
static seam_shape_fit fit_upright(seam_geometry_key key, float diameter, float height)
{
    return (seam_shape_fit){
        .key = key,
        .size = {diameter, height, diameter},
        .radius = reach(diameter * HALF, height * (HALF + key.lift)),
        .curvature = diameter * HALF,
    };
}

static seam_shape_fit fit_cylinder(const seam_shape *shape, float lift)
{
    const float widest = fmaxf(shape->diameter_top, shape->diameter_bottom);
    const seam_geometry_key key = {
        .kind = SEAM_GEOMETRY_CYLINDER,
        .detail = sides_of(shape),
        .top_radius = HALF * share(shape->diameter_top, widest),
        .bottom_radius = HALF * share(shape->diameter_bottom, widest),
        .lift = lift,
    };
    return fit_upright(key, widest, shape->height);
}

static seam_shape_fit fit_tube(const seam_shape *shape)
{
    const seam_geometry_key key = {
        .kind = SEAM_GEOMETRY_TUBE,
        .detail = sides_of(shape),
        .inner_radius = seam_clamp(HALF - share(shape->thickness, shape->diameter), 0, HALF),
        .lift = HALF,
    };
    return fit_upright(key, shape->diameter, shape->height);
}

/// A capsule is never shorter than its two caps, where it is a sphere.
static seam_shape_fit fit_capsule(float diameter, float height, uint32_t sides, float lift)
{
    const float longest = 1e12F;
    const float stretch = seam_clamp(share(height, diameter), 1, longest);
    return (seam_shape_fit){
        .key = {SEAM_GEOMETRY_CAPSULE, sides, .length = stretch - 1, .lift = lift * stretch},
        .size = {diameter, diameter, diameter},
        .radius = diameter * stretch * (HALF + lift),
        .curvature = diameter, // Twice the radius, for it curves both ways.
    };
}

static seam_shape_fit fit_torus(const seam_shape *shape)
{
    const float across = shape->diameter + shape->thickness;
    const float ring_radius = HALF * share(shape->thickness, across);
    return (seam_shape_fit){
        .key = {SEAM_GEOMETRY_TORUS, sides_of(shape), .inner_radius = ring_radius},
        .size = {across, across, across},
        .radius = across * HALF,
        .curvature = (across + shape->thickness) * HALF,
    };
}

static seam_shape without_signs(seam_shape shape)
{
    float *const sizes[] = {&shape.width,    &shape.height,       &shape.depth,
                            &shape.diameter, &shape.diameter_top, &shape.diameter_bottom,
                            &shape.radius,   &shape.thickness};
    for (uint32_t i = 0; i < SEAM_COUNT(sizes); i++) {
        *sizes[i] = fabsf(*sizes[i]);
    }
    return shape;
}

bool seam_shape_to_fit(const seam_shape *shape, seam_shape_fit *fit)
{
    const seam_shape sizes = without_signs(*shape);
    const float lift = sizes.pivot_at_bottom ? HALF : 0;
    switch (sizes.primitive) {
    case SEAM_PRIMITIVE_BOX:
        *fit = fit_flat((seam_geometry_key){SEAM_GEOMETRY_BOX, .lift = lift},
                        (seam_vec3){sizes.width, sizes.height, sizes.depth});
        return true;
    case SEAM_PRIMITIVE_SPHERE:
        *fit = fit_capsule(sizes.diameter, 0, 2 * at_least(sizes.segments, 2), lift);
        return true;
    case SEAM_PRIMITIVE_CYLINDER:
        *fit = fit_cylinder(&sizes, lift);
        return true;
    case SEAM_PRIMITIVE_CAPSULE:
        *fit = fit_capsule(2 * sizes.radius, sizes.height, sides_of(&sizes), lift);
        return true;
    case SEAM_PRIMITIVE_PLANE:
        *fit = fit_flat((seam_geometry_key){SEAM_GEOMETRY_QUAD},
                        (seam_vec3){sizes.width, sizes.height, 0});
        fit->size.z = fminf(sizes.width, sizes.height);
        fit->two_sided = true;
        return true;
    case SEAM_PRIMITIVE_GROUND:
        *fit = fit_flat((seam_geometry_key){SEAM_GEOMETRY_GRID, at_least(sizes.subdivisions, 1)},
                        (seam_vec3){sizes.width, 0, sizes.depth});
        fit->size.y = fminf(sizes.width, sizes.depth);
        return true;
    case SEAM_PRIMITIVE_TORUS:
        *fit = fit_torus(&sizes);
        return true;
    case SEAM_PRIMITIVE_DISC:
        *fit = fit_upright((seam_geometry_key){SEAM_GEOMETRY_DISC, sides_of(&sizes)},
                           2 * sizes.radius, 0);
        fit->size.y = fit->size.x;
        fit->two_sided = true;
        return true;
    case SEAM_PRIMITIVE_TUBE:
        *fit = fit_tube(&sizes);
        return true;
    default:
        return false;
    }
}
