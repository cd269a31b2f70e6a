// From the pairs that touch in each step to the contacts that began and ended. Each body lists its
// own, so those between bodies at rest cost a step nothing.
#include "physics/internal.h"
#include "physics/physics.h"

// ---- Lists. A link is a slot plus 1, or 0. ----

static seam_contact_record *linked(const seam_physics *physics, uint32_t link)
{
    return link != 0 ? seam_handles_at(&physics->contacts, link - 1) : NULL;
}

static uint32_t link_to(const seam_contact_record *record)
{
    return seam_handle_slot(record->id) + 1;
}

static uint32_t side_of(const seam_contact_record *record, const seam_body_record *body)
{
    return record->contact.bodies[1].id == body->id;
}

static seam_contact_record *next_of(const seam_physics *physics, const seam_contact_record *record,
                                    const seam_body_record *body)
{
    return linked(physics, record->next[side_of(record, body)]);
}

static seam_body_record *body_of(const seam_physics *physics, const seam_contact_record *record,
                                 uint32_t side)
{
    return seam_handles_find(&physics->bodies, record->contact.bodies[side].id);
}

static void attach(const seam_physics *physics, seam_contact_record *record)
{
    for (uint32_t side = 0; side < 2; side++) {
        seam_body_record *body = body_of(physics, record, side);
        seam_contact_record *first = linked(physics, body->first_contact);
        if (first != NULL) {
            first->previous[side_of(first, body)] = link_to(record);
        }
        record->previous[side] = 0;
        record->next[side] = body->first_contact;
        body->first_contact = link_to(record);
        body->contact_count++;
    }
}

static void detach(const seam_physics *physics, const seam_contact_record *record)
{
    for (uint32_t side = 0; side < 2; side++) {
        seam_body_record *body = body_of(physics, record, side);
        seam_contact_record *previous = linked(physics, record->previous[side]);
        seam_contact_record *next = linked(physics, record->next[side]);
        *(previous != NULL ? &previous->next[side_of(previous, body)] : &body->first_contact) =
            record->next[side];
        if (next != NULL) {
            next->previous[side_of(next, body)] = record->previous[side];
        }
        body->contact_count--;
    }
}

static void orphan(seam_physics *physics, seam_contact_record *record)
{
    record->next[0] = physics->first_orphan;
    physics->first_orphan = link_to(record);
}

void seam_contacts_orphan(seam_physics *physics, const seam_body_record *body)
{
    for (seam_contact_record *record; (record = linked(physics, body->first_contact)) != NULL;) {
        detach(physics, record);
        orphan(physics, record);
    }
}

void seam_contacts_wake(seam_physics *physics, const seam_body_record *body)
{
    for (const seam_contact_record *record = linked(physics, body->first_contact); record != NULL;
         record = next_of(physics, record, body)) {
        seam_body_record *other = body_of(physics, record, 1 - side_of(record, body));
        if (!record->contact.is_trigger && other->desc.state.is_asleep) {
            seam_physics_wake(physics, other);
        }
    }
}

// ---- Beginning and ending ----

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

static bool list_change(seam_physics *physics, const seam_contact *contact, bool began)
{
    if (!SEAM_MAKE_ROOM(physics, physics->changes, (size_t)physics->changes.count + 1)) {
        return false;
    }
    physics->changes.items[physics->changes.count] = *contact;
    physics->changes.items[physics->changes.count++].began = began;
    return true;
}

static seam_contact_record *find(const seam_physics *physics, const seam_body_record *first,
                                 const seam_body_record *second)
{
    const seam_body_record *body = first->contact_count < second->contact_count ? first : second;
    const uint64_t other = body == first ? second->id : first->id;
    seam_contact_record *record = linked(physics, body->first_contact);
    while (record != NULL && record->contact.bodies[1 - side_of(record, body)].id != other) {
        record = next_of(physics, record, body);
    }
    return record;
}

bool seam_contacts_note(seam_physics *physics, const seam_touch *touch)
{
    const seam_body_record *first = seam_handles_at(&physics->bodies, touch->first);
    const seam_body_record *second = seam_handles_at(&physics->bodies, touch->second);
    const seam_contact contact = in_order((seam_contact){
        .began = true,
        .is_trigger = first->desc.is_trigger || second->desc.is_trigger,
        .bodies = {{first->id}, {second->id}},
        .users = {first->desc.user, second->desc.user},
        .point = touch->point,
        .normal = touch->normal,
        .is_one_way = first->desc.is_one_way || second->desc.is_one_way,
    });
    seam_contact_record *record = find(physics, first, second);
    const bool is_new = record == NULL;
    if (is_new) {
        record = seam_handles_add(&physics->contacts, &physics->context.allocator);
        if (record == NULL) {
            return false;
        }
    }
    record->contact = contact;
    record->seen_in = physics->step_count;
    if (is_new) {
        attach(physics, record);
    }
    return !is_new || list_change(physics, &contact, true);
}

static bool comes_before(const void *first, const void *second)
{
    const seam_body *a = ((const seam_contact *)first)->bodies;
    const seam_body *b = ((const seam_contact *)second)->bodies;
    return a[0].id != b[0].id ? a[0].id < b[0].id : a[1].id < b[1].id;
}

