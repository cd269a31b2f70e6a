// Mesh, as a model of the renderer below a mesh that has the entity's pose.
#include "components/draw.h"
#include "components/library.h"
#include "components/mesh/materials.h"
#include "components/mesh/textures.h"
#include "components/model/model_cache.h"

typedef struct drawn_model {
    seam_mesh holder;
    seam_model model;          ///< Once the file is there.
    seam_mesh stand_in;        ///< When it cannot be had.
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
    if (drawn->stand_in.id != 0) {
        seam_mesh_destroy(seam_world_renderer(world), drawn->stand_in);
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
    seam_drawing_free(world, drawn);
}

static seam_registry_desc describe_registry(seam_world *world)
{
    return (seam_registry_desc){attach, detach, world, *seam_world_context(world)};
}

static seam_node create(void *user, const seam_sync_view *view)
{
    (void)view;
    const seam_drawing *drawing = user;
    const seam_mesh holder = seam_mesh_create(drawing->renderer, NULL, NULL);
    drawn_model *drawn = holder.id != 0 ? seam_drawing_allocate(drawing, sizeof *drawn) : NULL;
    if (drawn == NULL) {
        seam_mesh_destroy(drawing->renderer, holder);
        return (seam_node){0};
    }
    drawn->holder = holder;
    return seam_node_from_pointer(drawn);
}

static seam_model model_of(seam_node node)
{
    const drawn_model *drawn = seam_node_pointer(node);
    return drawn != NULL ? drawn->model : (seam_model){0};
}

seam_model seam_entity_model(const seam_world *world, seam_entity entity)
{
    return model_of(seam_drawing_node(world, SEAM_DRAWN_MODELS, entity));
}

seam_model seam_drawing_model(const seam_drawing *drawing, seam_entity entity)
{
    return model_of(seam_registry_get(drawing->registries[SEAM_DRAWN_MODELS], entity));
}

// ---- Making what it shows ----

static seam_mesh make_stand_in(seam_renderer *renderer)
{
    const seam_stand_in checkers = seam_pictures_stand_in();
    const seam_texture_desc picture = {"seam:stand-in", SEAM_STAND_IN_SIDE, SEAM_STAND_IN_SIDE,
                                       checkers.pixels};
    seam_shape box = seam_shape_defaults(SEAM_PRIMITIVE_BOX);
    box.pivot_at_bottom = true;
    seam_material material = seam_material_defaults();
    material.emissive = (seam_rgb){0.15F, 0, 0.15F};
    material.maps[SEAM_MAP_ALBEDO].texture = seam_texture_create(renderer, &picture);
    const seam_mesh mesh = seam_mesh_create(renderer, &box, &material);
    seam_texture_destroy(renderer, material.maps[SEAM_MAP_ALBEDO].texture);
    return mesh;
}

static seam_texture claim(const seam_world *world, const char *location)
{
    return seam_arcade_same_text(location, NULL)
               ? (seam_texture){0}
               : seam_materials_claim_texture(world, location, SEAM_MAP_ALBEDO);
}

static void dress(const seam_drawing *drawing, seam_model model, const seam_mesh_skin *given)
{
    const seam_model_skin skin = {claim(drawing->world, given->albedo_texture),
                                  claim(drawing->world, given->emissive_texture),
                                  given->extras_flag};
    seam_model_set_skin(drawing->renderer, model, &skin);
    seam_texture_destroy(drawing->renderer, skin.albedo);
    seam_texture_destroy(drawing->renderer, skin.emissive);
}

static seam_mesh root_of(seam_renderer *renderer, const drawn_model *drawn)
{
    return drawn->model.id != 0 ? seam_model_mesh(renderer, drawn->model) : drawn->stand_in;
}

static void fill(const seam_drawing *drawing, drawn_model *drawn, const seam_mesh_model *mesh,
                 const seam_mesh_source *source)
{
    seam_renderer *renderer = drawing->renderer;
    empty(drawing->world, drawn);
    drawn->reading = source->reading;
    seam_value_copy(&seam_mesh_model_type, &drawn->made_from, mesh,
                    seam_world_allocator(drawing->world));
    if (source->reading == 0) {
        return;
    }
    if (seam_model_file_error(source->model->file)->code == SEAM_OK) {
        const seam_model_desc desc = {
            source->model->file, .name_filter = mesh->has_fit ? mesh->fit.mesh_name_filter : NULL,
            .locks_root_motion = mesh->lock_root_motion};
        drawn->model = seam_model_create(renderer, &desc);
    }
    if (drawn->model.id == 0) {
        drawn->stand_in = make_stand_in(renderer);
    } else if (mesh->has_skin) {
        dress(drawing, drawn->model, &mesh->skin);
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
    const seam_field *skin = seam_type_find_field(&seam_mesh_model_type, "skin");
    return drawn->reading != source->reading ||
           before->lock_root_motion != mesh->lock_root_motion || before->has_fit != mesh->has_fit ||
           !seam_field_equal(skin, before, mesh) ||
           !seam_arcade_same_text(before->fit.mesh_name_filter, mesh->fit.mesh_name_filter);
}

// ---- Placing it ----

/// Only the root is hidden, which leaves the nodes and the parts to the game.
static void show(const seam_drawing *drawing, drawn_model *drawn)
{
    const seam_mesh root = root_of(drawing->renderer, drawn);
    const bool shows = drawn->made_from.visible && !drawn->is_hidden;
    if (root.id != 0 && shows != drawn->is_shown) {
        seam_mesh_set_visible(drawing->renderer, root, shows);
    }
    drawn->is_shown = shows || root.id == 0;
}

static void apply_shadow(const seam_drawing *drawing, drawn_model *drawn, const seam_shadow *given)
{
    const seam_shadow shadow = given != NULL ? *given : (seam_shadow){0};
    const seam_light light = seam_drawing_shadow_light(drawing, given);
    if (drawn->model.id != 0 && (light.id != drawn->shadow_light.id ||
                                 !seam_value_equal(&seam_shadow_type, &shadow, &drawn->shadow))) {
        seam_model_set_shadows(drawing->renderer, drawn->model, shadow.cast_shadow,
                               shadow.receive_shadow, light);
        drawn->shadow = shadow;
        drawn->shadow_light = light;
    }
}

static void apply(void *user, seam_node node, const seam_sync_view *view)
{
    const seam_drawing *drawing = user;
    drawn_model *drawn = seam_node_pointer(node);
    const seam_mesh_model *mesh = view->renderable;
    const seam_mesh_source *source = view->selected[0];
    if (needs_filling(drawn, mesh, source)) {
        fill(drawing, drawn, mesh, source);
    }
    if (drawn->model.id != 0 && drawn->opacity != mesh->opacity) {
        seam_model_set_alpha(drawing->renderer, drawn->model, mesh->opacity);
        drawn->opacity = mesh->opacity;
    }
    drawn->made_from.visible = mesh->visible;
    seam_mesh_set_pose(drawing->renderer, drawn->holder, view->transform);
    const seam_mesh root = root_of(drawing->renderer, drawn);
    if (root.id != 0) {
        const seam_transform pose =
            seam_mesh_source_place(source, mesh, view->transform, &drawn->bounds);
        seam_mesh_set_pose(drawing->renderer, root, &pose);
        apply_shadow(drawing, drawn, view->selected[1]);
        show(drawing, drawn);
    }
}

static void set_hidden(void *user, seam_node node, bool hidden)
{
    drawn_model *drawn = seam_node_pointer(node);
    drawn->is_hidden = hidden;
    show(user, drawn);
}

const seam_drawer seam_model_drawer = {
    .describe_registry = describe_registry,
    .sync = {.name = "Drawing.models",
             .renderable = &seam_mesh_model_type,
             .transform = &seam_transform_type,
             .select = {{&seam_mesh_source_type, .redraws = true},
                        {&seam_shadow_type, .optional = true, .redraws = true}},
             .create = create,
             .apply = apply,
             .needs_new_node = seam_drawing_keep_node,
             .set_hidden = set_hidden,
             .interpolates = true},
    .follows_hierarchy = true,
};
