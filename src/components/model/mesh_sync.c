// How a Mesh is drawn: as a model of the renderer, below a mesh that has the entity's pose.
#include "components/mesh/shaders.h"
#include "components/model/model_cache.h"
#include "components/shared.h"

typedef struct drawn_model {
    seam_mesh holder;
    seam_model model;          ///< Once the file is there.
    seam_mesh placeholder;     ///< When it cannot be had.
    uint32_t reading;          ///< That these were made from.
    seam_mesh_model made_from; ///< An owned copy.
    seam_box3 bounds;          ///< At rest.
    seam_shadow shadow;
    seam_light shadow_light;
    float opacity;
    bool is_hidden; ///< Its entity is inactive.
    bool is_shown;  ///< As its root was last told.
} drawn_model;

static void attach(void *world, seam_node node, seam_node parent)
{
    const drawn_model *drawn = seam_node_pointer(node);
    const drawn_model *above = seam_node_pointer(parent);
    seam_mesh_set_parent(seam_world_renderer(world), drawn->holder,
                         above != NULL ? above->holder : (seam_mesh){0});
}

static void empty(const seam_world *world, drawn_model *drawn)
{
    if (drawn->model.id != 0) {
        seam_model_destroy(seam_world_renderer(world), drawn->model);
    }
    if (drawn->placeholder.id != 0) {
        seam_mesh_destroy(seam_world_renderer(world), drawn->placeholder);
    }
    seam_value_release(&seam_mesh_model_type, &drawn->made_from, seam_world_allocator(world));
    *drawn =
        (drawn_model){drawn->holder, .opacity = 1, .is_hidden = drawn->is_hidden, .is_shown = true};
}

static void detach(void *world, seam_node node)
{
    drawn_model *drawn = seam_node_pointer(node);
    empty(world, drawn);
    seam_mesh_destroy(seam_world_renderer(world), drawn->holder);
    seam_free(seam_world_allocator(world), drawn);
}

static seam_node create(void *world, const seam_sync_view *view)
{
    (void)view;
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_mesh holder = seam_mesh_create(renderer, NULL, NULL);
    drawn_model *drawn =
        holder.id != 0 ? seam_allocate(seam_world_allocator(world), 1, sizeof *drawn) : NULL;
    if (drawn == NULL) {
        seam_mesh_destroy(renderer, holder);
        return (seam_node){0};
    }
    drawn->holder = holder;
    return seam_node_from_pointer(drawn);
}

seam_model seam_entity_model(const seam_world *world, seam_entity entity)
{
    const drawn_model *drawn =
        seam_node_pointer(seam_entity_node(world, entity, &seam_mesh_model_type));
    return drawn != NULL ? drawn->model : (seam_model){0};
}

// ---- Making what it shows ----

static seam_mesh make_placeholder(seam_renderer *renderer)
{
    const seam_placeholder checkers = seam_placeholder_make();
    const seam_texture_desc image = {"seam:placeholder", SEAM_PLACEHOLDER_SIDE,
                                     SEAM_PLACEHOLDER_SIDE, checkers.pixels};
    seam_shape box = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    box.pivot_at_bottom = true;
    seam_material material = seam_material_defaults();
    material.emissive = (seam_rgb){0.15F, 0, 0.15F};
    material.maps[SEAM_MAP_ALBEDO].texture = seam_texture_create(renderer, &image);
    const seam_mesh mesh = seam_mesh_create(renderer, &box, &material);
    seam_texture_destroy(renderer, material.maps[SEAM_MAP_ALBEDO].texture);
    return mesh;
}

static seam_texture claim(const seam_world *world, const char *location)
{
    return seam_same_text(location, NULL)
               ? (seam_texture){0}
               : seam_materials_claim_texture(world, location, SEAM_MAP_ALBEDO);
}

static void dress(const seam_world *world, seam_model model, const seam_mesh_skin *given)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_model_skin skin = {claim(world, given->albedo_texture),
                                  claim(world, given->emissive_texture), given->extras_flag};
    seam_model_set_skin(renderer, model, &skin);
    seam_texture_destroy(renderer, skin.albedo);
    seam_texture_destroy(renderer, skin.emissive);
}

static bool lists(seam_list names, const char *name)
{
    for (uint32_t i = 0; i < names.count; i++) {
        if (seam_same_text(((const char *const *)names.items)[i], name)) {
            return true;
        }
    }
    return false;
}

/// Only those that `others` does not list too, so that what the game has set by itself stays.
static void show_parts(const seam_world *world, seam_entity entity, seam_model model,
                       seam_list names, seam_list others, bool visible)
{
    seam_renderer *renderer = seam_world_renderer(world);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = ((const char *const *)names.items)[i];
        if (seam_same_text(name, NULL) || lists(others, name)) {
            continue;
        }
        const seam_mesh node = seam_model_find_node(renderer, model, name);
        seam_error error;
        if (node.id != 0) {
            seam_mesh_set_visible(renderer, node, visible);
        } else if (!visible && !seam_model_has_name(seam_entity_model_file(world, entity),
                                                    seam_model_file_node, "part", name, &error)) {
            seam_entity_warn(world, entity, "%s", error.message);
        }
    }
}

static void hide_parts(const seam_world *world, seam_entity entity, drawn_model *drawn,
                       seam_list wanted)
{
    static const seam_field whole = {"names", SEAM_KIND_LIST, .element = &seam_text_element};
    static const seam_type names_type = {
        .name = "Names", .size = sizeof(seam_list), .fields = &whole, .field_count = 1};
    if (drawn->model.id != 0 &&
        !seam_value_equal(&names_type, &drawn->made_from.hidden_parts, &wanted)) {
        show_parts(world, entity, drawn->model, drawn->made_from.hidden_parts, wanted, true);
        show_parts(world, entity, drawn->model, wanted, drawn->made_from.hidden_parts, false);
        seam_field_assign(&whole, &drawn->made_from.hidden_parts, &wanted,
                          seam_world_allocator(world));
    }
}

