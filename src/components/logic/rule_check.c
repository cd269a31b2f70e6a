// What would go wrong in a scene's rules.
#include "components/logic/reactions.h"
#include "scene/internal.h"

#include <stdio.h>
#include <string.h>

enum {
    /// A longer cycle is left to be stopped in play.
    MOST_LINKS_FOLLOWED = 1000
};

typedef struct place {
    char text[64];
} place;

/// A rule that is being checked.
typedef struct review {
    seam_check *check;
    const seam_rule *rule;
    const seam_type *payload; ///< Of its event.
    bool knows_event;
    place where; ///< Of the rule, or of the condition or action in hand.
} review;

static place inside(const place *outer, const char *key)
{
    place joined;
    (void)snprintf(joined.text, sizeof joined.text, "%.40s.%s", outer->text, key);
    return joined;
}

static place item_of(const place *outer, const char *key, uint32_t index)
{
    place joined;
    (void)snprintf(joined.text, sizeof joined.text, "%.24s.%s[%u]", outer->text, key, index);
    return joined;
}

// ---- Cycles ----

/// A rule that, whenever it hears one event about one entity, emits another without a wait.
typedef struct link {
    const char *on, *emit;
    seam_entity about;   ///< Null for nobody.
    uint32_t older_link; ///< 1 + the index of another from the same event and entity, or 0.
} link;

typedef struct link_graph {
    const seam_allocator *allocator;
    link *links;
    uint32_t count, capacity;
    seam_index_map newest; ///< By event and entity, as `older_link`.
} link_graph;

static void *open_graph(seam_world *world, const char *key)
{
    (void)key;
    link_graph *graph = seam_allocate(seam_world_allocator(world), 1, sizeof *graph);
    if (graph != NULL) {
        graph->allocator = seam_world_allocator(world);
    }
    return graph;
}

static void close_graph(void *shared)
{
    link_graph *graph = shared;
    seam_index_map_release(&graph->newest, graph->allocator);
    seam_free(graph->allocator, graph->links);
    seam_free(graph->allocator, graph);
}

static seam_index_key key_of(const char *event, seam_entity entity)
{
    return (seam_index_key){seam_hash_text(event, strlen(event)), (uint32_t)entity.id};
}

typedef struct search {
    const link_graph *graph;
    const char *goal;
    seam_entity holder; ///< Of the rule on `goal`.
    uint32_t followed;
    char way[280]; ///< From the goal backwards.
} search;

static bool leads_back(search *work, const char *event, seam_entity about)
{
    bool is_found =
        strcmp(event, work->goal) == 0 && (about.id == 0 || about.id == work->holder.id);
    uint32_t number = seam_index_map_get(&work->graph->newest, key_of(event, about));
    while (!is_found && number != 0 && work->followed++ < MOST_LINKS_FOLLOWED) {
        const link *next = &work->graph->links[number - 1];
        is_found = strcmp(next->on, event) == 0 && leads_back(work, next->emit, next->about);
        number = next->older_link;
    }
    if (is_found) {
        char rest[sizeof work->way];
        memcpy(rest, work->way, sizeof rest);
        (void)snprintf(work->way, sizeof work->way, " > %.60s%.216s", event, rest);
    }
    return is_found;
}

static void add_link(link_graph *graph, link added, seam_entity heard_about)
{
    const seam_index_key key = key_of(added.on, heard_about);
    added.older_link = seam_index_map_get(&graph->newest, key);
    if (seam_reserve(graph->allocator, &graph->links, &graph->capacity, graph->count + 1,
                     sizeof added) &&
        seam_index_map_put(&graph->newest, key, graph->count + 1, graph->allocator)) {
        graph->links[graph->count++] = added;
    }
}

