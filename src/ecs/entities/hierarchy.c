// Where entities are: Transform, and the parents that it is relative to.
#include "ecs/queries/query.h"

static const seam_field transform_fields[] = {
    {SEAM_FIELD(seam_transform, position, "position", SEAM_KIND_VEC3),
     .help = "Where the entity is, relative to its parent."},
    {SEAM_FIELD(seam_transform, rotation, "rotation", SEAM_KIND_ROTATION),
     .help = "How the entity is turned: a quaternion, or Euler angles in radians that roll (z), "
             "then pitch (x), then yaw (y)."},
    {SEAM_FIELD(seam_transform, scale, "scale", SEAM_KIND_VEC3),
     .help = "The scale along each axis; a negative one mirrors."},
};

static const seam_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

const seam_type seam_transform_type = {
    SEAM_TYPE(seam_transform, "Transform", transform_fields),
    .defaults = &identity,
    .help = "The entity's position, rotation and scale.",
};

const seam_type seam_parent_link_type = {.name = "seam.parent", .transient = true};

static const seam_family *family_of(seam_place place)
{
    static const seam_family none = {0};
    return place.page != NULL && place.page->families != NULL ? &place.page->families[place.row]
                                                              : &none;
}

static seam_place follow(const seam_world *world, uint32_t link)
{
    return link != 0 ? seam_world_slot(world, link - 1) : (seam_place){0};
}

static uint32_t link_to(seam_place place)
{
    return place.page != NULL ? seam_place_slot(place) + 1 : 0;
}

static seam_family *linked_family(const seam_world *world, uint32_t link)
{
    const seam_place place = seam_world_slot(world, link - 1);
    return &place.page->families[place.row];
}

static seam_entity linked_entity(const seam_world *world, uint32_t link)
{
    return link != 0 ? seam_place_entity(follow(world, link)) : (seam_entity){0};
}

seam_place seam_world_parent_of(const seam_world *world, seam_place place)
{
    return follow(world, family_of(place)->parent);
}

seam_place seam_world_first_child_of(const seam_world *world, seam_place place)
{
    return follow(world, family_of(place)->first_child);
}

seam_entity seam_entity_parent(const seam_world *world, seam_entity entity)
{
    return linked_entity(world, family_of(seam_world_locate(world, entity))->parent);
}

seam_entity seam_entity_first_child(const seam_world *world, seam_entity entity)
{
    return linked_entity(world, family_of(seam_world_locate(world, entity))->first_child);
}

seam_entity seam_entity_next_sibling(const seam_world *world, seam_entity entity)
{
    return linked_entity(world, family_of(seam_world_locate(world, entity))->next_sibling);
}

/// One step of a walk below `root`, parents first. `depth` follows the walk up and down.
static seam_place step_below(const seam_world *world, seam_place root, seam_place current,
                             uint32_t *depth)
{
    if (family_of(current)->first_child != 0) {
        ++*depth;
        return seam_world_first_child_of(world, current);
    }
    for (; link_to(current) != link_to(root); --*depth) {
        if (family_of(current)->next_sibling != 0) {
            return follow(world, family_of(current)->next_sibling);
        }
        current = seam_world_parent_of(world, current);
    }
    return (seam_place){0};
}

seam_place seam_world_next_descendant(const seam_world *world, seam_place root, seam_place current)
{
    uint32_t depth = SEAM_MAX_HIERARCHY_DEPTH;
    return step_below(world, root, current, &depth);
}

uint32_t seam_entity_depth(const seam_world *world, seam_entity entity)
{
    return family_of(seam_world_locate(world, entity))->depth;
}

static void set_depths(seam_world *world, seam_place root, uint32_t depth)
{
    for (seam_place place = root; place.page != NULL;
         place = step_below(world, root, place, &depth)) {
        place.page->families[place.row].depth = depth;
        world->poses.is_needed |= depth > SEAM_NEAR_ANCESTORS;
    }
}

typedef struct branch_survey {
    uint32_t height; ///< In levels, its root included.
    bool holds_sought;
} branch_survey;

static branch_survey survey(const seam_world *world, seam_place root, seam_place sought)
{
    branch_survey found = {1, false};
    uint32_t depth = 1;
    for (seam_place place = root; place.page != NULL;) {
        found.height = depth > found.height ? depth : found.height;
        found.holds_sought |= link_to(place) == link_to(sought);
        place = step_below(world, root, place, &depth);
    }
    return found;
}

static bool check_adoption(seam_world *world, seam_place child, seam_place parent)
{
    const branch_survey branch = survey(world, child, parent);
    const bool is_cycle = branch.holds_sought;
    if (!is_cycle && family_of(parent)->depth + branch.height < SEAM_MAX_HIERARCHY_DEPTH) {
        return true;
    }
    const seam_entity_label child_label = seam_world_label(world, seam_place_entity(child));
    const seam_entity_label parent_label = seam_world_label(world, seam_place_entity(parent));
    if (is_cycle) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "putting %s under %s would make a cycle of parents",
                               child_label.text, parent_label.text);
    }
    return seam_world_fail(world, SEAM_ERROR_LIMIT,
                           "putting %s under %s would pass the limit of %d levels of hierarchy",
                           child_label.text, parent_label.text, SEAM_MAX_HIERARCHY_DEPTH);
}

