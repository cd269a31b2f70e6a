// Whether a rule answers an event, and what it then does.
#include "components/logic/reactions.h"
#include "scene/internal.h"

#include <math.h>
#include <string.h>

const seam_rule *seam_rule_of(const seam_world *world, const seam_rule_run *run)
{
    const seam_reactions *reactions = SEAM_GET_ENABLED(world, run->cast.self, seam_reactions);
    return reactions != NULL && (uint32_t)run->rule < reactions->rules.count
               ? (const seam_rule *)reactions->rules.items + run->rule
               : NULL;
}

const char *seam_payload_field_in(const char *text)
{
    const size_t length = strlen(SEAM_PAYLOAD_PREFIX);
    return text != NULL && strncmp(text, SEAM_PAYLOAD_PREFIX, length) == 0 ? text + length : NULL;
}

const seam_field *seam_find_other_field(const seam_type *payload)
{
    for (uint32_t i = 0; payload != NULL && i < payload->field_count; i++) {
        if (payload->fields[i].kind == SEAM_KIND_ENTITY) {
            return &payload->fields[i];
        }
    }
    return NULL;
}

bool seam_is_broadcast(const seam_world *world, const char *event)
{
    const seam_loader *loader = seam_world_loader(world);
    return loader != NULL && !seam_loader_declares_event(loader, event);
}

// ---- Conditions ----

static bool has_value(seam_text_cache *cache, const seam_cast *cast, const void *owner,
                      const seam_field_path *path, const char *json)
{
    seam_numbers held;
    if (seam_numbers_read(owner, path, &held)) {
        const seam_numbers *wanted = seam_cached_numbers(cache, cast->self, path, json, false);
        bool is_same = wanted != NULL;
        for (uint32_t i = 0; is_same && i < 4; i++) {
            is_same = isnan(wanted->parts[i]) || wanted->parts[i] == held.parts[i];
        }
        return is_same;
    }
    const void *item = seam_value_find_item(owner, path);
    const void *wanted = item != NULL ? seam_cached_item(cache, cast, path, json) : NULL;
    if (wanted != NULL && path->kind == SEAM_KIND_STRING) {
        return seam_same_text(*(const char *const *)item, *(const char *const *)wanted);
    }
    const seam_field shape = seam_shape_of_path(path);
    return wanted != NULL && seam_field_equal(&shape, item, wanted);
}

static bool field_holds(seam_text_cache *cache, const seam_rule_condition *condition,
                        const seam_cast *cast, seam_entity entity, const seam_message *message)
{
    static const seam_type no_payload = {"the event"};
    const char *inside = seam_payload_field_in(condition->field);
    const seam_type *payload =
        message != NULL ? seam_bus_event_type(message->bus, message->event) : NULL;
    const seam_field_path *path =
        inside != NULL
            ? seam_cached_path(cache, cast->self, payload != NULL ? payload : &no_payload, inside)
            : seam_cached_path(cache, cast->self, NULL, condition->field);
    if (path == NULL || (inside != NULL && message == NULL)) {
        return false;
    }
    const void *owner = inside != NULL ? message->payload
                                       : seam_entity_get_enabled(cache->world, entity, path->type);
    double number = NAN;
    if (seam_field_path_width(path) == 1) {
        seam_value_read_numbers(owner, path, &number);
    }
    // A limit is as exact as the field, so that 0.1 is not above 0.1.
    const bool is_float = path->kind == SEAM_KIND_FLOAT;
    return seam_value_find_item(owner, path) != NULL &&
           (!condition->has_above ||
            number > (is_float ? (float)condition->above : condition->above)) &&
           (!condition->has_below ||
            number < (is_float ? (float)condition->below : condition->below)) &&
           (condition->is == NULL || has_value(cache, cast, owner, path, condition->is));
}

static bool holds(seam_text_cache *cache, const seam_rule_condition *condition,
                  const seam_cast *cast, const seam_message *message)
{
    const seam_world *world = cache->world;
    const seam_entity entity = seam_cast_find(world, cast, condition->about, condition->target);
    const bool is_so =
        (condition->tag == NULL || seam_entity_has_tag(world, entity, condition->tag)) &&
        (!condition->has_active || seam_entity_is_active(world, entity) == condition->active) &&
        (condition->field == NULL || field_holds(cache, condition, cast, entity, message));
    return is_so != condition->negated;
}

bool seam_conditions_hold(seam_text_cache *cache, seam_list conditions, const seam_cast *cast,
                          const seam_message *message)
{
    bool all_hold = true;
    for (uint32_t i = 0; all_hold && i < conditions.count; i++) {
        all_hold = holds(cache, (const seam_rule_condition *)conditions.items + i, cast, message);
    }
    return all_hold;
}

static bool is_about(const seam_world *world, const seam_rule *rule, const seam_cast *cast)
{
    if (rule->tag != NULL && !seam_entity_has_tag(world, cast->subject, rule->tag)) {
        return false;
    }
    if (rule->about == SEAM_RULE_ABOUT_TARGET || rule->target.id != 0) {
        return rule->target.id != 0 && cast->subject.id == rule->target.id;
    }
    return seam_rule_hears_others(rule) || cast->concerns_all || cast->subject.id == cast->self.id;
}

bool seam_rule_applies(seam_text_cache *cache, const seam_rule *rule, const seam_cast *cast,
                       const seam_message *message)
{
    return !(rule->once && rule->is_spent) && is_about(cache->world, rule, cast) &&
           (rule->other_tag == NULL ||
            seam_entity_has_tag(cache->world, cast->other, rule->other_tag)) &&
           seam_conditions_hold(cache, rule->conditions, cast, message);
}

// ---- Actions ----

