// Reactions: its tables and its registration.
#include "components/logic/reactions.h"

#define COMPONENT seam_rule_condition

static const seam_field condition_fields[] = {
    {SEAM_ROW(about, "about", ENUM), .choices = seam_who_names,
     .help = "The entity that is asked about."},
    {SEAM_ROW(target, "target", ENTITY), .help = "If set, this entity is asked about."},
    {SEAM_ROW(field, "field", STRING),
     .help = "A field of it, such as Health.hp; or of the payload, such as event.action."},
    {SEAM_ROW(is, "is", JSON), .value_of = "field", .help = "The field has this value."},
    {SEAM_ROW(above, "above", DOUBLE), SEAM_IF_SET(above), .help = "The field is more than this."},
    {SEAM_ROW(below, "below", DOUBLE), SEAM_IF_SET(below), .help = "The field is less than this."},
    {SEAM_ROW(tag, "tag", STRING), .help = "The entity has this tag."},
    {SEAM_ROW(active, "active", BOOL), SEAM_IF_SET(active),
     .help = "The entity is active; or with false, it is inactive or gone."},
    {SEAM_ROW(negated, "not", BOOL), .help = "Whether the condition is the opposite of all that."},
};

static const seam_type condition_type;

static void complete_condition(void *value, seam_field_set given)
{
    seam_who_complete(&condition_type, given, &((seam_rule_condition *)value)->about);
}

static const seam_type condition_type = {
    SEAM_TYPE(seam_rule_condition, "Condition", condition_fields), .complete = complete_condition};
const seam_field seam_condition_element = {"condition", SEAM_KIND_STRUCT, .type = &condition_type};

#undef COMPONENT
#define COMPONENT seam_rule_action

static const seam_field action_fields[] = {
    {SEAM_ROW(about, "about", ENUM), .choices = seam_who_names, SEAM_IF_SET(about),
     .help = "The entity that it acts on. Unset, it is the rule's own; but an event that no "
             "component declares is then about nobody."},
    {SEAM_ROW(target, "target", ENTITY), .help = "If set, it acts on this entity."},
    {SEAM_ROW(set, "set", STRING), .names_field = true, .help = "A field to give the value of to."},
    {SEAM_ROW(to, "to", JSON), .value_of = "set", .help = "The value for set."},
    {SEAM_ROW(add, "add", STRING), .names_field = true, .help = "A field to add by to."},
    {SEAM_ROW(by, "by", JSON), .help = "The amount for add; unset, it is 1."},
    {SEAM_ROW(add_tag, "addTag", STRING), .help = "A tag to give the entity."},
    {SEAM_ROW(remove_tag, "removeTag", STRING), .help = "A tag to take from the entity."},
    {SEAM_ROW(active, "active", BOOL), SEAM_IF_SET(active),
     .help = "Makes the entity and its descendants active or inactive."},
    {SEAM_ROW(spawn, "spawn", STRING),
     .help = "A pool, or else a prefab, of which one is put where the entity is."},
    {SEAM_ROW(at, "at", VEC3), .help = "Where that is put, along the entity's own axes."},
    {SEAM_ROW(emit, "emit", STRING), .defines_event = true, .help = "An event to emit."},
    {SEAM_ROW(payload, "payload", JSON), .value_of = "emit", .help = "The payload of that event."},
    {SEAM_ROW(destroy, "destroy", BOOL),
     .help = "Whether the entity is destroyed, once the events before it have been heard."},
    {SEAM_AMOUNT(wait, "wait"), SEAM_IF_SET(wait),
     .help = "The seconds of game time until the next action; 0 waits until a step begins."},
};

static const seam_type action_type;

static void complete_action(void *value, seam_field_set given)
{
    seam_rule_action *action = value;
    seam_who_complete(&action_type, given, &action->about);
    action->has_about |= action->about == SEAM_WHO_TARGET;
}

static const seam_type action_type = {SEAM_TYPE(seam_rule_action, "Action", action_fields),
                                      .complete = complete_action};
static const seam_field action_element = {"action", SEAM_KIND_STRUCT, .type = &action_type};

#undef COMPONENT
#define COMPONENT seam_rule

static const char *const hearings[] = {"self", "any", "target", NULL};

static const seam_field rule_fields[] = {
    {SEAM_ROW(on, "on", STRING), .names_event = true, .help = "The event that it answers."},
    {SEAM_ROW(about, "about", ENUM), .choices = hearings,
     .help = "Whom the event must be about. With self, one about nobody or about the whole game "
             "counts too."},
    {SEAM_ROW(target, "target", ENTITY), .help = "If set, the event must be about this entity."},
    {SEAM_ROW(tag, "tag", STRING),
     .help = "If set, the event must be about an entity with this tag, which may be any."},
    {SEAM_ROW(other_tag, "otherTag", STRING),
     .help = "If set, the first entity in the payload must have this tag."},
    {SEAM_ROW(conditions, "if", LIST), .element = &seam_condition_element,
     .help = "The conditions that must all hold."},
    {SEAM_ROW(actions, "do", LIST), .element = &action_element,
     .help = "The actions, in their order."},
    {SEAM_ROW(once, "once", BOOL), .help = "Whether it answers only the first time."},
    {SEAM_ROW(is_spent, "spent", BOOL), .help = "Whether it has answered that once."},
};

static const seam_type rule_type;

static void complete_rule(void *value, seam_field_set given)
{
    if (seam_type_was_given(&rule_type, given, "target")) {
        ((seam_rule *)value)->about = SEAM_RULE_ABOUT_TARGET;
    }
}

static const seam_type rule_type = {SEAM_TYPE(seam_rule, "Rule", rule_fields),
                                    .complete = complete_rule};
static const seam_field rule_element = {"rule", SEAM_KIND_STRUCT, .type = &rule_type};

#undef COMPONENT
#define COMPONENT seam_reactions

static const seam_field fields[] = {
    {SEAM_ROW(rules, "rules", LIST), .element = &rule_element,
     .help = "The rules, which answer an event in this order."},
};

const seam_type seam_reactions_type = {
    SEAM_TYPE(seam_reactions, "Reactions", fields),
    .help = "Answers events: it emits others, changes fields and tags, spawns, destroys and waits.",
};

static void on_destroy(void *system, const seam_message *message)
{
    seam_entity_destroy(seam_system_world(system), message->entity);
}

const seam_registration seam_reactions_registration = {
    &seam_reactions_type,
    {&seam_reactions_system},
    SEAM_EMITS({SEAM_RULES_STARTED, NULL,
                "The entity, which has a rule on this, has come into play or become active."},
               {SEAM_RULES_RESUMED, NULL, "A wait of one of the entity's rules is over."}),
    SEAM_HEARS({SEAM_RULES_DESTROY, NULL, "Destroys the entity.", on_destroy}),
    .saved_state = &seam_reactions_state,
    .check = seam_check_reactions,
    .area = "behaviour",
    .example = SEAM_JSON({"Reactions": {"rules": [{"on": "physics.trigger.entered",
        "do": [{"emit": "health.damage", "about": "other", "payload": {"damage": 3}}]}]}}),
};
