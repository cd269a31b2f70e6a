// What a shader reads and writes, and what the rest of a frame does with that.
#include "trial.h"

static seam_shader make(trial *test, const char *source)
{
    return seam_shader_create(test->renderer, &(seam_shader_desc){source, "contract.glsl"});
}

/// A square of side 4 in the middle of the stage.
static seam_mesh add_sheet(trial *test, seam_rgb color, const char *source)
{
    const seam_mesh mesh = seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 4, AT(0, 0, 0), color);
    seam_stage_shade(test, mesh, source);
    return mesh;
}

static void set_number(trial *test, seam_mesh mesh, const char *name, float number)
{
    seam_mesh_set_uniform(test->renderer, mesh, name, &number, 1);
}

static void expect_halves(trial *test, seam_rgb left, seam_rgb right)
{
    seam_stage_draw(test);
    seam_expect_color(test, AT(-1, 0, 0), left);
    seam_expect_color(test, AT(1, 0, 0), right);
}

static void misuse_is_refused(trial *test)
{
    seam_renderer *renderer = test->renderer;
    EXPECT_REFUSAL(test, make(test, "void fragment() {\n  ALBEDO = 1.0;\n}").id != 0,
                   SEAM_ERROR_FORMAT);
    EXPECT(test, seam_renderer_error(renderer)->line == 2);
    EXPECT(test, seam_renderer_error(renderer)->column == 12);
    const seam_shader shader = make(test, "uniform vec2 a; void fragment() { ALBEDO.xy = a; }");
    const seam_mesh mesh = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT(0, 0, 0), RED);
    const float numbers[] = {1, 2, 3};
    EXPECT_REFUSAL(test, seam_mesh_set_uniform(renderer, mesh, "a", numbers, 2),
                   SEAM_ERROR_NOT_FOUND);
    seam_mesh_set_shader(renderer, mesh, shader);
    EXPECT_REFUSAL(test, seam_mesh_set_uniform(renderer, mesh, "a", numbers, 3),
                   SEAM_ERROR_ARGUMENT);
    seam_shader_destroy(renderer, shader);
    EXPECT_REFUSAL(test, seam_mesh_set_shader(renderer, mesh, shader), SEAM_ERROR_STALE);
    EXPECT(test, seam_mesh_set_uniform(renderer, mesh, "a", numbers, 2));
    seam_renderer_draw(renderer);
}

static void emission(trial *test)
{
    const seam_mesh mesh = add_sheet(
        test, GREEN,
        "void fragment() { ALBEDO = vec3(0.0); EMISSION = vec3(step(0.5, UV.x), 0.0, 0.0); }");
    expect_halves(test, BLACK, RED);
    seam_mesh_set_shader(test->renderer, mesh, (seam_shader){0});
    expect_halves(test, GREEN, GREEN);
}

/// The shader starts from the material, and outlasts it.
static void material(trial *test)
{
    const seam_mesh mesh =
        add_sheet(test, (seam_rgb){0.8F, 0.4F, 0},
                  "void fragment() { ALBEDO = ALBEDO.bgr * 0.5; EMISSION *= 2.0; }");
    expect_halves(test, (seam_rgb){0, 0.2F, 0.4F}, (seam_rgb){0, 0.2F, 0.4F});
    seam_material shining = seam_stage_matte(BLUE);
    shining.emissive = (seam_rgb){0, 0.3F, 0};
    seam_mesh_set_material(test->renderer, mesh, &shining);
    expect_halves(test, (seam_rgb){0.5F, 0.6F, 0}, (seam_rgb){0.5F, 0.6F, 0});
}

