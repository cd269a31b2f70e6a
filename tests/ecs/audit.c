#include "audit.h"

#include "ecs/storage/storage.h"

enum {
    MOST_SLOTS = 16 * SEAM_PAGE_ROWS,
    MOST_ENTITIES = 1024,
};

typedef enum standing {
    OUTSIDE,
    MEMBER,
    PARKED,
} standing;

/// Kept by slot, because a pooled entity is parked under one id and resumes under another.
typedef struct ledger {
    uint8_t standings[MOST_SLOTS];
    uint32_t counts[PARKED + 1];
} ledger;

const seam_query_desc audit_queries[AUDIT_QUERY_COUNT] = {
    {.terms = {{&health_type}}},
    {.terms = {{&label_type}, {&health_type}}, .excluded_tags = {"red"}},
    {.any_of = {&armour_type, &label_type}, .tags = {"blue"}},
    {.terms = {{&armour_type}}, .excluded = {&health_type}, .include_inactive = true},
    {.excluded = {&label_type}},
};

static const char *const system_names[AUDIT_QUERY_COUNT] = {"s0", "s1", "s2", "s3", "s4"};

static struct {
    void (*meddle)(void);
    ledger systems[AUDIT_QUERY_COUNT];
    ledger labels;
    int32_t label_values;
} audit;

static standing standing_of(const ledger *book, seam_entity entity)
{
    assert_in_range(seam_slot_of(entity), 0, MOST_SLOTS - 1);
    return book->standings[seam_slot_of(entity)];
}

static void move(ledger *book, seam_entity entity, standing from, standing to)
{
    assert_int_equal(standing_of(book, entity), from);
    book->standings[seam_slot_of(entity)] = (uint8_t)to;
    book->counts[from]--;
    book->counts[to]++;
    audit.meddle();
}

// ---- Systems ----

static ledger *ledger_of(const seam_system *system)
{
    return &audit.systems[seam_system_name(system)[1] - '0'];
}

static void check_readable(const seam_system *system, seam_entity entity)
{
    const seam_query_desc *query = &audit_queries[ledger_of(system) - audit.systems];
    for (const seam_term *term = query->terms; term->type != NULL; term++) {
        assert_non_null(seam_entity_get(world, entity, term->type));
    }
}

static void entity_added(seam_system *system, seam_entity entity)
{
    assert_true(seam_query_matches(seam_system_query(system), entity));
    move(ledger_of(system), entity, OUTSIDE, MEMBER);
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    check_readable(system, entity);
    const bool is_parked = standing_of(ledger_of(system), entity) == PARKED;
    move(ledger_of(system), entity, is_parked ? PARKED : MEMBER, OUTSIDE);
}

static void entity_parked(seam_system *system, seam_entity entity)
{
    check_readable(system, entity);
    move(ledger_of(system), entity, MEMBER, PARKED);
}

static void entity_resumed(seam_system *system, seam_entity entity)
{
    assert_true(seam_query_matches(seam_system_query(system), entity));
    move(ledger_of(system), entity, PARKED, MEMBER);
}

void audit_toggle_system(uint32_t index)
{
    seam_system *present = seam_system_find(world, system_names[index]);
    if (present != NULL) {
        seam_system_remove(present);
        return;
    }
    // One that is still being removed has not yet emptied the ledger that both would use.
    const ledger *book = &audit.systems[index];
    if (book->counts[MEMBER] + book->counts[PARKED] != 0) {
        return;
    }
    const bool parks = index % 2 == 0;
    seam_system_add(world, &(seam_system_desc){
                               .name = system_names[index],
                               .query = audit_queries[index],
                               .priority = (int32_t)index % 3,
                               .entity_added = entity_added,
                               .entity_removed = entity_removed,
                               .entity_parked = parks ? entity_parked : NULL,
                               .entity_resumed = parks ? entity_resumed : NULL,
                           });
}

// ---- Labels and events ----

static bool construct_label(void *user, void *value)
{
    (void)value;
    ++*(int32_t *)user;
    return true;
}

static void destruct_label(void *user, void *value)
{
    (void)value;
    assert_true(--*(int32_t *)user >= 0);
}

static void label_attached(void *user, seam_world *owner, seam_entity entity, void *value)
{
    (void)user;
    assert_ptr_equal(seam_entity_get(owner, entity, &label_type), value);
    move(&audit.labels, entity, OUTSIDE, MEMBER);
}

static void label_detached(void *user, seam_world *owner, seam_entity entity, void *value)
{
    (void)user;
    assert_ptr_equal(seam_entity_get(owner, entity, &label_type), value);
    assert_contains(((const label *)value)->text, "label");
    move(&audit.labels, entity, MEMBER, OUTSIDE);
}

bool audit_begin(void (*meddle)(void))
{
    memset(&audit, 0, sizeof audit);
    audit.meddle = meddle;
    const seam_component_desc desc = {&label_type,    &audit.label_values, construct_label,
                                      destruct_label, label_attached,      label_detached};
    return seam_component_register(world, &desc);
}

static void hear(void *user, const seam_message *message)
{
    (void)user;
    if (message->entity.id != 0) {
        audit.meddle();
    }
}

void audit_listen(void)
{
    seam_bus_on_any(seam_world_bus(world), hear, NULL);
}

// ---- Checks ----

static void check_members(const ledger *book, const seam_query *query, const seam_entity *entities,
                          uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(standing_of(book, entities[i]) == MEMBER,
                         seam_query_matches(query, entities[i]));
    }
    assert_int_equal(book->counts[MEMBER], seam_query_count(query));
}

void audit_check_at_rest(void)
{
    static seam_entity entities[MOST_ENTITIES];
    const uint32_t count = seam_world_list_entities(world, entities, MOST_ENTITIES);
    assert_int_equal(count, seam_world_entity_count(world));
    assert_in_range(count, 0, MOST_ENTITIES);
    for (uint32_t i = 0; i < AUDIT_QUERY_COUNT; i++) {
        const seam_system *system = seam_system_find(world, system_names[i]);
        if (system != NULL) {
            check_members(&audit.systems[i], seam_system_query(system), entities, count);
        } else {
            assert_int_equal(audit.systems[i].counts[OUTSIDE], 0);
        }
    }
    uint32_t labelled = 0;
    for (uint32_t i = 0; i < count; i++) {
        labelled += seam_entity_has(world, entities[i], &label_type);
    }
    assert_int_equal(audit.labels.counts[MEMBER], labelled);
    assert_int_equal(audit.label_values, labelled);
}

void audit_check_end(void)
{
    for (uint32_t i = 0; i < AUDIT_QUERY_COUNT; i++) {
        assert_int_equal(audit.systems[i].counts[MEMBER], 0);
        assert_int_equal(audit.systems[i].counts[PARKED], 0);
    }
    assert_int_equal(audit.labels.counts[MEMBER], 0);
    assert_int_equal(audit.label_values, 0);
}
