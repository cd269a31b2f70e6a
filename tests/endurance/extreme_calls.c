// One tour makes every call that takes a number. Each time, one of its numbers is extreme.
#include "extremes.h"

#include <stdio.h>

static uint32_t places, chosen_place;
static extreme chosen;

static bool is_chosen(void)
{
    return places++ == chosen_place;
}

static float number(float usual)
{
    return is_chosen() ? chosen.number : usual;
}

static int32_t whole(int32_t usual)
{
    return is_chosen() ? chosen.whole : usual;
}

static seam_vec2 point(float x, float y)
{
    return is_chosen() ? (seam_vec2){chosen.number, chosen.number} : (seam_vec2){x, y};
}

static seam_vec3 vector(float x, float y, float z)
{
    const float all = chosen.number;
    return is_chosen() ? (seam_vec3){all, all, all} : (seam_vec3){x, y, z};
}

static seam_quat rotation(void)
{
    const float all = number(0.5F);
    return (seam_quat){all, all, all, all};
}

static seam_rgb rgb(void)
{
    const float all = number(0.5F);
    return (seam_rgb){all, all, all};
}

static seam_rgba rgba(void)
{
    const float all = number(0.5F);
    return (seam_rgba){all, all, all, all};
}

static seam_transform pose(void)
{
    return (seam_transform){vector(0, 1, 0), rotation(), vector(1, 1, 1)};
}

// Each stop makes its things, draws them, and takes them away.

static void draw(seam_game *game)
{
    seam_game_frame(game, 1.0 / 60);
    seam_hit hit;
    seam_renderer_pick(seam_world_renderer(seam_game_world(game)), (seam_vec2){16, 9}, NULL, &hit);
}

static seam_material material(seam_texture texture)
{
    seam_material made = {rgb(),     rgb(),        rgb(),
                          number(8), number(1),    whole(SEAM_SHADING_METALLIC_ROUGHNESS),
                          number(1), number(1),    number(1),
                          number(1), number(0.1F), whole(0)};
    const seam_material_map map = {texture,  point(1, 1), point(0, 0), number(0),
                                   whole(0), whole(0),    whole(0),    whole(0)};
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        made.maps[kind] = map;
    }
    return made;
}

static void meshes(seam_game *game, seam_renderer *renderer)
{
    static const uint8_t texels[2 * 2 * 4] = {[3] = 255, [7] = 255, [8] = 90, [11] = 255};
    const seam_texture texture =
        seam_texture_create(renderer, &(seam_texture_desc){NULL, 2, 2, texels});
    seam_texture_update(renderer, texture, (seam_pixel_rect){whole(0), whole(0), 1, 1}, texels, 0);
    const seam_material look = material(texture);
    seam_shape shape = {0,         number(2), number(2),    number(2), number(2), number(1),
                        number(2), number(1), number(0.3F), whole(8),  whole(8),  whole(1)};
    const seam_transform places_of[] = {pose(), pose()};
    seam_mesh made[SEAM_PRIMITIVE_TUBE + 1];
    for (uint32_t i = 0; i < SEAM_COUNT(made); i++) {
        shape.primitive = i;
        made[i] = seam_mesh_create(renderer, &shape, &look);
        seam_shadow_caster_create(renderer, made[i], (seam_light){0});
        seam_mesh_set_receives_shadows(renderer, made[i], true);
    }
    seam_mesh_set_poses(renderer, made, places_of, 1);
    seam_mesh_set_offset(renderer, made[0], &places_of[1]);
    seam_mesh_set_parent(renderer, made[1], made[0]);
    seam_mesh_set_position(renderer, made[1], vector(0, 1, 0));
    seam_mesh_set_rotation(renderer, made[2], rotation());
    seam_mesh_set_euler(renderer, made[3], vector(0, 1, 0));
    seam_mesh_set_scale(renderer, made[4], vector(1, 1, 1));
    seam_mesh_set_color(renderer, made[5], rgba());
    seam_mesh_set_options(renderer, made[1], &(seam_mesh_options){whole(SEAM_BILLBOARD_ALL)});
    draw(game);
    seam_mesh_get_world_bounds(renderer, made[0], &(seam_box3){0});
    seam_renderer_cast_ray(renderer, (seam_ray){vector(0, 9, 0), vector(0, -1, 0)},
                           &(seam_pick_filter){.max_distance = number(20)}, &(seam_hit){0});
    for (uint32_t i = 0; i < SEAM_COUNT(made); i++) {
        seam_mesh_destroy(renderer, made[i]);
    }
    seam_texture_destroy(renderer, texture);
}