static void lighting(trial *test)
{
    seam_stage_directional_light(test, AT(0, 0, -1), 1);
    const seam_mesh mesh = add_sheet(
        test, WHITE, "void fragment() { if (UV.x > 0.5) { NORMAL = vec3(0.0, 4.0, 3.0); } }");
    expect_halves(test, WHITE, GREY(0.6F));
    seam_renderer_set_fog(test->renderer, &(seam_fog){SEAM_FOG_LINEAR, BLUE, 0, 990, 1010});
    expect_halves(test, (seam_rgb){0.5F, 0.5F, 1}, (seam_rgb){0.3F, 0.3F, 0.8F});
    seam_renderer_set_fog(test->renderer, NULL);
    seam_stage_directional_light(test, AT(0, 0, 1), 1);
    seam_stage_shade(
        test, mesh,
        "render_mode unshaded; void fragment() { ALBEDO = NORMAL * 0.5 + VIEW * 0.25; }");
    expect_halves(test, (seam_rgb){0, 0, 0.75F}, (seam_rgb){0, 0, 0.75F});
}

/// Under white surroundings a metal shows its own colour, which is decoded as a material's is.
static void finish(trial *test)
{
    const seam_mesh mesh = add_sheet(test, WHITE,
                                     "uniform vec3 tint : source_color = vec3(0.5, 0.7, 0.9);"
                                     "void fragment() { ALBEDO = tint; }");
    const seam_rgb tint = {0.5F, 0.7F, 0.9F};
    expect_halves(test, tint, tint);
    seam_material metal = seam_stage_matte(WHITE);
    metal.shading = SEAM_SHADING_METALLIC_ROUGHNESS;
    metal.metallic = 1;
    seam_mesh_set_material(test->renderer, mesh, &metal);
    expect_halves(test, tint, tint);
    metal.metallic = 0;
    seam_mesh_set_material(test->renderer, mesh, &metal);
    seam_stage_shade(test, mesh,
                     "void fragment() { ALBEDO = vec3(0.5, 0.0, 0.0); METALLIC = ROUGHNESS * 7.0;"
                     "AO = UV.x < 0.5 ? 0.5 : 1.0; }");
    expect_halves(test, (seam_rgb){seam_stage_encode(0.25F), 0, 0},
                  (seam_rgb){seam_stage_encode(0.5F), 0, 0});
}

static void uniforms_keep_instancing(trial *test)
{
    const seam_shader shader = make(test, "uniform float lift = 1.0; uniform vec4 unused;"
                                          "uniform vec3 tint = vec3(0.0, 0.0, 1.0);"
                                          "void vertex() { VERTEX.y += lift; }"
                                          "void fragment() { ALBEDO = tint * tint; }");
    seam_mesh meshes[6];
    for (uint32_t i = 0; i < SEAM_COUNT(meshes); i++) {
        meshes[i] = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 1, AT((float)i - 2.5F, 0, 0), WHITE);
        seam_mesh_set_shader(test->renderer, meshes[i], shader);
    }
    for (uint32_t i = 1; i < SEAM_COUNT(meshes); i++) {
        set_number(test, meshes[i], "lift", -0.3F * (float)i);
        seam_mesh_set_uniform(test->renderer, meshes[i], "tint", (float[]){0.2F * (float)i, 1, 0},
                              3);
    }
    seam_stage_draw(test);
    EXPECT(test, seam_renderer_stats(test->renderer).batches == 1);
    seam_expect_color(test, AT(-2.5F, 1, 0), BLUE);
    for (uint32_t i = 1; i < SEAM_COUNT(meshes); i++) {
        const float step = (float)i;
        const seam_rgb color = {0.04F * step * step, 1, 0};
        seam_expect_color(test, AT(step - 2.95F, 0.4F - 0.3F * step, 0), color);
        seam_expect_color(test, AT(step - 2.5F, 0.6F - 0.3F * step, 0), BLACK);
    }
    seam_mesh_set_uniform(test->renderer, meshes[5], "tint", NULL, 0);
    seam_stage_draw(test);
    seam_expect_color(test, AT(2.5F, -1.5F, 0), BLUE);
}