typedef struct deed {
    seam_system *system;
    seam_text_cache *cache;
    seam_world *world;
    const seam_cast *cast;
    const seam_rule_action *action;
    seam_entity entity; ///< That it acts on. It is alive.
} deed;

/// What the value leaves out stays as it is.
static bool change_numbers(const deed *work, const seam_field_path *path, const char *json,
                           bool adds)
{
    const seam_numbers *given =
        seam_cached_numbers(work->cache, work->cast->self, path, json, adds);
    seam_numbers numbers;
    seam_numbers_read(seam_entity_get(work->world, work->entity, path->type), path, &numbers);
    for (uint32_t i = 0; given != NULL && i < 4; i++) {
        const double base = adds ? numbers.parts[i] : 0;
        numbers.parts[i] = isnan(given->parts[i]) ? numbers.parts[i] : base + given->parts[i];
    }
    return given != NULL && seam_numbers_write(work->world, work->entity, path, &numbers);
}

static void change_field(const deed *work, const char *text, const char *json, bool adds)
{
    const seam_field_path *path = seam_cached_path(work->cache, work->cast->self, NULL, text);
    if (path == NULL) {
        return;
    }
    if (seam_field_path_width(path) != 0 && json != NULL) {
        change_numbers(work, path, json, adds);
    } else if (adds || json == NULL || path->type == &seam_reactions_type) {
        seam_warn_once(work->cache, work->cast->self, "a rule cannot %s \"%.80s\"%s",
                       adds ? "add to" : "set", text, json == NULL ? " without \"to\"" : "");
    } else {
        const void *item = seam_cached_item(work->cache, work->cast, path, json);
        if (item != NULL) {
            seam_entity_write_item(work->world, work->entity, path, item);
        }
    }
}

/// A prefab's own pose counts from the place. The position in a pool's is only where it was
/// written.
static void spawn(const deed *work)
{
    seam_world *world = work->world;
    const seam_pool pool = seam_pool_find(world, work->action->spawn);
    seam_transform place = seam_entity_world_pose(world, work->entity);
    place.position =
        seam_vec3_add(place.position, seam_quat_rotate(place.rotation, work->action->at));
    place.scale = seam_vec3_make(1, 1, 1);
    seam_entity made = {0};
    if (pool.id != 0) {
        made = seam_pool_acquire(world, pool, NULL);
    } else if (seam_world_loader(world) != NULL) {
        made = seam_loader_spawn(seam_world_loader(world), work->action->spawn, NULL);
    }
    seam_transform *pose = made.id != 0 ? SEAM_ADD(world, made, seam_transform) : NULL;
    if (pose != NULL) {
        pose->position = pool.id != 0 ? seam_vec3_make(0, 0, 0) : pose->position;
        *pose = seam_transform_combine(&place, pose);
    }
}

static void emit(const deed *work, seam_entity about)
{
    seam_bus *bus = seam_world_bus(work->world);
    const seam_rule_action *action = work->action;
    const seam_event event = seam_bus_require(bus, action->emit);
    const seam_type *type = seam_bus_event_type(bus, event);
    const bool has_payload = type != NULL && action->payload != NULL;
    const void *payload =
        has_payload ? seam_cached_payload(work->cache, work->cast, type, action->payload) : NULL;
    if (event.id != 0 && (payload != NULL || !has_payload)) {
        seam_bus_emit(bus, event, about, payload);
    }
}

static void act_on_entity(const deed *work)
{
    const seam_rule_action *action = work->action;
    if (action->set != NULL) {
        change_field(work, action->set, action->to, false);
    }
    if (action->add != NULL) {
        change_field(work, action->add, action->by != NULL ? action->by : "1", true);
    }
    if (action->add_tag != NULL) {
        seam_entity_add_tag(work->world, work->entity, action->add_tag);
    }
    if (action->remove_tag != NULL) {
        seam_entity_remove_tag(work->world, work->entity, action->remove_tag);
    }
    if (action->has_active) {
        seam_entity_set_tree_active(work->world, work->entity, action->active);
    }
    if (action->spawn != NULL) {
        spawn(work);
    }
}

static void act(deed *work)
{
    const seam_rule_action *action = work->action;
    const seam_who who = action->has_about ? action->about : SEAM_WHO_SELF;
    work->entity = seam_cast_find(work->world, work->cast, who, action->target);
    const bool is_alive = seam_entity_is_alive(work->world, work->entity);
    if (is_alive) {
        act_on_entity(work);
    }
    if (!seam_same_text(action->emit, NULL) && (is_alive || who == SEAM_WHO_NOBODY)) {
        const bool is_addressed = action->has_about || action->target.id != 0 ||
                                  !seam_is_broadcast(work->world, action->emit);
        emit(work, is_addressed ? work->entity : (seam_entity){0});
    }
    if (action->destroy && is_alive) {
        seam_system_emit(work->system, SEAM_RULES_DESTROY, work->entity);
    }
}

bool seam_rule_carry_out(seam_system *system, seam_text_cache *cache, seam_rule_run *run)
{
    seam_world *world = cache->world;
    for (const seam_rule *rule; (rule = seam_rule_of(world, run)) != NULL &&
                                (uint32_t)run->action < rule->actions.count;) {
        const seam_rule_action *action =
            (const seam_rule_action *)rule->actions.items + run->action++;
        const bool waits = action->has_wait;
        run->due = seam_world_clock(world)->game_seconds + action->wait;
        // Hooks may change or free the rule, so they are held back while it is in hand.
        seam_world_begin_batch(world);
        act(&(deed){system, cache, world, &run->cast, action});
        seam_world_end_batch(world);
        if (waits) {
            return true;
        }
    }
    return false;
}
