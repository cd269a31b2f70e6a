// No walk here recurses or needs a stack, so a tree may have any depth and breadth.
#include "render/objects/mesh/nodes.h"

#include "math/internal.h"

#include <math.h>
#include <string.h>

// ---- Storage ----

static uint32_t groups_for(uint32_t slot_count)
{
    return (slot_count + SEAM_TOUCH_GROUP - 1) / SEAM_TOUCH_GROUP;
}

static void forget_group(seam_nodes *nodes, uint32_t group)
{
    memset(&nodes->touched[(size_t)group * SEAM_TOUCH_GROUP], false, SEAM_TOUCH_GROUP);
    memset(&nodes->recolored[(size_t)group * SEAM_TOUCH_GROUP], false, SEAM_TOUCH_GROUP);
    nodes->touched_groups[group] = false;
}

/// Readies the slot after the last one.
static bool extend(seam_nodes *nodes, const seam_allocator *allocator)
{
    const uint32_t slot = nodes->pool.slot_count;
    const seam_parallel_array arrays[] = {
        SEAM_PARALLEL(nodes->spheres), SEAM_PARALLEL(nodes->traits),
        SEAM_PARALLEL(nodes->colors),  SEAM_PARALLEL(nodes->instances),
        SEAM_PARALLEL(nodes->links),   SEAM_PARALLEL(nodes->matrices),
        SEAM_PARALLEL(nodes->offsets),
    };
    const seam_parallel_array groups[] = {{&nodes->touched, SEAM_TOUCH_GROUP},
                                          {&nodes->recolored, SEAM_TOUCH_GROUP},
                                          SEAM_PARALLEL(nodes->touched_groups)};
    if (slot % SEAM_LANES != 0) {
        return true;
    }
    if (!seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &nodes->capacity, slot + SEAM_LANES,
                               allocator) ||
        !seam_reserve_parallel(groups, SEAM_COUNT(groups), &nodes->group_capacity,
                               groups_for(slot + 1), allocator)) {
        return false;
    }
    memset(&nodes->spheres[slot], 0, SEAM_LANES * sizeof *nodes->spheres);
    memset(&nodes->traits[slot], 0, SEAM_LANES * sizeof *nodes->traits);
    if (slot % SEAM_TOUCH_GROUP == 0) {
        forget_group(nodes, slot / SEAM_TOUCH_GROUP);
    }
    return true;
}

void seam_nodes_release(seam_nodes *nodes, const seam_allocator *allocator)
{
    seam_handles_release(&nodes->pool, allocator);
    seam_free(allocator, nodes->spheres);
    seam_free(allocator, nodes->traits);
    seam_free(allocator, nodes->colors);
    seam_free(allocator, nodes->instances);
    seam_free(allocator, nodes->links);
    seam_free(allocator, nodes->matrices);
    seam_free(allocator, nodes->offsets);
    seam_free(allocator, nodes->touched);
    seam_free(allocator, nodes->recolored);
    seam_free(allocator, nodes->touched_groups);
}

seam_mesh_node *seam_nodes_add(seam_nodes *nodes, const seam_allocator *allocator)
{
    if (nodes->pool.first_free == SEAM_NO_SLOT && !extend(nodes, allocator)) {
        return NULL;
    }
    seam_mesh_node *node = seam_handles_add(&nodes->pool, allocator);
    if (node == NULL) {
        return NULL;
    }
    const uint32_t slot = seam_handle_slot(node->id);
    const uint32_t none = SEAM_NO_SLOT;
    node->pose = seam_transform_defaults();
    nodes->traits[slot] =
        (seam_node_traits){.flags = SEAM_NODE_SHOWN, .geometry = none, .material = none};
    nodes->colors[slot] = (seam_rgba){0};
    nodes->instances[slot] = none;
    nodes->links[slot] =
        (seam_node_links){none, none, none, none, none, none, none, .binding = none};
    return node;
}