static seam_mesh root_of(seam_renderer *renderer, const drawn_model *drawn)
{
    return drawn->model.id != 0 ? seam_model_mesh(renderer, drawn->model) : drawn->placeholder;
}

static void fill(const seam_world *world, drawn_model *drawn, const seam_mesh_model *mesh,
                 const seam_mesh_source *source)
{
    seam_renderer *renderer = seam_world_renderer(world);
    empty(world, drawn);
    drawn->reading = source->reading;
    seam_mesh_model whole = *mesh;
    whole.hidden_parts = (seam_list){0};
    seam_value_copy(&seam_mesh_model_type, &drawn->made_from, &whole, seam_world_allocator(world));
    if (source->reading == 0) {
        return;
    }
    if (seam_model_file_error(source->model->file)->code == SEAM_OK) {
        const seam_model_desc desc = {source->model->file,
                                      .name_filter =
                                          mesh->has_fit ? mesh->fit.mesh_name_filter : NULL,
                                      .locks_root_motion = mesh->lock_root_motion,
                                      .no_lights = mesh->no_lights,
                                      .object = mesh->object,
                                      .skips_objects = mesh->spawns_objects};
        drawn->model = seam_model_create(renderer, &desc);
    }
    if (drawn->model.id == 0) {
        drawn->placeholder = make_placeholder(renderer);
    } else if (mesh->has_skin) {
        dress(world, drawn->model, &mesh->skin);
    }
    if (root_of(renderer, drawn).id != 0) {
        if (mesh->has_fit) {
            seam_mesh_get_world_bounds(renderer, root_of(renderer, drawn), &drawn->bounds);
        }
        seam_mesh_set_parent(renderer, root_of(renderer, drawn), drawn->holder);
    }
}

static bool needs_filling(const drawn_model *drawn, const seam_mesh_model *mesh,
                          const seam_mesh_source *source)
{
    const seam_mesh_model *before = &drawn->made_from;
    return drawn->reading != source->reading ||
           before->lock_root_motion != mesh->lock_root_motion ||
           before->no_lights != mesh->no_lights || before->spawns_objects != mesh->spawns_objects ||
           !seam_same_text(before->object, mesh->object) || before->has_fit != mesh->has_fit ||
           before->has_skin != mesh->has_skin ||
           !seam_value_equal(&seam_mesh_skin_type, &before->skin, &mesh->skin) ||
           !seam_same_text(before->fit.mesh_name_filter, mesh->fit.mesh_name_filter);
}

// ---- Placing it ----

/// Only the root is hidden, which leaves the nodes and the parts to the game.
static void show(const seam_world *world, drawn_model *drawn)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_mesh root = root_of(renderer, drawn);
    const bool shows = drawn->made_from.visible && !drawn->is_hidden;
    if (root.id != 0 && shows != drawn->is_shown) {
        seam_mesh_set_visible(renderer, root, shows);
    }
    drawn->is_shown = shows || root.id == 0;
}

static void apply_shadow(const seam_world *world, drawn_model *drawn, const seam_shadow *given)
{
    const seam_shadow shadow = given != NULL ? *given : (seam_shadow){0};
    const seam_light light = seam_shadow_light(world, given);
    if (drawn->model.id != 0 && (light.id != drawn->shadow_light.id ||
                                 !seam_value_equal(&seam_shadow_type, &shadow, &drawn->shadow))) {
        seam_model_set_shadows(seam_world_renderer(world), drawn->model, shadow.cast_shadow,
                               shadow.receive_shadow, light);
        drawn->shadow = shadow;
        drawn->shadow_light = light;
    }
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_renderer *renderer = seam_world_renderer(world);
    drawn_model *drawn = seam_node_pointer(node);
    const seam_mesh_model *mesh = view->renderable;
    const seam_mesh_source *source = view->selected[0];
    if (needs_filling(drawn, mesh, source)) {
        fill(world, drawn, mesh, source);
    }
    if (drawn->model.id != 0 && drawn->opacity != mesh->opacity) {
        seam_model_set_alpha(renderer, drawn->model, mesh->opacity);
        drawn->opacity = mesh->opacity;
    }
    hide_parts(world, view->entity, drawn, mesh->hidden_parts);
    seam_shaders_apply_to_model(world, drawn->model, &mesh->material);
    drawn->made_from.visible = mesh->visible;
    seam_mesh_set_pose(renderer, drawn->holder, view->transform);
    const seam_mesh root = root_of(renderer, drawn);
    if (root.id != 0) {
        const seam_transform pose =
            seam_mesh_source_place(source, mesh, view->transform, &drawn->bounds);
        seam_mesh_set_pose(renderer, root, &pose);
        apply_shadow(world, drawn, view->selected[1]);
        show(world, drawn);
    }
}

static void set_hidden(void *world, seam_node node, bool hidden)
{
    drawn_model *drawn = seam_node_pointer(node);
    drawn->is_hidden = hidden;
    show(world, drawn);
}

const seam_sync_desc seam_mesh_model_sync = {
    .name = "Mesh.sync",
    .renderable = &seam_mesh_model_type,
    .transform = &seam_transform_type,
    .select = {{&seam_mesh_source_type, .redraws = true},
               {&seam_shadow_type, .optional = true, .redraws = true}},
    .create = create,
    .apply = apply,
    .keeps_node = true,
    .set_hidden = set_hidden,
    .interpolates = true,
    .attach = attach,
    .detach = detach,
    .follows_hierarchy = true,
    .service = &seam_renderer_service,
};
