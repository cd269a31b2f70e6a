// Things of the renderer, the canvas, physics and audio.
#include "calls.h"

// ---- The renderer ----

static seam_renderer *renderer_of(const growth_call *call)
{
    return seam_world_renderer(call->world);
}

/// Defines `destroy_KIND` for a kind of the renderer's objects.
#define DESTROYER(kind)                                                                            \
    static bool destroy_##kind(const growth_call *call)                                            \
    {                                                                                              \
        return seam_##kind##_destroy(renderer_of(call), (seam_##kind){call->thing.id});            \
    }

DESTROYER(mesh)
DESTROYER(geometry)
DESTROYER(texture)
DESTROYER(label)
DESTROYER(line)
DESTROYER(thin_field)
DESTROYER(light)
DESTROYER(shadow_caster)
DESTROYER(camera)
DESTROYER(emitter)
DESTROYER(skybox)
DESTROYER(model)

static seam_mesh place_mesh(const growth_call *call, const seam_shape *shape,
                            const seam_material *material)
{
    const seam_mesh mesh = seam_mesh_create(renderer_of(call), shape, material);
    seam_mesh_set_position(renderer_of(call), mesh, growth_place(call->run, call->index));
    return mesh;
}

/// A box, under the shared mesh if there is one.
static growth_thing create_mesh(const growth_call *call)
{
    const seam_shape box = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    const seam_mesh mesh = place_mesh(call, &box, NULL);
    seam_mesh_set_parent(renderer_of(call), mesh, (seam_mesh){call->shared.id});
    return (growth_thing){mesh.id};
}

/// Each has a geometry and a material of its own, and so a batch.
static growth_thing create_unlike_mesh(const growth_call *call)
{
    seam_shape cone = seam_shape_defaults(SEAM_PRIMITIVE_CYLINDER);
    cone.diameter_top = 1 / (2.0F + call->index);
    cone.tessellation = 3;
    seam_material material = seam_material_defaults();
    material.emissive.r = cone.diameter_top;
    return (growth_thing){place_mesh(call, &cone, &material).id};
}

static const seam_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
static const uint8_t texel[] = {255, 255, 255, 255};

static growth_thing create_geometry(const growth_call *call)
{
    const seam_geometry_data data = {corners, NULL, 3, (const uint32_t[]){0, 1, 2}, 3};
    return (growth_thing){seam_geometry_create(renderer_of(call), &data).id};
}

static growth_thing create_texture(const growth_call *call)
{
    const seam_texture_desc desc = {call->name, 1, 1, texel};
    return (growth_thing){seam_texture_create(renderer_of(call), &desc).id};
}

static growth_thing create_label(const growth_call *call)
{
    seam_label_desc desc = seam_label_defaults(call->name);
    desc.font_size = 8;
    return (growth_thing){seam_label_create(renderer_of(call), &desc).id};
}

static growth_thing create_line(const growth_call *call)
{
    const seam_line_desc desc = {corners, 2, .color = {1, 1, 1, 1}};
    return (growth_thing){seam_line_create(renderer_of(call), &desc).id};
}

static growth_thing create_thin_field(const growth_call *call)
{
    const seam_shape box = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    const seam_thin_field field =
        seam_thin_field_create(renderer_of(call), &(seam_thin_field_desc){&box, .capacity = 1});
    const seam_thin_instance one = {growth_place(call->run, call->index), .scale = 1};
    seam_thin_field_set_instances(renderer_of(call), field, &one, 1);
    return (growth_thing){field.id};
}

static growth_thing create_lamp(const growth_call *call)
{
    seam_light_desc desc = seam_light_defaults(SEAM_LIGHT_POINT);
    desc.position = growth_place(call->run, call->index);
    return (growth_thing){seam_light_create(renderer_of(call), &desc).id};
}

static growth_thing create_sun(const growth_call *call)
{
    const seam_light_desc desc = seam_light_defaults(SEAM_LIGHT_DIRECTIONAL);
    return (growth_thing){seam_light_create(renderer_of(call), &desc).id};
}

static growth_thing create_shadow_caster(const growth_call *call)
{
    const seam_shape box = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    const seam_mesh mesh = place_mesh(call, &box, NULL);
    return (growth_thing){
        seam_shadow_caster_create(renderer_of(call), mesh, (seam_light){call->shared.id}).id};
}

static growth_thing create_camera(const growth_call *call)
{
    return (growth_thing){seam_camera_create_orbit(renderer_of(call), NULL).id};
}

static growth_thing create_emitter(const growth_call *call)
{
    seam_particles_desc desc = seam_particles_defaults();
    desc.count = 4;
    return (growth_thing){seam_emitter_create(renderer_of(call), &desc).id};
}

static growth_thing create_skybox(const growth_call *call)
{
    return (growth_thing){seam_skybox_create(renderer_of(call), NULL).id};
}

static growth_thing open_model_file(const growth_call *call)
{
    const seam_model_file_desc desc = {"model.glb", .files.local = growth_assets(),
                                       .context = *seam_world_context(call->world)};
    seam_model_file *file = seam_model_file_open(&desc, NULL);
    growth_require(call->run, file != NULL && seam_model_file_wait(file) == SEAM_LOAD_READY);
    return (growth_thing){.pointer = file};
}

static void close_model_file(const growth_call *call)
{
    seam_model_file_close(call->shared.pointer);
}

static growth_thing create_model(const growth_call *call)
{
    const seam_model_desc desc = {call->shared.pointer};
    return (growth_thing){seam_model_create(renderer_of(call), &desc).id};
}

// ---- The canvas ----