void seam_nodes_remove(seam_nodes *nodes, uint32_t slot)
{
    nodes->follower_count -= (nodes->traits[slot].flags & SEAM_NODE_FOLLOWS_VIEWER) != 0;
    while (nodes->links[slot].first_child != SEAM_NO_SLOT) {
        seam_nodes_set_parent(nodes, nodes->links[slot].first_child, SEAM_NO_SLOT);
    }
    seam_nodes_set_parent(nodes, slot, SEAM_NO_SLOT);
    nodes->traits[slot].flags = 0;
    seam_handles_remove(&nodes->pool, slot);
}

// ---- Touches ----

/// The index of the first flag that is set from `first` up to `end`, or else `end`.
static uint32_t find_set(const bool *flags, uint32_t first, uint32_t end)
{
    const bool *found = first < end ? memchr(flags + first, true, end - first) : NULL;
    return found != NULL ? (uint32_t)(found - flags) : end;
}

/// The first group from `group` on with a touched slot, or SEAM_NO_SLOT.
static uint32_t next_group(const seam_nodes *nodes, uint32_t group)
{
    const uint32_t end = groups_for(nodes->pool.slot_count);
    group = find_set(nodes->touched_groups, group, end);
    return group < end ? group : SEAM_NO_SLOT;
}

uint32_t seam_nodes_count_touched(const seam_nodes *nodes)
{
    uint32_t count = 0;
    for (uint32_t i = next_group(nodes, 0); i != SEAM_NO_SLOT; i = next_group(nodes, i + 1)) {
        const bool *touched = &nodes->touched[(size_t)i * SEAM_TOUCH_GROUP];
        uint8_t in_group = 0;
        for (uint32_t member = 0; member < SEAM_TOUCH_GROUP; member++) {
            in_group += touched[member];
        }
        count += in_group;
    }
    return count;
}

void seam_nodes_forget_touches(seam_nodes *nodes)
{
    for (uint32_t i = next_group(nodes, 0); i != SEAM_NO_SLOT; i = next_group(nodes, i + 1)) {
        forget_group(nodes, i);
    }
}

uint32_t seam_nodes_next_touched(const seam_nodes *nodes, uint32_t slot)
{
    if (slot < nodes->pool.slot_count && nodes->touched[slot]) {
        return slot;
    }
    for (uint32_t i = next_group(nodes, slot / SEAM_TOUCH_GROUP); i != SEAM_NO_SLOT;
         i = next_group(nodes, i + 1)) {
        const uint32_t first = i * SEAM_TOUCH_GROUP;
        const uint32_t end = first + SEAM_TOUCH_GROUP;
        const uint32_t found = find_set(nodes->touched, slot > first ? slot : first, end);
        if (found < end) {
            return found;
        }
    }
    return SEAM_NO_SLOT;
}

// ---- The tree ----

bool seam_nodes_descends(const seam_nodes *nodes, uint32_t slot, uint32_t ancestor)
{
    // Spares a long chain, built from the top down, a walk to its root for every link.
    if (nodes->links[ancestor].first_child == SEAM_NO_SLOT) {
        return slot == ancestor;
    }
    while (slot != ancestor && slot != SEAM_NO_SLOT) {
        slot = nodes->links[slot].parent;
    }
    return slot == ancestor;
}

uint32_t seam_nodes_next_below(const seam_nodes *nodes, uint32_t top, uint32_t slot)
{
    const seam_node_links *links = nodes->links;
    if (links[slot].first_child != SEAM_NO_SLOT) {
        return links[slot].first_child;
    }
    while (slot != top && links[slot].next == SEAM_NO_SLOT) {
        slot = links[slot].parent;
    }
    return slot != top ? links[slot].next : SEAM_NO_SLOT;
}