static void geometry_and_lines(seam_game *game, seam_renderer *renderer)
{
    const seam_vec3 corners[] = {vector(0, 2, 0), {0, 2, 5}, {5, 2, 0}};
    const seam_vec3 normals[] = {vector(0, 1, 0), {0, 1, 0}, {0, 1, 0}};
    const seam_vec2 uvs[3] = {point(0, 1), {1, 1}};
    const seam_rgba colors[3] = {rgba()};
    const uint32_t indices[] = {whole(0), 1, 2};
    const seam_geometry_data data = {corners, normals, 3, indices, 3, whole(0), {uvs}, colors};
    const seam_geometry geometry = seam_geometry_create(renderer, &data);
    const seam_mesh mesh = seam_mesh_create_from_geometry(renderer, geometry, NULL);
    const seam_line line =
        seam_line_create(renderer, &(seam_line_desc){corners, 3, true, rgba(), colors});
    seam_renderer_debug_line(renderer, vector(0, 0, 0), vector(1, 2, 3), rgba());
    seam_renderer_debug_box(renderer, (seam_box3){vector(0, 0, 0), vector(1, 2, 3)}, rgba());
    draw(game);
    const seam_vec3 moved[] = {vector(0, 3, 0), {0, 2, 5}, {5, 2, 0}};
    seam_geometry_move_vertices(renderer, geometry, &(seam_vertex_data){moved});
    draw(game);
    seam_line_destroy(renderer, line);
    seam_mesh_destroy(renderer, mesh);
    seam_geometry_destroy(renderer, geometry);
}

static void crowds_and_labels(seam_game *game, seam_renderer *renderer)
{
    const seam_shape box = SEAM_DEFAULT_SHAPE;
    const seam_thin_field field = seam_thin_field_create(
        renderer, &(seam_thin_field_desc){&box, .size = number(1), .capacity = whole(1)});
    seam_thin_field_set_instances(renderer, field,
                                  &(seam_thin_instance){vector(1, 1, 1), number(0), number(1)}, 1);
    const seam_particles_desc sparks = {vector(0, 1, 0),  number(1), vector(0, 1, 0), number(1),
                                        number(1),        number(2), number(1),       number(2),
                                        number(1),        number(1), rgba(),          rgba(),
                                        vector(0, -1, 0), number(1), number(200),     whole(9)};
    const seam_emitter emitter = seam_emitter_create(renderer, &sparks);
    seam_emitter_set_position(renderer, emitter, vector(0, 1, 0));
    const seam_label label =
        seam_label_create(renderer, &(seam_label_desc){"Hi", rgba(), rgba(), number(2), number(9),
                                                       number(16), whole(1)});
    seam_renderer_advance(renderer, number(0.1F));
    draw(game);
    const seam_transform place = pose();
    const seam_rgba color = rgba();
    seam_thin_field_set_poses(renderer, field, &place, &color, 1);
    draw(game);
    seam_label_destroy(renderer, label);
    seam_emitter_destroy(renderer, emitter);
    seam_thin_field_destroy(renderer, field);
}

