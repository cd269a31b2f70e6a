// Each primitive's silhouette, checked at every pixel that is not on its edge.
#include "trial.h"

#include <math.h>

/// A box with rounded corners, in stage units. It may narrow upwards and have a round hole.
typedef struct silhouette {
    float width, height;
    float rounding;
    float narrowing; ///< How much less wide its top is.
    float hole;      ///< A diameter.
    float raised;    ///< How high its centre is.
} silhouette;

static silhouette circle(float diameter, float hole)
{
    return (silhouette){diameter, diameter, .rounding = diameter / 2, .hole = hole};
}

/// Negative inside. Exact near the edge, but for the slant of a narrowing side.
static float distance_to(const silhouette *shape, seam_vec2 point)
{
    const float y = point.y - shape->raised;
    const float width = shape->width - shape->narrowing * (y / shape->height + 0.5F);
    const float past_side = fabsf(point.x) - (width / 2 - shape->rounding);
    const float past_top = fabsf(y) - (shape->height / 2 - shape->rounding);
    const float outer = hypotf(fmaxf(past_side, 0), fmaxf(past_top, 0)) +
                        fminf(fmaxf(past_side, past_top), 0) - shape->rounding;
    return shape->hole > 0 ? fmaxf(outer, shape->hole / 2 - hypotf(point.x, y)) : outer;
}

static void expect_silhouette(trial *test, const seam_shape *shape, float beta, silhouette wanted)
{
    const seam_material material = seam_stage_matte(WHITE);
    const seam_mesh mesh = seam_mesh_create(test->renderer, shape, &material);
    seam_stage_look(test, beta);
    seam_stage_draw(test);
    seam_mesh_destroy(test->renderer, mesh);

    for (uint32_t y = 0; y < STAGE_HEIGHT; y++) {
        for (uint32_t x = 0; x < STAGE_WIDTH; x++) {
            const float pixels = PIXELS_PER_UNIT * distance_to(&wanted, seam_stage_place(x, y));
            if (fabsf(pixels) > 1) {
                seam_expect_pixel(test, x, y, pixels < 0 ? WHITE : BLACK, ROUNDING);
            }
        }
    }
}

static void box(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    shape.width = 5;
    shape.height = 2;
    shape.depth = 3;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){5, 2});
    expect_silhouette(test, &shape, FROM_ABOVE, (silhouette){5, 3});
    shape.pivot_at_bottom = true;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){5, 2, .raised = 1});
}

static void sphere(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_SPHERE);
    // Each of these sizes is drawn at another level of detail.
    const float diameters[] = {5, 2.5F, 1, 0.5F};
    for (uint32_t i = 0; i < SEAM_COUNT(diameters); i++) {
        shape.diameter = diameters[i];
        expect_silhouette(test, &shape, FROM_FRONT, circle(diameters[i], 0));
        expect_silhouette(test, &shape, 1, circle(diameters[i], 0));
    }
    shape.diameter = 2;
    shape.pivot_at_bottom = true;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){2, 2, .rounding = 1, .raised = 1});
}

static void cylinder(trial *test)
{
    seam_shape shape = seam_stage_shape(SEAM_PRIMITIVE_CYLINDER, 3);
    shape.height = 5;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){3, 5});
    expect_silhouette(test, &shape, FROM_ABOVE, circle(3, 0));
    shape.diameter_top = 0;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){3, 5, .narrowing = 3});
    expect_silhouette(test, &shape, FROM_BELOW, circle(3, 0));
}

static void capsule(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_CAPSULE);
    shape.radius = 1;
    shape.height = 5;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){2, 5, .rounding = 1});
    expect_silhouette(test, &shape, FROM_ABOVE, circle(2, 0));
}

static void plane(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_PLANE);
    shape.width = 6;
    shape.height = 2;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){6, 2});
    test->orbit.alpha = -SEAM_PI / 2;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){6, 2});
}

static void ground(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_GROUND);
    shape.width = 6;
    shape.depth = 4;
    expect_silhouette(test, &shape, FROM_ABOVE, (silhouette){6, 4});
}

/// More vertices than 16 bits can index, in triangles smaller than a pixel that must leave no gap.
static void fine_ground(trial *test)
{
    seam_shape shape = seam_stage_shape(SEAM_PRIMITIVE_GROUND, 5);
    shape.subdivisions = 270;
    expect_silhouette(test, &shape, FROM_ABOVE, (silhouette){5, 5});
}

static void torus(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_TORUS);
    shape.diameter = 4;
    shape.thickness = 1;
    expect_silhouette(test, &shape, FROM_ABOVE, circle(5, 3));
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){5, 1, .rounding = 0.5F});
}

static void disc(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_DISC);
    shape.radius = 2;
    expect_silhouette(test, &shape, FROM_ABOVE, circle(4, 0));
    expect_silhouette(test, &shape, FROM_BELOW, circle(4, 0));
}

static void tube(trial *test)
{
    seam_shape shape = seam_shape_defaults(SEAM_PRIMITIVE_TUBE);
    shape.diameter = 4;
    shape.thickness = 0.5F;
    shape.height = 2;
    expect_silhouette(test, &shape, FROM_FRONT, (silhouette){4, 2, .raised = 1});
    expect_silhouette(test, &shape, FROM_ABOVE, circle(4, 3));
}

const trial_case seam_silhouette_cases[] = {
    {"silhouette.box", box, NEEDS_PIXELS},
    {"silhouette.sphere", sphere, NEEDS_PIXELS},
    {"silhouette.cylinder", cylinder, NEEDS_PIXELS},
    {"silhouette.capsule", capsule, NEEDS_PIXELS},
    {"silhouette.plane", plane, NEEDS_PIXELS},
    {"silhouette.ground", ground, NEEDS_PIXELS},
    {"silhouette.fine_ground", fine_ground, NEEDS_PIXELS},
    {"silhouette.torus", torus, NEEDS_PIXELS},
    {"silhouette.disc", disc, NEEDS_PIXELS},
    {"silhouette.tube", tube, NEEDS_PIXELS},
    {NULL},
};