/// Only what is certain is refused here.
static void check_cycle(const review *work, const seam_rule_action *action)
{
    const seam_rule *rule = work->rule;
    const seam_entity self = seam_check_own_entity(work->check);
    const bool is_broadcast = action->has_about
                                  ? action->about == SEAM_WHO_NOBODY
                                  : seam_is_broadcast(seam_check_world(work->check), action->emit);
    const seam_who who = action->has_about ? action->about : SEAM_WHO_SELF;
    const seam_entity about = who == SEAM_WHO_SELF ? self : action->target;
    if (rule->once || rule->conditions.count != 0 || rule->tag != NULL || rule->other_tag != NULL ||
        rule->about == SEAM_RULE_ABOUT_TARGET || self.id == 0 || (!is_broadcast && about.id == 0)) {
        return;
    }
    link_graph *graph = seam_check_share(work->check, "(rules)", open_graph, close_graph);
    const link added = {rule->on, action->emit, is_broadcast ? (seam_entity){0} : about};
    search finder = {graph, rule->on, self};
    if (graph != NULL && leads_back(&finder, added.emit, added.about)) {
        seam_check_fail(work->check, inside(&work->where, "emit").text,
                        "rules set each other off without end: %.60s%s; put a \"wait\" among them",
                        rule->on, finder.way);
    } else if (graph != NULL) {
        add_link(graph, added, self);
        add_link(graph, added, (seam_entity){0});
    }
}

// ---- Conditions and actions ----

static void check_other(const review *work, const char *key)
{
    if (work->knows_event && seam_find_other_field(work->payload) == NULL) {
        seam_check_warn(work->check, inside(&work->where, key).text,
                        "the payload of \"%.80s\" names no other entity", work->rule->on);
    }
}

/// Returns whether it filled `path`.
static bool check_path(const review *work, const char *key, const char *text, seam_field_use use,
                       seam_who who, seam_entity target, seam_field_path *path)
{
    const place where = inside(&work->where, key);
    if (!seam_check_field_path(work->check, where.text, text, use, path)) {
        return false;
    }
    if (who == SEAM_WHO_SELF || target.id != 0) {
        seam_check_field_holder(work->check, where.text, target, path);
    }
    return true;
}

static void check_payload_field(const review *work, const seam_rule_condition *condition,
                                const char *text)
{
    static const seam_type no_payload = {"the event"};
    seam_field_path path;
    seam_error error;
    if (!seam_field_path_resolve_in(work->payload != NULL ? work->payload : &no_payload, text,
                                    &path, &error)) {
        seam_check_warn(work->check, inside(&work->where, "field").text, "%s", error.message);
    } else if ((condition->has_above || condition->has_below) &&
               seam_field_path_width(&path) != 1) {
        seam_check_warn(work->check, inside(&work->where, "field").text,
                        "\"%.80s\" is not one number", condition->field);
    } else {
        seam_check_value(work->check, inside(&work->where, "is").text, &path, condition->is, false);
    }
}

static void check_condition(const review *work, const seam_rule_condition *condition)
{
    const bool is_number = condition->has_above || condition->has_below;
    const bool compares = is_number || condition->is != NULL;
    const char *in_payload = seam_payload_field_in(condition->field);
    if (compares != (condition->field != NULL) ||
        (!compares && condition->tag == NULL && !condition->has_active)) {
        seam_check_warn(work->check, work->where.text,
                        "a condition needs \"tag\", \"active\", or a \"field\" together with "
                        "\"is\", \"above\" or \"below\"");
    }
    if (condition->about == SEAM_WHO_OTHER) {
        check_other(work, "about");
    }
    if (in_payload == NULL) {
        check_path(work, "field", condition->field,
                   is_number ? SEAM_FIELD_AS_NUMBER : SEAM_FIELD_AS_ANYTHING, condition->about,
                   condition->target, &(seam_field_path){0});
    } else if (work->knows_event) {
        check_payload_field(work, condition, in_payload);
    }
}

static void check_pair(const review *work, const char *key, bool is_given, const char *verb,
                       const char *verb_text)
{
    if (is_given && verb_text == NULL) {
        seam_check_warn(work->check, inside(&work->where, key).text,
                        "it has no effect without \"%s\"", verb);
    }
}

static void check_keys(const review *work, const seam_rule_action *action)
{
    const bool needs_entity = action->set != NULL || action->add != NULL ||
                              action->add_tag != NULL || action->remove_tag != NULL ||
                              action->has_active || action->spawn != NULL || action->destroy;
    if (!needs_entity && action->emit == NULL && !action->has_wait) {
        seam_check_warn(work->check, work->where.text, "this action does nothing");
    }
    if (needs_entity && action->has_about && action->about == SEAM_WHO_NOBODY) {
        seam_check_warn(work->check, inside(&work->where, "about").text,
                        "only an event can be about nobody");
    }
    check_pair(work, "to", action->to != NULL, "set", action->set);
    check_pair(work, "set", action->set != NULL, "to", action->to);
    check_pair(work, "by", action->by != NULL, "add", action->add);
    check_pair(work, "at", seam_vec3_length(action->at) != 0, "spawn", action->spawn);
    check_pair(work, "payload", action->payload != NULL, "emit", action->emit);
}