static void clips(seam_game *game, seam_renderer *renderer)
{
    const seam_world *world = seam_game_world(game);
    seam_model_file *file =
        (void *)seam_entity_model_file(world, seam_entity_find(world, "Walker"));
    const seam_model model = seam_model_create(renderer, &(seam_model_desc){file, whole(0)});
    const seam_clip_state state = {number(0.5F), number(1), number(1), true};
    seam_model_set_clip(renderer, model, "slide", &state);
    seam_model_set_clip(renderer, model, "stretch", &state);
    seam_model_set_alpha(renderer, model, number(1));
    seam_renderer_advance(renderer, number(0.1F));
    draw(game);
    seam_model_destroy(renderer, model);
}

static void lights_and_air(seam_game *game, seam_renderer *renderer)
{
    seam_light_desc desc = {
        0,        vector(1, -1, 0), number(1), rgb(),        rgb(),           rgb(),     true,
        true,     whole(16),        number(9), number(0.5F), vector(0, 3, 0), number(9), number(1),
        number(2)};
    seam_light lights[SEAM_LIGHT_SPOT + 1];
    for (uint32_t i = 0; i < SEAM_COUNT(lights); i++) {
        desc.kind = i;
        lights[i] = seam_light_create(renderer, &desc);
    }
    const seam_skybox sky =
        seam_skybox_create(renderer, &(seam_sky){rgb(), rgb(), rgb(), rgb(), vector(1, 1, 0),
                                                 number(0.9F), number(9)});
    seam_renderer_set_fog(
        renderer, &(seam_fog){whole(SEAM_FOG_LINEAR), rgb(), number(0.1F), number(1), number(90)});
    seam_renderer_set_tone_mapping(
        renderer, &(seam_tone_mapping){whole(SEAM_TONE_ACES), number(1), number(1)});
    seam_renderer_set_glow(renderer, &(seam_glow){number(1), number(0.25F), true});
    seam_renderer_set_clear_color(renderer, rgba());
    seam_renderer_set_samples(renderer, whole(1));
    draw(game);
    seam_renderer_set_samples(renderer, 1);
    seam_skybox_destroy(renderer, sky);
    for (uint32_t i = 0; i < SEAM_COUNT(lights); i++) {
        seam_light_destroy(renderer, lights[i]);
    }
}

static void cameras(seam_game *game, seam_renderer *renderer)
{
    const seam_transform place = pose();
    const seam_camera made[] = {
        seam_camera_create_orbit(renderer,
                                 &(seam_orbit){vector(0, 0, 0), number(1), number(1), number(9),
                                               number(1), number(1), number(99)}),
        seam_camera_create_free(renderer,
                                &(seam_lens){number(1), number(1), number(99), number(0)}),
        seam_camera_create_free(renderer, NULL),
    };
    seam_camera_set_orbit_limits(
        renderer, made[0], &(seam_orbit_limits){number(1), number(20), number(0.1F), number(2)});
    seam_camera_nudge(renderer, made[0],
                      &(seam_orbit_nudge){number(0), number(0), number(0), vector(0, 0, 0)});
    seam_camera_look_at(renderer, made[1], vector(5, 5, 5), vector(0, 0, 0));
    seam_camera_set_pose(renderer, made[2], &place);
    const seam_viewport viewport = {number(0.1F), number(0.1F), number(0.8F), number(0.8F)};
    for (uint32_t i = 0; i < SEAM_COUNT(made); i++) {
        seam_camera_set_viewport(renderer, made[i], &viewport);
    }
    draw(game);
    seam_camera_world_to_screen(renderer, made[0], vector(1, 1, 1), &(seam_vec2){0});
    seam_camera_screen_to_world(renderer, made[1], point(9, 9), number(1), &(seam_vec3){0});
    seam_renderer_pick(renderer, point(9, 9), NULL, &(seam_hit){0});
    for (uint32_t i = 0; i < SEAM_COUNT(made); i++) {
        seam_camera_destroy(renderer, made[i]);
    }
}

