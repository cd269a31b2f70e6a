// Behaviour as data: tweens, and rules that answer events. docs/behaviour.md describes them.
//
// A field is named as in <seam/components/field_path.h>, and a value is JSON as a scene writes it.
#ifndef SEAM_COMPONENTS_LOGIC_H
#define SEAM_COMPONENTS_LOGIC_H

#include <seam/types.h>

SEAM_BEGIN_DECLARATIONS

/// Which entity a tween, a condition or an action is about. A `target` that is not null always
/// means SEAM_WHO_TARGET.
typedef enum seam_who {
    SEAM_WHO_SELF,
    SEAM_WHO_PARENT,
    SEAM_WHO_TARGET,
    SEAM_WHO_SUBJECT, ///< In a rule: the entity that the event is about.
    SEAM_WHO_OTHER,   ///< In a rule: the first entity in the event's payload.
    SEAM_WHO_NOBODY,  ///< For an action that emits.
} seam_who;

// ---- Tween ----

typedef enum seam_easing {
    SEAM_EASING_LINEAR,
    SEAM_EASING_IN,
    SEAM_EASING_OUT,
    SEAM_EASING_IN_OUT,
    SEAM_EASING_BACK,
    SEAM_EASING_BOUNCE,
    SEAM_EASING_ELASTIC,
} seam_easing;

/// How far a motion has come after a share of its time. It is exactly 0 at 0, and 1 at 1.
SEAM_API float seam_ease(seam_easing easing, float share);

typedef enum seam_tween_loop {
    SEAM_TWEEN_ONCE,
    SEAM_TWEEN_REPEAT,
    SEAM_TWEEN_PINGPONG,
} seam_tween_loop;

/// The numbers of a field; for a rotation, its Euler angles.
typedef struct seam_tween_start {
    double x, y, z, w;
} seam_tween_start;

/// "Tween".
typedef struct seam_tween {
    const char *field;
    seam_who about;
    seam_entity target;
    const char *from, *to;
    seam_list path; ///< Of JSON.
    bool relative, smooth;
    float seconds, delay, rest;
    seam_easing easing;
    seam_tween_loop loop;
    bool playing, while_paused;
    const char *event;

    double progress;
    bool backwards;
    double waiting;
    seam_tween_start start;
    bool has_start;
} seam_tween;

SEAM_API extern const seam_type seam_tween_type;

// ---- Reactions ----

/// It holds when all that it gives holds.
typedef struct seam_rule_condition {
    seam_who about;
    seam_entity target;
    const char *field, *is;
    double above, below;
    bool has_above, has_below;
    const char *tag;
    bool active, has_active;
    bool negated;
} seam_rule_condition;

/// It does all that it gives, in the order of these members.
typedef struct seam_rule_action {
    seam_who about;
    bool has_about;
    seam_entity target;
    const char *set, *to;
    const char *add, *by;
    const char *add_tag, *remove_tag;
    bool active, has_active;
    const char *spawn;
    seam_vec3 at;
    const char *emit, *payload;
    bool destroy;
    float wait;
    bool has_wait;
} seam_rule_action;

/// Whose events a rule hears. A `target` that is not null always means SEAM_RULE_ABOUT_TARGET.
typedef enum seam_rule_about {
    SEAM_RULE_ABOUT_SELF, ///< And those about nobody.
    SEAM_RULE_ABOUT_ANY,
    SEAM_RULE_ABOUT_TARGET,
} seam_rule_about;

typedef struct seam_rule {
    const char *on;
    seam_rule_about about;
    seam_entity target;
    const char *tag, *other_tag;
    seam_list conditions; ///< Of seam_rule_condition.
    seam_list actions;    ///< Of seam_rule_action.
    bool once, is_spent;
} seam_rule;

/// "Reactions".
typedef struct seam_reactions {
    seam_list rules; ///< Of seam_rule.
} seam_reactions;

SEAM_API extern const seam_type seam_reactions_type;

/// How many rules in a row may set each other off without a wait.
#define SEAM_MAX_RULE_CHAIN 1000

SEAM_END_DECLARATIONS

#endif