static bool end_unseen(seam_physics *physics, const seam_body_record *body)
{
    const seam_contact_record *next = linked(physics, body->first_contact);
    while (next != NULL) {
        const seam_contact_record *record = next;
        next = next_of(physics, record, body);
        if (record->seen_in != physics->step_count) {
            if (!list_change(physics, &record->contact, false)) {
                return false;
            }
            detach(physics, record);
            seam_handles_remove(&physics->contacts, seam_handle_slot(record->id));
        }
    }
    return true;
}

bool seam_contacts_end(seam_physics *physics)
{
    bool had_room = true;
    for (uint32_t i = 0; i < physics->active.count; i++) {
        const seam_body_record *body =
            seam_handles_find(&physics->bodies, physics->active.items[i].id);
        had_room &= body == NULL || end_unseen(physics, body);
    }
    // So that events come in the same order on every engine.
    seam_physics_sort(physics->changes.items, physics->changes.count, sizeof(seam_contact),
                      comes_before);
    return had_room;
}

const seam_contact *seam_physics_contacts(const seam_physics *physics, uint32_t *count)
{
    *count = physics->changes.count;
    return physics->changes.items;
}

// ---- Resuming ----

uint32_t seam_physics_list_open_contacts(const seam_physics *physics, seam_contact *contacts)
{
    SEAM_FOR_EACH_LIVE (const seam_contact_record, record, &physics->contacts) {
        if (contacts != NULL) {
            *contacts++ = record->contact;
        }
    }
    return physics->contacts.live_count;
}

void seam_physics_begin_resuming(seam_physics *physics)
{
    seam_contact_record *next = linked(physics, physics->first_orphan);
    physics->first_orphan = 0;
    while (next != NULL) {
        seam_contact_record *record = next;
        next = linked(physics, record->next[0]);
        if (body_of(physics, record, 0) != NULL || body_of(physics, record, 1) != NULL) {
            orphan(physics, record);
        } else {
            seam_handles_remove(&physics->contacts, seam_handle_slot(record->id));
        }
    }
}

bool seam_physics_resume_contact(seam_physics *physics, const seam_contact *contact)
{
    seam_contact_record *record = seam_handles_add(&physics->contacts, &physics->context.allocator);
    if (record != NULL) {
        record->contact = *contact;
        record->contact.bodies[0] = record->contact.bodies[1] = (seam_body){0};
        orphan(physics, record);
    }
    return record != NULL;
}

static bool index_by_user(const seam_physics *physics, seam_index_map *slots)
{
    SEAM_FOR_EACH_LIVE (const seam_body_record, body, &physics->bodies) {
        if (body->desc.user != 0 &&
            !seam_index_map_put(slots, (seam_index_key){body->desc.user, body->desc.is_one_way},
                                seam_handle_slot(body->id) + 1, &physics->context.allocator)) {
            return false;
        }
    }
    return true;
}

/// A user may have a solid body and a one-way one, as a tile map does.
static uint32_t find_by_user(const seam_index_map *slots, uint64_t user, bool prefers_one_way)
{
    const uint32_t number = seam_index_map_get(slots, (seam_index_key){user, prefers_one_way});
    return number != 0 ? number
                       : seam_index_map_get(slots, (seam_index_key){user, !prefers_one_way});
}

/// Gives a resumed contact its bodies, and returns whether both are there.
static bool adopt(const seam_physics *physics, const seam_index_map *slots, seam_contact *contact)
{
    const seam_body_record *bodies[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t number = find_by_user(slots, contact->users[i], contact->is_one_way);
        bodies[i] = number != 0 ? seam_handles_at(&physics->bodies, number - 1) : NULL;
        contact->bodies[i].id = number != 0 ? bodies[i]->id : 0;
    }
    *contact = in_order(*contact);
    return bodies[0] != NULL && bodies[1] != NULL && bodies[0] != bodies[1] &&
           find(physics, bodies[0], bodies[1]) == NULL;
}

static bool settle_orphans(seam_physics *physics, seam_index_map *slots)
{
    bool is_indexed = false;
    for (seam_contact_record *record; (record = linked(physics, physics->first_orphan)) != NULL;) {
        const bool is_resumed = record->contact.bodies[1].id == 0;
        if (is_resumed && !is_indexed && !index_by_user(physics, slots)) {
            return false;
        }
        is_indexed |= is_resumed;
        const uint32_t next = record->next[0];
        if (is_resumed && adopt(physics, slots, &record->contact)) {
            attach(physics, record);
        } else if (list_change(physics, &record->contact, false)) {
            seam_handles_remove(&physics->contacts, seam_handle_slot(record->id));
        } else {
            return false;
        }
        physics->first_orphan = next;
    }
    return true;
}

bool seam_contacts_begin(seam_physics *physics)
{
    const seam_allocator *allocator = &physics->context.allocator;
    seam_handle_pool *pool = &physics->contacts;
    // With room for a few for each body, a scene does not allocate as its bodies come to rest.
    const size_t usual = 4 * (size_t)physics->mobile_count;
    physics->step_count++;
    if (!seam_reserve(allocator, &pool->items, &pool->capacity, usual, pool->item_size) ||
        !SEAM_MAKE_ROOM(physics, physics->changes, usual)) {
        return false;
    }
    seam_index_map slots = {0};
    const bool is_settled = settle_orphans(physics, &slots);
    seam_index_map_release(&slots, allocator);
    return is_settled;
}
