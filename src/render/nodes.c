// No walk here recurses or needs a stack, so a tree may have any depth and breadth.
#include "render/nodes.h"

// ---- Storage ----

static bool grow_arrays(seam_nodes *nodes, const seam_allocator *allocator)
{
    const seam_render_column columns[] = {
        {&nodes->bounds, sizeof *nodes->bounds},   {&nodes->colors, sizeof *nodes->colors},
        {&nodes->links, sizeof *nodes->links},     {&nodes->matrices, sizeof *nodes->matrices},
        {&nodes->offsets, sizeof *nodes->offsets},
    };
    return seam_render_columns_reserve(columns, SEAM_COUNT(columns), &nodes->capacity,
                                       nodes->capacity + 1, allocator);
}

void seam_nodes_release(seam_nodes *nodes, const seam_allocator *allocator)
{
    seam_handles_release(&nodes->pool, allocator);
    seam_free(allocator, nodes->bounds);
    seam_free(allocator, nodes->colors);
    seam_free(allocator, nodes->links);
    seam_free(allocator, nodes->matrices);
    seam_free(allocator, nodes->offsets);
}

seam_node *seam_nodes_add(seam_nodes *nodes, const seam_allocator *allocator)
{
    const bool is_full =
        nodes->pool.first_free == SEAM_NO_SLOT && nodes->pool.slot_count == nodes->capacity;
    if (is_full && !grow_arrays(nodes, allocator)) {
        return NULL;
    }
    seam_node *node = seam_handles_add(&nodes->pool, allocator);
    if (node == NULL) {
        return NULL;
    }
    const uint32_t slot = seam_handle_slot(node->id);
    const uint32_t none = SEAM_NO_SLOT;
    node->pose = seam_transform_defaults();
    nodes->colors[slot] = (seam_rgba){0};
    nodes->bounds[slot] =
        (seam_node_bounds){.form = none, .material = none, .flags = SEAM_NODE_SHOWN};
    nodes->links[slot] = (seam_node_links){none, none, none, none, none, none};
    return node;
}

