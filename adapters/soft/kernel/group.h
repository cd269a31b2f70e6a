// Takes pieces through projection, culling, clipping, setup and rasterising.
//
// They go in groups, a stage at a time. The work on one piece then overlaps that on the next, and
// the few triangles of each that survive culling fill the lanes of setup together.
#ifndef SOFT_KERNEL_GROUP_H
#define SOFT_KERNEL_GROUP_H

#include "soft/kernel/lines.h"

enum {
    GROUP_PIECES = 16,
    GROUP_POINTS = 2 * CLUSTER_POINTS,
};

typedef struct group_member {
    uint32_t piece;
    const soft_draw *draw;
    const soft_cluster *cluster;
    quad *points;
} group_member;

typedef struct piece_group {
    group_member members[GROUP_PIECES];
    uint32_t member_count;
    quad points[GROUP_POINTS + LANES];
    /// Faces that survived culling, with a member in place of the piece.
    int32_t survivors[GROUP_PIECES * CLUSTER_TRIANGLES + LANES];
    uint32_t survivor_count;
} piece_group;

/// A run of a bin's entries.
typedef struct piece_list {
    const uint32_t *first;
    const uint32_t *end;
} piece_list;

/// Takes pieces from the list until the group is full or lines come next, passing over those that
/// are hidden.
INLINE void choose_members(const soft_tile *tile, piece_list *pieces, piece_group *group)
{
    const soft_pass *pass = tile->pass;
    uint32_t count = 0;
    uint32_t point_count = 0;
    for (; pieces->first < pieces->end && count < GROUP_PIECES &&
           point_count + CLUSTER_POINTS <= GROUP_POINTS;
         pieces->first++) {
        const soft_piece *piece = &pass->pieces[*pieces->first];
        const soft_draw *draw = &pass->draws[piece->draw];
        if (draw->geometry.topology != SEAM_TOPOLOGY_TRIANGLES) {
            break;
        }
        if (!draw->style.on_top && is_hidden(tile, piece)) {
            continue;
        }
        const soft_cluster *cluster = &draw->geometry.clusters[piece->cluster];
        __builtin_prefetch(&pass->matrices[piece->instance]);
        group->members[count++] =
            (group_member){*pieces->first, draw, cluster, &group->points[point_count]};
        point_count += cluster->point_count;
    }
    group->member_count = count;
}

/// Where the corners of each lane's triangle were projected to.
typedef struct corner_records {
    const void *records[3][LANES];
} corner_records;

INLINE void find_corners(corner_records *found, int lane, const group_member *member,
                         uint32_t triangle)
{
    UNROLLED
    for (int corner = 0; corner < 3; corner++) {
        found->records[corner][lane] = &member->points[member->cluster->corners[corner][triangle]];
    }
}

INLINE void gather_corners(const corner_records *found, screen_points corners[3])
{
    UNROLLED
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = gather_screen_points(found->records[corner]);
    }
}

/// Culls LANES triangles of a member, from `first` on. Returns how many it added to `survivors`.
INLINE uint32_t cull_triangles(const soft_tile *tile, const piece_group *group,
                               uint32_t member_index, uint32_t first, int32_t *survivors)
{
    const group_member *member = &group->members[member_index];
    corner_records found;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        find_corners(&found, lane, member, first + (uint32_t)lane);
    }
    screen_points corners[3];
    gather_corners(&found, corners);

    const verdicts verdict = judge_triangles(corners, tile->area, member->draw);
    const ints exists = lane_numbers() < (int32_t)(member->cluster->triangle_count - first);
    const ints survives =
        choose_int(need_clipping(corners), ~out_of_range(corners), verdict.visible);
    const ints faces = make_face(member_index, first) + (lane_numbers() << FACE_TRIANGLE_SHIFT) +
                       (verdict.clockwise & FACE_CLOCKWISE);
    return store_selected(survivors, faces, survives & exists);
}

/// Clips a triangle and draws what remains as a fan, all of it under the triangle's own faces.
SILHOUETTE void draw_clipped(const soft_tile *tile, const soft_draw *draw, int32_t face)
{
    polygon shape = whole_triangle(tile->pass, face);
    clip_polygon(&shape);
    quad points[MOST_POLYGON_CORNERS + LANES];
    project_polygon(tile, &shape, points);

    for (uint32_t last = 2; last < shape.count; last++) {
        corner_records found;
        for (int lane = 0; lane < LANES; lane++) {
            found.records[0][lane] = &points[0];
            found.records[1][lane] = &points[last - 1];
            found.records[2][lane] = &points[last];
        }
        screen_points corners[3];
        gather_corners(&found, corners);
        const verdicts verdict = judge_triangles(corners, tile->area, draw);
        triangle_setups setups;
        if (any(verdict.visible) && any(set_up_triangles(&setups, corners, tile->area))) {
            rasterize(tile, draw, &setups, 0,
                      (face & ~FACE_CLOCKWISE) | (verdict.clockwise[0] & FACE_CLOCKWISE));
        }
    }
}

/// Draws LANES survivors from `first` on, or those that are left.
INLINE void draw_survivors(const soft_tile *tile, const piece_group *group, uint32_t first)
{
    const int32_t *survivors = &group->survivors[first];
    corner_records found;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        const int32_t survivor = survivors[lane];
        find_corners(&found, lane, &group->members[face_piece(survivor)], face_triangle(survivor));
    }
    screen_points corners[3];
    gather_corners(&found, corners);

    triangle_setups setups;
    const ints clipped = need_clipping(corners);
    const ints visible = set_up_triangles(&setups, corners, tile->area) | clipped;
    const ints exists = lane_numbers() < (int32_t)(group->survivor_count - first);
    const uint32_t to_clip = mask_bits(clipped);
    for (uint32_t left = mask_bits(visible & exists); left != 0; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        const group_member *member = &group->members[face_piece(survivors[lane])];
        const int32_t face = face_with_piece(survivors[lane], member->piece);
        if ((to_clip >> lane & 1) != 0) {
            draw_clipped(tile, member->draw, face);
        } else {
            rasterize(tile, member->draw, &setups, lane, face);
        }
    }
}

SILHOUETTE void project_group(const soft_tile *tile, piece_group *group)
{
    for (uint32_t i = 0; i < group->member_count; i++) {
        const group_member *member = &group->members[i];
        project_piece(tile, &tile->pass->pieces[member->piece], member->points);
    }
}

SILHOUETTE void cull_group(const soft_tile *tile, piece_group *group)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < group->member_count; i++) {
        for (uint32_t first = 0; first < group->members[i].cluster->triangle_count;
             first += LANES) {
            count += cull_triangles(tile, group, i, first, &group->survivors[count]);
        }
    }
    // So that the lanes past the last survivor name a triangle too.
    store(&group->survivors[count], (floats)splat_int(make_face(0, 0)));
    group->survivor_count = count;
}

SILHOUETTE void draw_pieces(const soft_tile *tile, piece_list pieces)
{
    piece_group group;
    while (pieces.first < pieces.end) {
        const soft_draw *draw = draw_of_face(tile->pass, make_face(*pieces.first, 0));
        if (draw->geometry.topology != SEAM_TOPOLOGY_TRIANGLES) {
            draw_lines(tile, draw, *pieces.first++);
            continue;
        }
        choose_members(tile, &pieces, &group);
        project_group(tile, &group);
        cull_group(tile, &group);
        for (uint32_t first = 0; first < group.survivor_count; first += LANES) {
            draw_survivors(tile, &group, first);
        }
    }
    if (tile->mode != BLEND && tile->shader->queue.count != 0) {
        test_queue(tile);
    }
}

#endif