static growth_thing add_circle(const growth_call *call)
{
    seam_canvas *canvas = seam_world_canvas(call->world);
    const seam_canvas_node node = seam_canvas_add_circle(
        canvas, seam_canvas_root(canvas, "hud"), &(seam_canvas_circle){2, {.fill = {1, 1, 1, 1}}});
    seam_canvas_set_z(canvas, node, (float)(call->index * 7919 % 1000));
    return (growth_thing){node.id};
}

static bool remove_canvas_node(const growth_call *call)
{
    return seam_canvas_remove(seam_world_canvas(call->world), (seam_canvas_node){call->thing.id});
}

static growth_thing create_canvas_texture(const growth_call *call)
{
    const seam_canvas_texture_desc desc = {call->name, 1, 1, texel};
    return (growth_thing){seam_canvas_texture_create(seam_world_canvas(call->world), &desc).id};
}

static bool destroy_canvas_texture(const growth_call *call)
{
    return seam_canvas_texture_destroy(seam_world_canvas(call->world),
                                       (seam_canvas_texture){call->thing.id});
}

// ---- Physics ----

static growth_thing create_floor(const growth_call *call)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider = (seam_collider){SEAM_COLLIDER_BOX, {1000, 1, 1000}};
    desc.motion = SEAM_MOTION_STATIC;
    return (growth_thing){seam_body_create(seam_world_physics(call->world), &desc).id};
}

/// A box that lies on the floor.
static growth_thing create_body(const growth_call *call)
{
    seam_body_desc desc = seam_body_defaults();
    desc.collider = (seam_collider){SEAM_COLLIDER_BOX, {1, 1, 1}};
    desc.state.position = growth_place(call->run, call->index);
    return (growth_thing){seam_body_create(seam_world_physics(call->world), &desc).id};
}

static bool destroy_body(const growth_call *call)
{
    return seam_body_destroy(seam_world_physics(call->world), (seam_body){call->thing.id});
}

/// Holds a box to the floor.
static growth_thing hold(const growth_call *call, growth_thing box)
{
    seam_physics *physics = seam_world_physics(call->world);
    seam_joint_desc desc = {SEAM_JOINT_BALL, {box.id}, {call->shared.id}};
    const bool is_placed = seam_joint_place(physics, &desc, growth_place(call->run, call->index),
                                            (seam_vec3){0, 1, 0});
    return (growth_thing){is_placed ? seam_joint_create(physics, &desc).id : 0};
}

static growth_thing create_joint(const growth_call *call)
{
    return hold(call, create_body(call));
}

static growth_thing create_held_body(const growth_call *call)
{
    const growth_thing box = create_body(call);
    return hold(call, box).id != 0 ? box : (growth_thing){0};
}

static bool destroy_joint(const growth_call *call)
{
    return seam_joint_destroy(seam_world_physics(call->world), (seam_joint){call->thing.id});
}

// ---- Audio ----

static growth_thing create_clip(const growth_call *call)
{
    seam_file file = {0};
    seam_audio_clip clip = {0};
    if (seam_world_read_asset(call->world, "sound.wav", &file)) {
        clip =
            seam_audio_clip_create(seam_world_audio(call->world), file.bytes.data, file.bytes.size);
    }
    seam_file_release(&file, seam_world_allocator(call->world));
    return (growth_thing){clip.id};
}

static bool destroy_clip(const growth_call *call)
{
    return seam_audio_clip_destroy(seam_world_audio(call->world),
                                   (seam_audio_clip){call->thing.id});
}

static growth_thing play_voice(const growth_call *call)
{
    seam_audio *audio = seam_world_audio(call->world);
    const seam_voice voice = seam_voice_create(audio, (seam_audio_clip){call->shared.id}, NULL);
    return (growth_thing){seam_voice_play(audio, voice) ? voice.id : 0};
}

static bool destroy_voice(const growth_call *call)
{
    return seam_voice_destroy(seam_world_audio(call->world), (seam_voice){call->thing.id});
}

const growth_calls growth_port_calls[] = {
    {"mesh_destroy", 1000, create_mesh, destroy_mesh},
    {"mesh_destroy_children", 1000, create_mesh, destroy_mesh, .prepare = create_mesh},
    {"mesh_destroy_unlike", 1000, create_unlike_mesh, destroy_mesh},
    {"geometry_destroy", 1000, create_geometry, destroy_geometry},
    {"texture_destroy", 1000, create_texture, destroy_texture},
    {"label_destroy", 1000, create_label, destroy_label},
    {"line_destroy", 1000, create_line, destroy_line},
    {"thin_field_destroy", 1000, create_thin_field, destroy_thin_field},
    {"light_destroy", 1000, create_lamp, destroy_light},
    {"shadow_caster_destroy", 1000, create_shadow_caster, destroy_shadow_caster,
     .prepare = create_sun},
    {"camera_destroy", 1000, create_camera, destroy_camera},
    {"emitter_destroy", 1000, create_emitter, destroy_emitter},
    {"skybox_destroy", 1000, create_skybox, destroy_skybox},
    {"model_destroy", 1000, create_model, destroy_model, NULL, open_model_file, close_model_file},
    {"canvas_remove", 1000, add_circle, remove_canvas_node},
    {"canvas_texture_destroy", 1000, create_canvas_texture, destroy_canvas_texture},
    {"body_destroy", 1000, create_body, destroy_body, .prepare = create_floor},
    {"body_destroy_held", 1000, create_held_body, destroy_body, .prepare = create_floor},
    {"joint_destroy", 1000, create_joint, destroy_joint, .prepare = create_floor},
    {"audio_clip_destroy", 1000, create_clip, destroy_clip},
    {"voice_destroy", 1000, play_voice, destroy_voice, .prepare = create_clip},
    {NULL},
};