void seam_nodes_remove(seam_nodes *nodes, uint32_t slot)
{
    while (nodes->links[slot].first_child != SEAM_NO_SLOT) {
        seam_nodes_set_parent(nodes, nodes->links[slot].first_child, SEAM_NO_SLOT);
    }
    seam_nodes_set_parent(nodes, slot, SEAM_NO_SLOT);
    nodes->bounds[slot].flags = 0;
    seam_handles_remove(&nodes->pool, slot);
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
        if (!(nodes->bounds[parent].flags & SEAM_NODE_COMPOSED)) {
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
    for (;;) {
        const bool was_stale = nodes->bounds[slot].flags & SEAM_NODE_STALE;
        nodes->bounds[slot].flags |= SEAM_NODE_COMPOSED | SEAM_NODE_STALE;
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

void seam_nodes_moved(seam_nodes *nodes, uint32_t slot)
{
    const seam_node *node = seam_nodes_at(nodes, slot);
    seam_node_bounds *bounds = &nodes->bounds[slot];
    const bool stands_alone = nodes->links[slot].parent == SEAM_NO_SLOT &&
                              nodes->links[slot].first_child == SEAM_NO_SLOT &&
                              !(bounds->flags & SEAM_NODE_HAS_OFFSET);
    if (stands_alone && seam_node_place(node, &node->pose, bounds)) {
        bounds->flags &= ~(uint32_t)(SEAM_NODE_COMPOSED | SEAM_NODE_STALE);
        bounds->flags |= SEAM_NODE_HAS_SIZE;
    } else {
        mark_stale(nodes, slot);
    }
}

// ---- Composing ----

seam_vec3 seam_scale_thicken(seam_vec3 scale)
{
    if (scale.x != 0 && scale.y != 0 && scale.z != 0) {
        return scale;
    }
    const float thin = 1e-5F * fminf(seam_vec3_length(scale), 1);
    return (seam_vec3){scale.x != 0 ? scale.x : thin, scale.y != 0 ? scale.y : thin,
                       scale.z != 0 ? scale.z : thin};
}

static seam_mat4 matrix_of(seam_transform pose)
{
    pose.scale = seam_scale_thicken(pose.scale);
    return seam_mat4_from_transform(&pose);
}

static seam_vec3 column_of(const seam_mat4 *matrix, size_t column)
{
    const float *values = &matrix->m[column * 4];
    return (seam_vec3){values[0], values[1], values[2]};
}

/// No less than the most that a matrix with these columns lengthens any vector, and exactly that
/// when it has no shear. This is Gershgorin's bound on the eigenvalues of its Gram matrix.
static float largest_stretch(seam_vec3 x, seam_vec3 y, seam_vec3 z)
{
    const float xy = fabsf(seam_vec3_dot(x, y));
    const float yz = fabsf(seam_vec3_dot(y, z));
    const float zx = fabsf(seam_vec3_dot(z, x));
    const float along_x = seam_vec3_dot(x, x) + xy + zx;
    const float along_y = seam_vec3_dot(y, y) + xy + yz;
    const float along_z = seam_vec3_dot(z, z) + yz + zx;
    const float larger = along_x > along_y ? along_x : along_y;
    return sqrtf(larger > along_z ? larger : along_z);
}

static void bound_composed(const seam_node *node, const seam_mat4 *placed, seam_node_bounds *bounds)
{
    const seam_vec3 x = column_of(placed, 0);
    const seam_vec3 y = column_of(placed, 1);
    const seam_vec3 z = column_of(placed, 2);
    const seam_vec3 centre = column_of(placed, 3);
    const float volume = seam_vec3_dot(x, seam_vec3_cross(y, z));
    bounds->centre = centre;
    bounds->radius = node->radius * largest_stretch(x, y, z);
    const float furthest = fabsf(centre.x) + fabsf(centre.y) + fabsf(centre.z) + bounds->radius;
    bounds->flags = seam_flags_with(bounds->flags, SEAM_NODE_MIRRORED, volume < 0);
    bounds->flags = seam_flags_with(bounds->flags, SEAM_NODE_HAS_SIZE,
                                    isnormal(volume) && furthest < SEAM_LARGEST_LENGTH);
}

static void compose(seam_nodes *nodes, uint32_t slot)
{
    const seam_node *node = seam_nodes_at(nodes, slot);
    const uint32_t parent = nodes->links[slot].parent;
    seam_node_bounds *bounds = &nodes->bounds[slot];

    seam_mat4 matrix = matrix_of(node->pose);
    if (parent != SEAM_NO_SLOT) {
        matrix = seam_mat4_multiply(&nodes->matrices[parent].world, &matrix);
    }
    nodes->matrices[slot].world = matrix;
    if (bounds->flags & SEAM_NODE_HAS_OFFSET) {
        const seam_mat4 offset = matrix_of(nodes->offsets[slot]);
        matrix = seam_mat4_multiply(&matrix, &offset);
    }
    bound_composed(node, &matrix, bounds);
    for (size_t row = 0; row < 4; row++) {
        matrix.m[row] *= node->size.x;
        matrix.m[4 + row] *= node->size.y;
        matrix.m[8 + row] *= node->size.z;
    }
    nodes->matrices[slot].drawn = matrix;
    bounds->flags &= ~(uint32_t)SEAM_NODE_STALE;
}

void seam_nodes_refresh(seam_nodes *nodes, uint32_t slot)
{
    seam_node_links *links = nodes->links;
    uint32_t at = slot;
    while (links[at].parent != SEAM_NO_SLOT &&
           (nodes->bounds[links[at].parent].flags & SEAM_NODE_STALE)) {
        links[links[at].parent].way_down = at;
        at = links[at].parent;
    }
    for (; at != slot; at = links[at].way_down) {
        compose(nodes, at);
    }
    compose(nodes, slot);
}

seam_vec3 seam_nodes_world_position(seam_nodes *nodes, uint32_t slot)
{
    if (nodes->links[slot].parent == SEAM_NO_SLOT) {
        return seam_nodes_at(nodes, slot)->pose.position;
    }
    if (nodes->bounds[slot].flags & SEAM_NODE_STALE) {
        seam_nodes_refresh(nodes, slot);
    }
    return column_of(&nodes->matrices[slot].world, 3);
}