static void check_action(const review *work, const seam_rule_action *action)
{
    seam_check *check = work->check;
    const seam_bus *bus = seam_world_bus(seam_check_world(check));
    const seam_who who = action->has_about ? action->about : SEAM_WHO_SELF;
    seam_field_path path;
    check_keys(work, action);
    if (who == SEAM_WHO_OTHER) {
        check_other(work, "about");
    }
    check_path(work, "set", action->set, SEAM_FIELD_AS_ANYTHING, who, action->target, &path);
    if (check_path(work, "add", action->add, SEAM_FIELD_AS_NUMBERS, who, action->target, &path)) {
        seam_check_value(check, inside(&work->where, "by").text, &path,
                         action->by != NULL ? action->by : "1", true);
    }
    if (action->spawn != NULL && !seam_check_scene_has_pool(check, action->spawn) &&
        !seam_check_scene_has_prefab(check, action->spawn)) {
        seam_check_warn(check, inside(&work->where, "spawn").text,
                        "no pool or prefab is named \"%.80s\"", action->spawn);
    }
    if (action->emit != NULL && action->payload != NULL &&
        seam_bus_event_type(bus, seam_bus_find(bus, action->emit)) == NULL) {
        seam_check_warn(check, inside(&work->where, "payload").text,
                        "the event \"%.80s\" has no payload", action->emit);
    }
}

// ---- Rules ----

static void check_actions(review *work, const place *rule_place)
{
    const seam_rule *rule = work->rule;
    bool has_waited = false;
    bool is_destroyed = false;
    for (uint32_t i = 0; i < rule->actions.count; i++) {
        const seam_rule_action *action = (const seam_rule_action *)rule->actions.items + i;
        work->where = item_of(rule_place, "do", i);
        check_action(work, action);
        if (!has_waited && action->emit != NULL && rule->on != NULL) {
            check_cycle(work, action);
        }
        is_destroyed |= action->destroy && (!action->has_about || action->about == SEAM_WHO_SELF);
        has_waited |= action->has_wait;
        if (is_destroyed && action->has_wait && i + 1 < rule->actions.count) {
            seam_check_warn(work->check, inside(&work->where, "wait").text,
                            "nothing happens after this, since the rule has destroyed its entity");
        }
    }
}

void seam_check_conditions(seam_check *check, const char *item, const char *on,
                           seam_list conditions)
{
    const seam_bus *bus = seam_world_bus(seam_check_world(check));
    const seam_event event = on != NULL ? seam_bus_find(bus, on) : (seam_event){0};
    const seam_rule rule = {on != NULL ? on : ""};
    review work = {check, &rule, seam_bus_event_fields(bus, event), event.id != 0 || on == NULL};
    place own;
    (void)snprintf(own.text, sizeof own.text, "%s", item);
    for (uint32_t i = 0; i < conditions.count; i++) {
        work.where = item_of(&own, "if", i);
        check_condition(&work, (const seam_rule_condition *)conditions.items + i);
    }
}

static void check_rule(seam_check *check, const seam_rule *rule, uint32_t index)
{
    const seam_bus *bus = seam_world_bus(seam_check_world(check));
    const seam_event event = rule->on != NULL ? seam_bus_find(bus, rule->on) : (seam_event){0};
    review work = {check, rule, seam_bus_event_fields(bus, event), event.id != 0};
    (void)snprintf(work.where.text, sizeof work.where.text, "rules[%u]", index);
    const place own = work.where;
    if (seam_same_text(rule->on, NULL) || rule->actions.count == 0) {
        seam_check_warn(check, own.text, "a rule does nothing without \"on\" and \"do\"");
    }
    if (rule->other_tag != NULL) {
        check_other(&work, "otherTag");
    }
    seam_check_conditions(check, own.text, rule->on, rule->conditions);
    check_actions(&work, &own);
}

void seam_check_reactions(seam_check *check, const void *value)
{
    const seam_list rules = ((const seam_reactions *)value)->rules;
    if (rules.count == 0) {
        seam_check_warn(check, NULL, "it does nothing without \"rules\"");
    }
    for (uint32_t i = 0; i < rules.count; i++) {
        check_rule(check, (const seam_rule *)rules.items + i, i);
    }
}