static void canvas_nodes(seam_game *game, seam_renderer *renderer)
{
    static const uint8_t texel[4] = {255, 255, 255, 255};
    seam_canvas *canvas = seam_world_canvas(seam_game_world(game));
    const seam_canvas_texture texture =
        seam_canvas_texture_create(canvas, &(seam_canvas_texture_desc){NULL, 1, 1, texel});
    const seam_canvas_node group =
        seam_canvas_add_container(canvas, seam_canvas_root(canvas, "hud"));
    const seam_canvas_paint paint = {rgba(), rgba(), number(1)};
    seam_canvas_add_sprite(
        canvas, group,
        &(seam_canvas_sprite){
            texture, {whole(0), whole(0), whole(1), whole(1)}, point(4, 4), point(0, 0)});
    seam_canvas_add_rectangle(canvas, group,
                              &(seam_canvas_rectangle){point(9, 9), paint, number(2), point(0, 0)});
    seam_canvas_add_line(canvas, group,
                         &(seam_canvas_line){point(0, 0), point(9, 9), rgba(), number(2), true});
    seam_canvas_add_text(
        canvas, group,
        &(seam_canvas_text){"a\nb", number(9), rgba(), point(0, 0), whole(0), number(1), rgba()});
    const seam_canvas_node circle =
        seam_canvas_add_circle(canvas, group, &(seam_canvas_circle){number(4), paint});
    seam_canvas_set_interactive(canvas, circle, true);
    seam_canvas_set_z(canvas, circle, number(1));
    seam_canvas_set_pose(canvas, group,
                         &(seam_canvas_pose){point(2, 2), number(0.1F), point(1, 1)});
    seam_canvas_set_pin(canvas, group, point(0, 0));
    seam_canvas_set_tint(canvas, group, rgba());
    seam_canvas_set_clip(canvas, group,
                         &(seam_canvas_box){number(0), number(0), number(9), number(9)});
    seam_canvas_set_background(canvas, "background", rgba());
    seam_canvas_set_camera(canvas, NULL, &(seam_canvas_camera){point(0, 0), number(1), number(0)});
    draw(game);
    seam_canvas_pick(canvas, point(3, 3));
    seam_canvas_to_local(canvas, circle, point(3, 3), &(seam_vec2){0});
    seam_canvas_remove(canvas, group);
    seam_canvas_texture_destroy(canvas, texture);
}

static void bodies(seam_game *game, seam_renderer *renderer)
{
    static const uint32_t indices[] = {0, 1, 2};
    seam_physics *physics = seam_world_physics(seam_game_world(game));
    const seam_vec3 corners[] = {vector(-2, 1, -2), {0, 1, 5}, {5, 1, 0}};
    seam_body_desc desc = {{0, vector(1, 1, 1), number(0.5F), number(2), corners, 3, indices, 3},
                           whole(0),
                           {vector(0, 1, 0), rotation(), vector(0, 1, 0), vector(0, 1, 0)},
                           number(1),
                           number(0.5F),
                           number(0.5F),
                           number(0),
                           number(0),
                           .group = 1,
                           .mask = 1};
    seam_body made[SEAM_COLLIDER_MESH + 1];
    for (uint32_t i = 0; i < SEAM_COUNT(made); i++) {
        desc.collider.kind = i;
        desc.motion = i == SEAM_COLLIDER_MESH ? SEAM_MOTION_STATIC : desc.motion;
        made[i] = seam_body_create(physics, &desc);
    }
    const seam_vec3 at = vector(0, 1, 1);
    seam_body_apply_impulse(physics, made[0], vector(1, 0, 0), &at);
    seam_body_apply_force(physics, made[1], vector(1, 0, 0), &at);
    seam_body_set_surface(physics, made[1], number(1), number(1));
    seam_body_set_state(
        physics, made[2],
        &(seam_body_state){vector(0, 1, 0), rotation(), vector(0, 0, 1), vector(0, 0, 1)});
    seam_physics_set_gravity(physics, vector(0, -9, 0));
    const float seconds = number(0.02F);
    for (uint32_t step = 0; step < 4; step++) {
        seam_physics_step(physics, seconds);
    }
    seam_physics_cast_ray(physics,
                          &(seam_physics_ray){vector(0, 9, 0), vector(0, -1, 0), number(20)},
                          (seam_body){0}, &(seam_body_hit){0});
    for (uint32_t i = 0; i < SEAM_COUNT(made); i++) {
        seam_body_destroy(physics, made[i]);
    }
}

