// Rules at work, for the files that hear events, carry out actions and check them.
#ifndef SEAM_COMPONENTS_LOGIC_REACTIONS_H
#define SEAM_COMPONENTS_LOGIC_REACTIONS_H

#include "components/logic/logic.h"

#define SEAM_RULES_STARTED "reactions.started"
#define SEAM_RULES_RESUMED "reactions.resumed"
#define SEAM_RULES_DESTROY "reactions.destroy"

/// What a condition's field starts with, when it is one of the event's payload.
#define SEAM_PAYLOAD_PREFIX "event."

/// A rule that is being carried out.
typedef struct seam_rule_run {
    seam_cast cast;
    int32_t rule;   ///< Its index; or -1 for an entity that has yet to start.
    int32_t action; ///< The index of the next.
    double due;     ///< While it waits: the game time at which it goes on.
} seam_rule_run;

// ---- actions.c ----

/// NULL when the entity no longer has it.
const seam_rule *seam_rule_of(const seam_world *world, const seam_rule_run *run);

static inline bool seam_rule_hears_others(const seam_rule *rule)
{
    return rule->about != SEAM_RULE_ABOUT_SELF || rule->target.id != 0 || rule->tag != NULL;
}

/// What follows SEAM_PAYLOAD_PREFIX, or NULL.
const char *seam_payload_field_in(const char *text);

/// Whether a rule that is on the message's event answers it.
bool seam_rule_applies(seam_text_cache *cache, const seam_rule *rule, const seam_cast *cast,
                       const seam_message *message);

/// Carries out actions up to the next wait. Returns whether there was one, with `run` set for it.
bool seam_rule_carry_out(seam_system *system, seam_text_cache *cache, seam_rule_run *run);

// ---- dispatch.c ----

extern const seam_system_desc seam_reactions_system;
extern const seam_saved_state seam_reactions_state;

// ---- rule_check.c ----

void seam_check_reactions(seam_check *check, const void *value);

#endif