/// VERTEX has the shape's own size, and the pose comes after it.
static void vertices(trial *test)
{
    const seam_mesh mesh = add_sheet(
        test, RED, "void vertex() { VERTEX.x = VERTEX.x * 0.5 + TIME; VERTEX.y -= 0.5; }");
    seam_expect_ink(test, -1, 1, -2.5F, 1.5F);
    seam_renderer_set_time(test->renderer, SEAM_SHADER_TIME_PERIOD + 0.5);
    seam_renderer_advance(test->renderer, 0.5F);
    seam_expect_ink(test, 0, 2, -2.5F, 1.5F);
    seam_stage_turn(test, mesh, AT(0, 0, SEAM_PI / 2), AT(1, 0.5F, 1));
    seam_expect_ink(test, -0.75F, 1.25F, 0, 2);
    seam_mesh_destroy(test->renderer, mesh);

    // The sides of a box part, though they share their corners.
    const seam_mesh box = seam_stage_add(test, SEAM_PRIMITIVE_BOX, 2, AT(0, 0, 0), RED);
    seam_stage_shade(test, box, "void vertex() { VERTEX += NORMAL.zyx * vec3(1.5, 0.0, 0.0); }");
    seam_expect_ink(test, 0.5F, 2.5F, -1, 1);
}

static void varyings(trial *test)
{
    const seam_mesh mesh = add_sheet(
        test, WHITE,
        "varying vec3 place; varying vec2 unset; varying vec2 both;"
        "void vertex() { place = VERTEX; both = WORLD_POSITION.xy - NODE_POSITION_WORLD.xy;"
        "  UV = UV.yx; COLOR.b = 0.5; }"
        "void fragment() { ALBEDO *= vec3(place.x * 0.25 + 0.5 + unset.y, both.x * 0.2 + 0.5,"
        "  UV.x + COLOR.b); }");
    seam_mesh_set_position(test->renderer, mesh, AT(1.025F, 0.975F, 0));
    seam_stage_turn(test, mesh, AT(0, 0, 0), AT(0.5F, 1, 1));
    seam_stage_draw(test);
    seam_expect_color(test, AT(1.525F, -0.025F, 0), (seam_rgb){0.75F, 0.6F, 0.625F});
    seam_stage_shade(test, mesh,
                     "void fragment() { ALBEDO = vec3(WORLD_POSITION.x, NODE_POSITION_WORLD.y,"
                     "CAMERA_POSITION_WORLD.z / 1000.0) * 0.5; }");
    seam_stage_draw(test);
    seam_expect_color(test, AT(1.525F, -0.025F, 0), (seam_rgb){0.7625F, 0.4875F, 0.5F});
}

/// A mesh that rests out of sight is drawn where its shader puts it.
static void culling(trial *test)
{
    const seam_mesh mesh =
        add_sheet(test, RED, "uniform float way; void vertex() { VERTEX.x -= way * cos(TIME); }");
    seam_mesh_set_position(test->renderer, mesh, AT(50, 0, 0));
    seam_stage_draw(test);
    EXPECT(test, seam_renderer_stats(test->renderer).instances == 0);
    set_number(test, mesh, "way", 49);
    seam_expect_ink(test, -1, 3, -2, 2);
    seam_stage_shade(test, mesh, "void vertex() { VERTEX.x -= NODE_POSITION_WORLD.x; }");
    seam_expect_ink(test, -2, 2, -2, 2);
}

static void field(trial *test)
{
    const seam_mesh source = add_sheet(
        test, RED,
        "uniform float way; void vertex() { VERTEX = VERTEX * 0.25 - vec3(way, 0.0, 0.0); }"
        "void fragment() { ALBEDO.g = step(0.0, NODE_POSITION_WORLD.y); }");
    set_number(test, source, "way", 20);
    const seam_thin_field grass =
        seam_thin_field_create(test->renderer, &(seam_thin_field_desc){.mesh = source});
    seam_mesh_destroy(test->renderer, source);
    const seam_thin_instance blades[] = {{AT(20, 1, 0), 0, 1}, {AT(41, -1, 0), 0, 2}};
    seam_thin_field_set_instances(test->renderer, grass, blades, SEAM_COUNT(blades));
    seam_expect_ink(test, -0.5F, 2, -2, 1.5F);
    seam_expect_color(test, AT(0, 1, 0), (seam_rgb){1, 1, 0});
    seam_expect_color(test, AT(1, -1, 0), RED);
}

