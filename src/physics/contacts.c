// From the pairs that touch in each step to the contacts that began and ended.
#include "base/internal.h"
#include "physics/internal.h"
#include "physics/physics.h"

#include <string.h>

static bool comes_before(const seam_contact *a, const seam_contact *b)
{
    return a->bodies[0].id != b->bodies[0].id ? a->bodies[0].id < b->bodies[0].id
                                              : a->bodies[1].id < b->bodies[1].id;
}

/// A merge sort, since qsort may allocate. `spare` has room for as many.
static void sort(seam_contact *items, seam_contact *spare, uint32_t count)
{
    if (count < 2) {
        return;
    }
    const uint32_t half = count / 2;
    sort(items, spare, half);
    sort(items + half, spare, count - half);
    memcpy(spare, items, half * sizeof *items);
    for (uint32_t left = 0, right = half; left < half;) {
        const uint32_t place = left + right - half;
        items[place] = right < count && comes_before(&items[right], &spare[left]) ? items[right++]
                                                                                  : spare[left++];
    }
}

/// The same contact, with the body of the lower id first.
static seam_contact in_order(seam_contact contact)
{
    seam_contact ordered = contact;
    if (contact.bodies[0].id > contact.bodies[1].id) {
        for (uint32_t i = 0; i < 2; i++) {
            ordered.bodies[i] = contact.bodies[1 - i];
            ordered.users[i] = contact.users[1 - i];
        }
        ordered.normal = seam_vec3_scale(contact.normal, -1);
    }
    return ordered;
}

static seam_contact contact_of(const seam_physics *physics, const seam_touch *touch)
{
    const seam_body_record *first = seam_handles_at(&physics->bodies, touch->first);
    const seam_body_record *second = seam_handles_at(&physics->bodies, touch->second);
    return in_order((seam_contact){
        .began = true,
        .is_trigger = first->desc.is_trigger || second->desc.is_trigger,
        .bodies = {{first->id}, {second->id}},
        .users = {first->desc.user, second->desc.user},
        .point = touch->point,
        .normal = touch->normal,
    });
}

/// An adapter need not report such a pair, though it still touches.
static bool both_rest(const seam_physics *physics, const seam_contact *contact)
{
    for (uint32_t i = 0; i < 2; i++) {
        const seam_body_record *body = seam_handles_find(&physics->bodies, contact->bodies[i].id);
        if (body == NULL || (body->desc.motion != SEAM_MOTION_STATIC && !body->has_slept)) {
            return false;
        }
    }
    return true;
}

static bool reserve(seam_contact_list *list, size_t count, const seam_allocator *allocator)
{
    return seam_reserve(allocator, &list->items, &list->capacity, count, sizeof *list->items);
}

/// Walks the old and the new list side by side. The new one lies at the end of `spare`, which
/// the result overwrites from its start.
static void compare(seam_physics *physics, const seam_contact *now, const seam_contact *now_end)
{
    const seam_contact *old = physics->touching.items;
    const seam_contact *old_end = old + physics->touching.count;
    seam_contact_list *kept = &physics->spare;
    seam_contact_list *changes = &physics->changes;
    kept->count = 0;
    while (old != old_end || now != now_end) {
        if (old == old_end || (now != now_end && comes_before(now, old))) {
            changes->items[changes->count++] = *now;
            kept->items[kept->count++] = *now++;
        } else if (now != now_end && !comes_before(old, now)) {
            kept->items[kept->count++] = *now++;
            old++;
        } else if (both_rest(physics, old)) {
            kept->items[kept->count++] = *old++;
        } else {
            changes->items[changes->count] = *old++;
            changes->items[changes->count++].began = false;
        }
    }
}

const seam_contact *seam_physics_contacts(const seam_physics *physics, uint32_t *count)
{
    *count = physics->changes.count;
    return physics->changes.items;
}

void seam_physics_wake_neighbours(const seam_physics *physics, const seam_body_record *body)
{
    for (uint32_t i = 0; i < physics->touching.count; i++) {
        const seam_body *pair = physics->touching.items[i].bodies;
        if (pair[0].id == body->id || pair[1].id == body->id) {
            const seam_body_record *other =
                seam_handles_find(&physics->bodies, pair[pair[0].id == body->id].id);
            if (other != NULL) {
                seam_physics_wake(physics, other);
            }
        }
    }
}

// ---- Resuming ----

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
    *contact = in_order(*contact);
}

/// Gives resumed contacts their bodies. Fails when memory has run out.
static bool find_resumed_bodies(seam_physics *physics)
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

// ---- A step ----

bool seam_physics_note_touches(seam_physics *physics, const seam_touch *touches, uint32_t count)
{
    const seam_allocator *allocator = &physics->context.allocator;
    // With room for a few for each body, a scene does not allocate as its bodies come to rest.
    const size_t needed = (size_t)physics->touching.count + count;
    const size_t usual = 4 * (size_t)physics->bodies.live_count + 1;
    const size_t room = needed > usual ? needed : usual;
    if (!reserve(&physics->touching, room, allocator) ||
        !reserve(&physics->spare, room, allocator) ||
        !reserve(&physics->changes, room, allocator)) {
        return false;
    }
    if (physics->is_resuming) {
        if (!find_resumed_bodies(physics)) {
            return false;
        }
        sort(physics->touching.items, physics->changes.items, physics->touching.count);
    }
    seam_contact *now = physics->spare.items + physics->touching.count;
    for (uint32_t i = 0; i < count; i++) {
        now[i] = contact_of(physics, &touches[i]);
    }
    sort(now, physics->changes.items, count);
    compare(physics, now, now + count);
    const seam_contact_list before = physics->touching;
    physics->touching = physics->spare;
    physics->spare = before;
    return true;
}