static void the_rest(seam_game *game, seam_renderer *renderer)
{
    seam_world *world = seam_game_world(game);
    seam_audio *audio = seam_world_audio(world);
    const seam_voice voice = seam_entity_voice(world, seam_entity_find(world, "Ball"));
    seam_audio_set_listener(audio, vector(0, 0, 0), vector(1, 0, 0));
    seam_voice_set(audio, voice,
                   &(seam_voice_desc){number(1), vector(1, 1, 1), number(1), number(9), number(1),
                                      whole(1), true, .pitch = number(1), number(0.1F), number(1),
                                      number(1), whole(2), whole(1)});
    seam_voice_play_from(audio, voice, number(0.1F));
    seam_voice_fade(audio, voice, number(1), number(1));
    seam_audio_set_bus_volume(audio, whole(1), number(1));
    seam_audio_update(audio, number(0.1F), false);

    seam_space *space = seam_world_space(world);
    seam_space_add(space, &(seam_footprint){
                              {0}, SEAM_SPACE_OBSTACLE, vector(1, 0, 1), number(1), point(1, 1)});
    seam_space_search search = seam_space_near(space, vector(0, 0, 0), number(3), UINT32_MAX);
    while (seam_space_next(&search) != NULL) {
    }
    seam_space_sweep(space, vector(0, 0, 0), vector(5, 0, 5), number(1), UINT32_MAX, NULL, NULL);
    seam_space_slide(space, vector(0, 0, 0), vector(5, 0, 5), number(1));

    seam_input_event event = {0,         {whole(26)}, whole(0), point(1, 1), point(1, 1),
                              number(1), whole('a'),  whole(0), whole(0),    whole(0),
                              number(1), "jump",      whole(0)};
    for (event.kind = 0; event.kind <= SEAM_INPUT_TOUCH_CANCEL; event.kind++) {
        seam_input_push(seam_world_input(world), &event);
    }
    const seam_timer timer = seam_timer_start(
        world, &(seam_timer_desc){number(0.01F), true,
                                  .event = seam_bus_define(seam_world_bus(world), "tick", NULL)});
    seam_world_set_time_scale(world, number(1));
    seam_layers_resize(seam_game_layers(game), whole(32), whole(18), number(1));
    seam_game_frame(game, number(0.04F));
    seam_timer_cancel(world, timer);
    seam_world_set_time_scale(world, 1);
    seam_layers_resize(seam_game_layers(game), 32, 18, 1);
}

uint32_t extremes_in_calls(seam_game *game, uint32_t stride)
{
    static void (*const stops[])(seam_game *, seam_renderer *) = {meshes,
                                                                  geometry_and_lines,
                                                                  crowds_and_labels,
                                                                  clips,
                                                                  lights_and_air,
                                                                  cameras,
                                                                  canvas_nodes,
                                                                  bodies,
                                                                  the_rest};
    uint32_t tried = 0;
    for (uint32_t stop = 0; stop < SEAM_COUNT(stops); stop++) {
        places = 1;
        for (uint32_t pair = 0; pair < places * EXTREME_COUNT; pair += stride, tried++) {
            chosen = extremes[pair % EXTREME_COUNT];
            chosen_place = pair / EXTREME_COUNT;
            printf("stop %u, place %u = %g\n", stop, chosen_place, chosen.number);
            (void)fflush(stdout);
            places = 0;
            stops[stop](game, seam_world_renderer(seam_game_world(game)));
        }
    }
    return tried;
}