static const char CUT_RIGHT[] = "void fragment() { if (WORLD_POSITION.x > 0.0) discard; }";

static void discard(trial *test)
{
    const seam_mesh mesh = add_sheet(test, RED, CUT_RIGHT);
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 6, AT(0, 0, -1), BLUE);
    expect_halves(test, RED, BLUE);
    seam_mesh_set_color(test->renderer, mesh, (seam_rgba){1, 0, 0, 0.5F});
    expect_halves(test, (seam_rgb){0.5F, 0, 0.5F}, BLUE);
}

/// Writing ALPHA blends, unless the material cuts out.
static void alpha(trial *test)
{
    const seam_mesh mesh =
        add_sheet(test, RED, "void fragment() { ALPHA = UV.x < 0.5 ? 0.25 : 3.0; }");
    seam_stage_add(test, SEAM_PRIMITIVE_PLANE, 6, AT(0, 0, -1), BLUE);
    expect_halves(test, (seam_rgb){0.25F, 0, 0.75F}, RED);
    seam_material leaf = seam_stage_matte(RED);
    leaf.alpha_cutoff = 0.5F;
    seam_mesh_set_material(test->renderer, mesh, &leaf);
    expect_halves(test, BLUE, RED);
    seam_mesh_destroy(test->renderer, mesh);
    add_sheet(test, RED, "render_mode blend_add; void fragment() { ALPHA = 0.5; }");
    expect_halves(test, (seam_rgb){0.5F, 0, 1}, (seam_rgb){0.5F, 0, 1});
}

static void back_faces(trial *test)
{
    const seam_mesh ground = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 4, AT(0, 0, 0), WHITE);
    seam_stage_shade(test, ground,
                     "render_mode cull_disabled, unshaded;"
                     "void fragment() { ALBEDO = vec3(NORMAL.y, -NORMAL.y, 0.0); }");
    seam_stage_look(test, FROM_ABOVE);
    expect_halves(test, RED, RED);
    seam_stage_look(test, FROM_BELOW);
    expect_halves(test, GREEN, GREEN);
}

/// Rays at 45 degrees lay the shadow of an awning at height 3 that far to its right.
static void shadows(trial *test)
{
    seam_light_desc sun = seam_stage_directional_light(test, AT(1, -1, 0), 0.8F * 1.41421356F);
    sun.shadow_kept_light = 0.25F;
    sun.shadow_extent = 8;
    seam_light_set(test->renderer, test->light, &sun);
    const seam_mesh floor = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 12, AT(0, 0, 0), WHITE);
    seam_mesh_set_receives_shadows(test->renderer, floor, true);
    seam_stage_shade(test, floor, "void fragment() { ALBEDO.b = 0.0; }");
    const seam_mesh awning = seam_stage_add(test, SEAM_PRIMITIVE_GROUND, 2, AT(-2, 3, 0), RED);
    seam_shadow_caster_create(test->renderer, awning, (seam_light){0});
    seam_stage_shade(test, awning,
                     "uniform float way; uniform float kept = 2.0;"
                     "void vertex() { VERTEX.z += way + TIME; }"
                     "void fragment() { if (UV.x > kept * ALBEDO.r) discard; }");
    seam_stage_look(test, FROM_ABOVE);
    const seam_rgb lit = {0.8F, 0.8F, 0};
    const seam_rgb shaded = {0.2F, 0.2F, 0};
    set_number(test, awning, "way", 1);
    seam_renderer_set_time(test->renderer, 0.5);
    seam_stage_draw(test);
    seam_expect_color(test, AT(1.5F, 0, 0), lit);
    seam_expect_color(test, AT(1.5F, 0, 2.2F), shaded);
    set_number(test, awning, "kept", 0.5F);
    seam_stage_draw(test);
    seam_expect_color(test, AT(0.5F, 0, 1.5F), shaded);
    seam_expect_color(test, AT(1.5F, 0, 1.5F), lit);
}

