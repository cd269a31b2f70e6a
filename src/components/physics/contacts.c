// What touches what, in a saved game, so that no contact begins twice and each one ends.
#include "components/physics/bodies.h"
#include "components/shared.h"
#include "ecs/internal.h"
#include "physics/internal.h"

#include <stdlib.h>

typedef struct kept_contact {
    seam_entity first, second; ///< The second may be gone, which the first has yet to hear.
    bool is_trigger;
    seam_vec3 point, normal;
    bool is_one_way;
} kept_contact;

#define COMPONENT kept_contact

static const seam_field fields[] = {
    {SEAM_ROW(first, "first", ENTITY)},      {SEAM_ROW(second, "second", ENTITY)},
    {SEAM_ROW(is_trigger, "trigger", BOOL)}, {SEAM_ROW(point, "point", VEC3)},
    {SEAM_ROW(normal, "normal", VEC3)},      {SEAM_ROW(is_one_way, "oneWay", BOOL)},
};

SEAM_LIST_STATE(contacts, "Physics", "contacts", kept_contact, fields);

/// By where they are stored, which unlike the ids of entities and bodies is the same after a load.
static int compare_entities(seam_entity a, seam_entity b)
{
    const uint32_t first = a.id != 0 ? seam_slot_of(a) : UINT32_MAX;
    const uint32_t second = b.id != 0 ? seam_slot_of(b) : UINT32_MAX;
    return (first > second) - (first < second);
}

static int compare_contacts(const void *first, const void *second)
{
    const kept_contact *a = first;
    const kept_contact *b = second;
    const int order = compare_entities(a->first, b->first);
    return order != 0 ? order : compare_entities(a->second, b->second);
}

static kept_contact describe(const seam_world *world, const seam_contact *contact)
{
    seam_entity pair[2];
    for (uint32_t i = 0; i < 2; i++) {
        const seam_entity entity = {contact->users[i]};
        pair[i] = seam_entity_is_alive(world, entity) ? entity : (seam_entity){0};
    }
    const bool swaps = compare_entities(pair[0], pair[1]) > 0;
    // Adding zero turns -0 into 0, so that the file is the same whichever body came first.
    const seam_vec3 normal =
        seam_vec3_add(seam_vec3_scale(contact->normal, swaps ? -1 : 1), seam_vec3_make(0, 0, 0));
    return (kept_contact){pair[swaps],    pair[!swaps], contact->is_trigger,
                          contact->point, normal,       contact->is_one_way};
}

static bool capture(seam_world *world, void *state, const seam_allocator *scratch)
{
    const seam_physics *physics = seam_world_physics(world);
    const uint32_t count = physics != NULL ? seam_physics_list_open_contacts(physics, NULL) : 0;
    seam_contact *open = seam_allocate(scratch, count + 1, sizeof *open);
    kept_contact *items = seam_allocate(scratch, count + 1, sizeof *items);
    if (open == NULL || items == NULL) {
        return false;
    }
    if (count > 0) {
        seam_physics_list_open_contacts(physics, open);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        items[kept] = describe(world, &open[i]);
        kept += items[kept].first.id != 0;
    }
    qsort(items, kept, sizeof *items, compare_contacts);
    *(seam_list *)state = (seam_list){items, kept};
    return true;
}

static bool restore(seam_world *world, const void *state)
{
    seam_physics *physics = seam_world_physics(world);
    const seam_list list = state != NULL ? *(const seam_list *)state : (seam_list){0};
    if (physics == NULL) {
        return true;
    }
    seam_physics_begin_resuming(physics);
    for (uint32_t i = 0; i < list.count; i++) {
        const kept_contact *kept = (const kept_contact *)list.items + i;
        const seam_contact contact = {true,
                                      kept->is_trigger,
                                      .users = {kept->first.id, kept->second.id},
                                      .point = kept->point,
                                      .normal = kept->normal,
                                      .is_one_way = kept->is_one_way};
        if (!seam_physics_resume_contact(physics, &contact)) {
            return false;
        }
    }
    return true;
}

const seam_saved_state seam_contacts_state = {&contacts_type, capture, restore};
