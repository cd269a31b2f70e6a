#include "physics/internal.h"

#include "base/internal.h"
#include "physics/physics.h"

const seam_contact *seam_physics_open_contacts(const seam_physics *physics, uint32_t *count)
{
    *count = physics->touching.count;
    return physics->touching.items;
}

void seam_physics_begin_resuming(seam_physics *physics)
{
    seam_contact_list *touching = &physics->touching;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < touching->count; i++) {
        const seam_body *pair = touching->items[i].bodies;
        if (seam_handles_find(&physics->bodies, pair[0].id) != NULL ||
            seam_handles_find(&physics->bodies, pair[1].id) != NULL) {
            touching->items[kept++] = touching->items[i];
        }
    }
    touching->count = kept;
}

bool seam_physics_resume_contact(seam_physics *physics, const seam_contact *contact)
{
    seam_contact_list *touching = &physics->touching;
    if (!seam_reserve(&physics->context.allocator, &touching->items, &touching->capacity,
                      (size_t)touching->count + 1, sizeof *contact)) {
        return false;
    }
    seam_contact *added = &touching->items[touching->count++];
    *added = *contact;
    added->bodies[0] = added->bodies[1] = (seam_body){0};
    physics->is_resuming = true;
    return true;
}

static void find_bodies(const seam_physics *physics, const seam_index_map *slots,
                        seam_contact *contact)
{
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t number = seam_index_map_get(slots, (seam_index_key){contact->users[i]});
        if (number != 0) {
            const seam_body_record *body = seam_handles_at(&physics->bodies, number - 1);
            contact->bodies[i].id = body->id;
        }
    }
    *contact = seam_contact_in_order(*contact);
}

bool seam_physics_find_resumed_bodies(seam_physics *physics)
{
    const seam_allocator *allocator = &physics->context.allocator;
    seam_index_map slots = {0};
    bool indexed = true;
    for (uint32_t slot = 0; indexed && slot < physics->bodies.slot_count; slot++) {
        const seam_body_record *body = seam_handles_live(&physics->bodies, slot);
        indexed =
            body == NULL || body->desc.user == 0 ||
            seam_index_map_put(&slots, (seam_index_key){body->desc.user}, slot + 1, allocator);
    }
    for (uint32_t i = 0; indexed && i < physics->touching.count; i++) {
        if (physics->touching.items[i].bodies[1].id == 0) {
            find_bodies(physics, &slots, &physics->touching.items[i]);
        }
    }
    seam_index_map_release(&slots, allocator);
    physics->is_resuming = !indexed;
    return indexed;
}