static void unlink_from_parent(seam_node_links *links, uint32_t slot)
{
    const seam_node_links child = links[slot];
    if (child.next != SEAM_NO_SLOT) {
        links[child.next].previous = child.previous;
    }
    if (child.previous != SEAM_NO_SLOT) {
        links[child.previous].next = child.next;
    } else if (child.parent != SEAM_NO_SLOT) {
        links[child.parent].first_child = child.next;
    }
    links[slot].next = SEAM_NO_SLOT;
    links[slot].previous = SEAM_NO_SLOT;
}

void seam_nodes_set_parent(seam_nodes *nodes, uint32_t slot, uint32_t parent)
{
    seam_node_links *links = nodes->links;
    if (links[slot].parent == parent) {
        return;
    }
    unlink_from_parent(links, slot);
    links[slot].parent = parent;
    if (parent != SEAM_NO_SLOT) {
        links[slot].next = links[parent].first_child;
        if (links[slot].next != SEAM_NO_SLOT) {
            links[links[slot].next].previous = slot;
        }
        links[parent].first_child = slot;
        if (!(nodes->traits[parent].flags & SEAM_NODE_COMPOSED)) {
            seam_nodes_moved(nodes, parent);
        }
    }
    seam_nodes_moved(nodes, slot);
}

/// Skips the branches that are stale already, so moving every node of a tree costs one walk in all.
static void mark_stale(seam_nodes *nodes, uint32_t top)
{
    const seam_node_links *links = nodes->links;
    uint32_t slot = top;
    nodes->has_stale = true;
    for (;;) {
        const bool was_stale = nodes->traits[slot].flags & SEAM_NODE_STALE;
        nodes->traits[slot].flags |= SEAM_NODE_COMPOSED | SEAM_NODE_STALE;
        seam_nodes_touch(nodes, slot);
        if (!was_stale && links[slot].first_child != SEAM_NO_SLOT) {
            slot = links[slot].first_child;
            continue;
        }
        while (slot != top && links[slot].next == SEAM_NO_SLOT) {
            slot = links[slot].parent;
        }
        if (slot == top) {
            return;
        }
        slot = links[slot].next;
    }
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static bool vanishes(float length)
{
    return fabsf(length) < 1 / SEAM_LARGEST_LENGTH;
}

static bool is_flat(seam_vec3 scale)
{
    return vanishes(scale.x) || vanishes(scale.y) || vanishes(scale.z);
}

static bool is_within_reach(seam_node_sphere sphere)
{
    return fabsf(sphere.centre.x) + fabsf(sphere.centre.y) + fabsf(sphere.centre.z) +
               sphere.radius <
           4 * SEAM_LARGEST_LENGTH;
}

void seam_nodes_moved(seam_nodes *nodes, uint32_t slot)
{
    uint32_t *flags = &nodes->traits[slot].flags;
    if (nodes->links[slot].parent != SEAM_NO_SLOT ||
        nodes->links[slot].first_child != SEAM_NO_SLOT ||
        (*flags & (SEAM_NODE_HAS_OFFSET | SEAM_NODE_FOLLOWS_VIEWER))) {
        mark_stale(nodes, slot);
        return;
    }
    const seam_mesh_node *node = seam_nodes_at(nodes, slot);
    const seam_vec3 scale = node->pose.scale;
    const float stretch = larger(larger(fabsf(scale.x), fabsf(scale.y)), fabsf(scale.z));
    const float volume = scale.x * scale.y * scale.z;
    const seam_node_sphere sphere = {node->pose.position, node->radius * stretch};
    // Composing also takes care of a scale that is flat or extreme.
    if (is_flat(scale) || !is_within_reach(sphere)) {
        mark_stale(nodes, slot);
        return;
    }
    nodes->spheres[slot] = sphere;
    *flags &= ~(uint32_t)(SEAM_NODE_COMPOSED | SEAM_NODE_STALE);
    *flags = seam_flags_with(*flags | SEAM_NODE_HAS_SIZE, SEAM_NODE_MIRRORED, volume < 0);
    seam_nodes_touch(nodes, slot);
}

// ---- Composing ----

seam_vec3 seam_scale_thicken(seam_vec3 scale)
{
    const float thin = 1e-5F * fminf(seam_vec3_length(scale), 1);
    return (seam_vec3){vanishes(scale.x) ? thin : scale.x, vanishes(scale.y) ? thin : scale.y,
                       vanishes(scale.z) ? thin : scale.z};
}

static inline seam_lane_matrix matrix_of(const seam_transform *pose)
{
    return seam_lane_matrix_make(pose->position, &pose->rotation,
                                 is_flat(pose->scale) ? seam_scale_thicken(pose->scale)
                                                      : pose->scale);
}

/// Each of the first three lanes moves to the one before it.
static seam_lanes cycle(seam_lanes lanes)
{
    return (seam_lanes){lanes[1], lanes[2], lanes[0], lanes[3]};
}

/// No less than the most that a matrix lengthens any vector, and exactly that when it has no shear.
/// This is Gershgorin's bound on the eigenvalues of the dot products of its columns.
static float largest_stretch(seam_lane_matrix matrix)
{
    const seam_lane_matrix rows = seam_lanes_transpose(&matrix);
    const seam_lanes with_itself = rows.x * rows.x + rows.y * rows.y + rows.z * rows.z;
    const seam_lanes with_next =
        seam_lanes_abs(rows.x * cycle(rows.x) + rows.y * cycle(rows.y) + rows.z * cycle(rows.z));
    const seam_lanes sums = with_itself + with_next + cycle(cycle(with_next));
    return sqrtf(larger(larger(sums[0], sums[1]), sums[2]));
}

/// In double precision: under a flat parent, the sign in single precision would be mere rounding.
static double determinant(const seam_mat4 *matrix)
{
    const float *m = matrix->m;
    return m[0] * ((double)m[5] * m[10] - (double)m[6] * m[9]) -
           m[4] * ((double)m[1] * m[10] - (double)m[2] * m[9]) +
           m[8] * ((double)m[1] * m[6] - (double)m[2] * m[5]);
}

static seam_lanes along_axis(seam_vec3 axis, seam_lanes column)
{
    const float length = seam_vec3_length((seam_vec3){column[0], column[1], column[2]});
    return (seam_lanes){axis.x, axis.y, axis.z, 0} * length;
}

/// A billboard keeps its place and the lengths of its axes.
static seam_lane_matrix follow_viewer(const seam_camera_axes *viewer, uint32_t flags,
                                      seam_lane_matrix matrix)
{
    if (flags & SEAM_NODE_AT_INFINITY) {
        matrix.w += (seam_lanes){viewer->eye.x, viewer->eye.y, viewer->eye.z, 0};
    }
    if (!(flags & (SEAM_NODE_FACES_VIEWER | SEAM_NODE_TURNS_TO_VIEWER))) {
        return matrix;
    }
    seam_vec3 right = viewer->right;
    seam_vec3 up = viewer->up;
    if (flags & SEAM_NODE_TURNS_TO_VIEWER) {
        right = seam_vec3_normalize((seam_vec3){right.x, 0, right.z}, (seam_vec3){1, 0, 0});
        up = (seam_vec3){0, 1, 0};
    }
    return (seam_lane_matrix){along_axis(right, matrix.x), along_axis(up, matrix.y),
                              along_axis(seam_vec3_cross(right, up), matrix.z), matrix.w};
}

static void compose(seam_nodes *nodes, uint32_t slot)
{
    const seam_mesh_node *node = seam_nodes_at(nodes, slot);
    const uint32_t parent = nodes->links[slot].parent;
    uint32_t flags = nodes->traits[slot].flags & ~(uint32_t)SEAM_NODE_STALE;

    seam_lane_matrix matrix = matrix_of(&node->pose);
    if (parent != SEAM_NO_SLOT) {
        matrix = seam_lane_matrix_multiply(seam_lane_matrix_load(&nodes->matrices[parent].world),
                                           matrix);
    }
    if (flags & SEAM_NODE_FOLLOWS_VIEWER) {
        matrix = follow_viewer(&nodes->viewer, flags, matrix);
    }
    seam_lane_matrix_store(matrix, &nodes->matrices[slot].world);
    if (flags & SEAM_NODE_HAS_OFFSET) {
        matrix = seam_lane_matrix_multiply(matrix, matrix_of(&nodes->offsets[slot]));
    }
    const seam_lane_matrix drawn = {matrix.x * node->size.x, matrix.y * node->size.y,
                                    matrix.z * node->size.z, matrix.w};
    seam_lane_matrix_store(drawn, &nodes->matrices[slot].drawn);

    const seam_node_sphere sphere = {{matrix.w[0], matrix.w[1], matrix.w[2]},
                                     node->radius * largest_stretch(matrix)};
    const double volume = determinant(&nodes->matrices[slot].drawn);
    flags = seam_flags_with(flags, SEAM_NODE_MIRRORED, volume < 0);
    flags = seam_flags_with(flags, SEAM_NODE_HAS_SIZE, isnormal(volume) && is_within_reach(sphere));
    nodes->spheres[slot] = sphere;
    nodes->traits[slot].flags = flags;
}

static bool is_stale(const seam_nodes *nodes, uint32_t slot)
{
    return slot != SEAM_NO_SLOT && (nodes->traits[slot].flags & SEAM_NODE_STALE);
}

/// Climbs to the highest stale ancestor, leaving a trail, and composes on the way back down.
void seam_nodes_refresh_one(seam_nodes *nodes, uint32_t slot)
{
    seam_node_links *links = nodes->links;
    uint32_t at = slot;
    while (is_stale(nodes, links[at].parent)) {
        links[links[at].parent].way_down = at;
        at = links[at].parent;
    }
    for (; is_stale(nodes, slot); at = links[at].way_down) {
        compose(nodes, at);
    }
}

void seam_nodes_refresh(seam_nodes *nodes)
{
    if (!nodes->has_stale) {
        return;
    }
    for (uint32_t slot = seam_nodes_next_touched(nodes, 0); slot != SEAM_NO_SLOT;
         slot = seam_nodes_next_touched(nodes, slot + 1)) {
        seam_nodes_refresh_one(nodes, slot);
    }
    nodes->has_stale = false;
}

void seam_nodes_face(seam_nodes *nodes, const seam_camera_axes *viewer)
{
    const bool has_moved = !seam_same_bytes(&nodes->viewer, viewer, sizeof *viewer);
    nodes->viewer = *viewer;
    uint32_t left = has_moved ? nodes->follower_count : 0;
    for (uint32_t slot = 0; left > 0; slot++) {
        if (nodes->traits[slot].flags & SEAM_NODE_FOLLOWS_VIEWER) {
            mark_stale(nodes, slot);
            left--;
        }
    }
    seam_nodes_refresh(nodes);
}

/// Whether its world matrix is more than its own pose.
static bool depends_on_others(const seam_nodes *nodes, uint32_t slot)
{
    return nodes->links[slot].parent != SEAM_NO_SLOT ||
           (nodes->traits[slot].flags & SEAM_NODE_FOLLOWS_VIEWER);
}

seam_mat4 seam_nodes_world_matrix(seam_nodes *nodes, uint32_t slot)
{
    if (!depends_on_others(nodes, slot)) {
        return seam_mat4_from_transform(&seam_nodes_at(nodes, slot)->pose);
    }
    seam_nodes_refresh_one(nodes, slot);
    return nodes->matrices[slot].world;
}

seam_vec3 seam_nodes_world_position(seam_nodes *nodes, uint32_t slot)
{
    const seam_mat4 matrix = seam_nodes_world_matrix(nodes, slot);
    return (seam_vec3){matrix.m[12], matrix.m[13], matrix.m[14]};
}
