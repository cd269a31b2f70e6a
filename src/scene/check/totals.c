// Limits that count over the whole scene, so that many things just below a limit cannot pass it.
#include "scene/read/reader.h"

static void check_total(seam_reader *reader, seam_blame blame, uint64_t total, uint32_t limit,
                        const char *noun)
{
    if (total > limit) {
        seam_reader_fail(reader, blame, SEAM_ERROR_LIMIT,
                         "this brings the scene to %llu %s, which is past the limit of %u",
                         (unsigned long long)total, noun, limit);
    }
}

static void note_pool(seam_reader *reader, const seam_demand *demand, seam_blame place)
{
    seam_totals *totals = &reader->totals;
    const char *name = demand->pool[0] != '\0' ? demand->pool : reader->owner.name;
    if (seam_reserve(reader->allocator, &totals->pools, &totals->pool_capacity,
                     totals->pool_count + 1, sizeof *totals->pools)) {
        totals->pools[totals->pool_count++] =
            (seam_pool_mention){name, reader->owner, place, demand->copies};
    } else {
        seam_reader_out_of_memory(reader);
    }
}

static bool is_new_geometry(seam_reader *reader, uint64_t geometry)
{
    const seam_index_key key = {geometry};
    seam_index_map *known = &reader->totals.geometries;
    return seam_index_map_get(known, key) == 0 &&
           (seam_index_map_put(known, key, 1, reader->allocator) ||
            seam_reader_out_of_memory(reader));
}

void seam_totals_add(seam_reader *reader, const seam_mention *mention)
{
    seam_totals *totals = &reader->totals;
    const seam_demand demand = mention->demand(mention->value);
    // The component may stand in a prefab, whose own problems are not reported again.
    const seam_blame blame = seam_always(seam_at_key(mention->layers.values[0]));
    totals->entities += (uint64_t)demand.entities + demand.copies;
    totals->instances += demand.instances;
    if (demand.vertices != 0 && is_new_geometry(reader, demand.geometry)) {
        totals->vertices += demand.vertices;
    }
    if (demand.pool != NULL) {
        note_pool(reader, &demand, blame);
    }
    check_total(reader, blame, totals->entities, SEAM_MAX_ENTITIES, "entities");
    check_total(reader, blame, totals->instances, SEAM_MAX_SCENE_INSTANCES, "instances");
    check_total(reader, blame, totals->vertices, SEAM_MAX_SCENE_VERTICES, "vertices");
}

/// `counts` has an entry for each target. No entity is more than 1,024 levels down.
static void count_descendants(const seam_scene *scene, uint32_t *counts)
{
    for (uint32_t i = 0; i < scene->child_count; i++) {
        uint64_t above = seam_details_of(&scene->records[scene->children[i]])->keys.parent.id;
        for (; above != 0 && above <= scene->record_count;
             above = seam_details_of(&scene->records[above - 1])->keys.parent.id) {
            counts[above]++;
        }
    }
}

void seam_totals_finish(seam_reader *reader)
{
    const seam_scene *scene = reader->scene;
    seam_totals *totals = &reader->totals;
    if (totals->pool_count == 0 || scene->child_count == 0) {
        return;
    }
    uint32_t *counts =
        seam_allocate(reader->allocator, (size_t)scene->record_count + 1, sizeof *counts);
    if (counts == NULL) {
        seam_reader_out_of_memory(reader);
        return;
    }
    count_descendants(scene, counts);
    for (uint32_t i = 0; i < totals->pool_count && !reader->stopped; i++) {
        const seam_pool_mention *pool = &totals->pools[i];
        totals->entities += (uint64_t)pool->copies * counts[pool->owner.target];
        reader->owner = pool->owner;
        check_total(reader, pool->place, totals->entities, SEAM_MAX_ENTITIES, "entities");
    }
    reader->owner = (seam_owner){0};
    seam_free(reader->allocator, counts);
}