static void textures(trial *test)
{
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    const seam_texture texture =
        seam_texture_create(test->renderer, &(seam_texture_desc){NULL, 2, 1, pixels});
    const seam_mesh mesh =
        add_sheet(test, WHITE,
                  "uniform sampler2D unset; uniform sampler2D sharp : filter_nearest;"
                  "void vertex() { VERTEX.y += texture(sharp, vec2(0.25, 0.5)).r; }"
                  "void fragment() { ALBEDO = texture(sharp, UV + vec2(0.5, 0.0)).rgb *"
                  "  texture(unset, UV).rgb; }");
    expect_halves(test, WHITE, WHITE);
    seam_mesh_set_uniform_texture(test->renderer, mesh, "sharp", texture);
    seam_expect_ink(test, -2, 2, -1, 3);
    expect_halves(test, BLUE, RED);

    // Only the smallest level is even, and the footprint must follow the scale to choose it.
    seam_stage_shade(
        test, mesh,
        "uniform sampler2D fine; varying vec2 place;"
        "void vertex() { place = VERTEX.xy; }"
        "void fragment() { ALBEDO = vec3(texture(fine, UV * 203.0).r,"
        "  texture(fine, place * 51.0).r, texture(fine, WORLD_POSITION.xy / 0.017).r); }");
    seam_mesh_set_uniform_texture(test->renderer, mesh, "fine", texture);
    seam_texture_destroy(test->renderer, texture);
    expect_halves(test, GREY(0.5F), GREY(0.5F));
    seam_expect_color(test, AT(0.36F, 0.7F, 0), GREY(0.5F));
}

static void glow(trial *test)
{
    add_sheet(test, BLACK, "void fragment() { EMISSION.g = step(0.5, UV.x); }");
    seam_renderer_set_glow(test->renderer, &(seam_glow){0.8F, 0.5F, true});
    seam_stage_draw(test);
    // Half a pixel past a straight edge, the blur leaves 0.475 of it.
    seam_expect_color(test, AT(2.025F, 0, 0), (seam_rgb){0, 0.8F * 0.475F, 0});
    seam_expect_color(test, AT(-2.025F, 0, 0), BLACK);
}

enum {
    SHADED_PIXELS = NEEDS_PIXELS | NEEDS_SHADERS
};

const trial_case seam_shader_cases[] = {
    {"state.shaders", misuse_is_refused},
    {"shader.emission", emission, SHADED_PIXELS},
    {"shader.material", material, SHADED_PIXELS},
    {"shader.lighting", lighting, SHADED_PIXELS | NEEDS_FOG},
    {"shader.finish", finish, SHADED_PIXELS | NEEDS_METALLIC_ROUGHNESS},
    {"shader.uniforms", uniforms_keep_instancing, SHADED_PIXELS},
    {"shader.vertices", vertices, SHADED_PIXELS},
    {"shader.varyings", varyings, SHADED_PIXELS},
    {"shader.culling", culling, SHADED_PIXELS},
    {"shader.field", field, SHADED_PIXELS},
    {"shader.discard", discard, SHADED_PIXELS | NEEDS_BLENDING},
    {"shader.alpha", alpha, SHADED_PIXELS | NEEDS_BLENDING | NEEDS_TEXTURES},
    {"shader.back_faces", back_faces, SHADED_PIXELS},
    {"shader.shadows", shadows, SHADED_PIXELS | NEEDS_SHADOWS},
    {"shader.textures", textures, SHADED_PIXELS | NEEDS_TEXTURES},
    {"shader.glow", glow, SHADED_PIXELS | NEEDS_GLOW},
    {NULL},
};