static void mark_parent_changed(const seam_world *world, seam_place place)
{
    seam_store_mark_slot(world->parent_link, seam_place_slot(place));
}

void seam_world_leave_parent(seam_world *world, seam_place place)
{
    if (family_of(place)->parent == 0) {
        return;
    }
    seam_family *family = &place.page->families[place.row];
    seam_family *parent = linked_family(world, family->parent);
    const uint32_t previous = family->previous_sibling;
    const uint32_t next = family->next_sibling;
    if (previous != 0) {
        linked_family(world, previous)->next_sibling = next;
    } else {
        parent->first_child = next;
    }
    if (next != 0) {
        linked_family(world, next)->previous_sibling = previous;
    } else {
        parent->last_child = previous;
    }
    family->parent = family->previous_sibling = family->next_sibling = 0;
    set_depths(world, place, 0);
    mark_parent_changed(world, place);
}

static void join_parent(seam_world *world, seam_place child, seam_place new_parent)
{
    seam_family *family = &child.page->families[child.row];
    seam_family *parent = &new_parent.page->families[new_parent.row];
    const uint32_t last = parent->last_child;
    family->parent = link_to(new_parent);
    family->previous_sibling = last;
    if (last != 0) {
        linked_family(world, last)->next_sibling = link_to(child);
    } else {
        parent->first_child = link_to(child);
    }
    parent->last_child = link_to(child);
    set_depths(world, child, parent->depth + 1);
    mark_parent_changed(world, child);
}

static bool reserve_family(seam_world *world, seam_page *page)
{
    // Parking a pool slot deactivates its descendants, and must not run out of memory.
    return seam_store_open_column(world, world->inactive, page) != NULL &&
           seam_page_reserve_side(world, page, &page->families, sizeof(seam_family));
}

static void keep_world_pose(seam_world *world, seam_entity child, seam_entity parent)
{
    const seam_transform pose = seam_entity_world_pose(world, child);
    const seam_transform parent_pose = seam_entity_world_pose(world, parent);
    seam_transform *transform = seam_entity_edit(world, child, &seam_transform_type);
    if (transform != NULL) {
        *transform = seam_transform_relative(&parent_pose, &pose);
    }
}

/// Checks a move, and gets the memory that it needs.
static bool prepare_move(seam_world *world, seam_entity child, seam_entity parent)
{
    const seam_place place = seam_world_locate_to_change(world, child, "set a parent");
    if (place.page == NULL || parent.id == 0) {
        return place.page != NULL;
    }
    const seam_place target = seam_world_locate_to_change(world, parent, "add a child");
    return target.page != NULL && check_adoption(world, place, target) &&
           reserve_family(world, place.page) && reserve_family(world, target.page);
}

static bool move_child(seam_world *world, seam_entity child, seam_entity parent, seam_keep keep)
{
    const seam_place place = seam_world_slot(world, seam_slot_of(child));
    if (keep == SEAM_KEEP_WORLD_POSE) {
        // Adding a Transform can run hooks, which could overtake the checks.
        const seam_store *transforms = seam_world_find_store(world, &seam_transform_type);
        if (!seam_store_has(transforms, place) &&
            !(seam_entity_set(world, child, &seam_transform_type, NULL) &&
              prepare_move(world, child, parent))) {
            return false;
        }
        keep_world_pose(world, child, parent);
    }
    seam_world_leave_parent(world, place);
    if (parent.id != 0) {
        join_parent(world, place, seam_world_slot(world, seam_slot_of(parent)));
    }
    return true;
}

bool seam_entity_set_parent(seam_world *world, seam_entity child, seam_entity parent,
                            seam_keep keep)
{
    if (!prepare_move(world, child, parent)) {
        return false;
    }
    seam_world_hold(world);
    const bool moved = move_child(world, child, parent, keep);
    seam_world_let_go(world);
    return moved;
}

static bool switch_descendants(seam_world *world, seam_entity parent, bool active)
{
    bool is_done = true;
    for (seam_entity child = seam_entity_first_child(world, parent); is_done && child.id != 0;
         child = seam_entity_next_sibling(world, child)) {
        if (active ? seam_entity_remove_tag(world, child, SEAM_INACTIVE_WITH_PARENT_TAG)
                   : seam_entity_is_active(world, child)) {
            is_done =
                (active || seam_entity_add_tag(world, child, SEAM_INACTIVE_WITH_PARENT_TAG)) &&
                seam_entity_set_active(world, child, active) &&
                switch_descendants(world, child, active);
        }
    }
    return is_done;
}

bool seam_entity_set_tree_active(seam_world *world, seam_entity entity, bool active)
{
    seam_world_begin_batch(world);
    seam_entity_remove_tag(world, entity, SEAM_INACTIVE_WITH_PARENT_TAG);
    const bool is_done =
        seam_entity_set_active(world, entity, active) && switch_descendants(world, entity, active);
    seam_world_end_batch(world);
    return is_done;
}
