// What tweens and rules share: the entities, fields and values that their text names.
#ifndef SEAM_COMPONENTS_LOGIC_LOGIC_H
#define SEAM_COMPONENTS_LOGIC_LOGIC_H

#include "base/internal.h"
#include "components/shared.h"

// ---- Entities ----

/// The entities that a rule or a tween can speak of. Any may be null.
typedef struct seam_cast {
    seam_entity self, subject, other;
    bool concerns_all; ///< The event is about nobody, or about the game as a whole.
} seam_cast;

/// The choices of a seam_who, and those of them that need no event.
extern const char *const seam_who_names[], *const seam_who_names_without_event[];

seam_entity seam_cast_find(const seam_world *world, const seam_cast *cast, seam_who who,
                           seam_entity target);

/// A target that is gone is saved as null, and must not come to mean the entity itself.
void seam_who_complete(const seam_type *type, seam_field_set given, seam_who *who);

/// Whether an action that does not say whom it is about emits this event about nobody.
bool seam_is_broadcast(const seam_world *world, const char *event);

// ---- Numbers ----
// Here a rotation is its three Euler angles, so that it can go round more than once.

typedef struct seam_numbers {
    double parts[4];    ///< NaN for one that a value leaves out.
    bool is_quaternion; ///< It was written as one, and so says nothing of whole turns.
} seam_numbers;

bool seam_numbers_read(const void *component, const seam_field_path *path, seam_numbers *numbers);
bool seam_numbers_write(seam_world *world, seam_entity entity, const seam_field_path *path,
                        const seam_numbers *numbers);

// ---- The cache ----
// Text is read once, so that a steady frame allocates nothing. What fails is reported once, about
// the entity that asks. All that the cache gives lasts until it is next tidied.

typedef struct seam_cache_entry seam_cache_entry;

/// Set `world` and leave the rest zero.
typedef struct seam_text_cache {
    seam_world *world;
    seam_arena arena, scratch;
    seam_index_map texts, entry_numbers;
    seam_cache_entry *entries;
    uint32_t capacity;
    const char **names; ///< Of the entities in values, which hold 1 + an index here.
    uint32_t name_count, name_capacity;
    uint32_t edition, round, used_count;
} seam_text_cache;

/// Forgets all after the loader's scenes or components have changed, or when most is unused.
void seam_text_cache_tidy(seam_text_cache *cache);
void seam_text_cache_release(seam_text_cache *cache);

/// A field of a component, or of `payload` unless that is NULL. NULL on failure.
const seam_field_path *seam_cached_path(seam_text_cache *cache, seam_entity asker,
                                        const seam_type *payload, const char *text);

/// A value of a path with a width, or an amount to add to it.
const seam_numbers *seam_cached_numbers(seam_text_cache *cache, seam_entity asker,
                                        const seam_field_path *path, const char *json,
                                        bool is_amount);

/// A value of any other path, and a payload.
const void *seam_cached_item(seam_text_cache *cache, const seam_cast *cast,
                             const seam_field_path *path, const char *json);
const void *seam_cached_payload(seam_text_cache *cache, const seam_cast *cast,
                                const seam_type *type, const char *json);

/// Warns, unless it has said the same before.
void seam_warn_once(seam_text_cache *cache, seam_entity entity, const char *format, ...)
    SEAM_PRINTF(3);

/// Warns of JSON that is no value of a path, or no amount to add to it. NULL passes.
void seam_check_value(seam_check *check, const char *field, const seam_field_path *path,
                      const char *json, bool is_amount);

// ---- Conditions, which the states of an animator have too ----

/// The element of a list of seam_rule_condition.
extern const seam_field seam_condition_element;

/// Whether all of them hold. With no message, none about a payload does.
bool seam_conditions_hold(seam_text_cache *cache, seam_list conditions, const seam_cast *cast,
                          const seam_message *message);

/// Checks the "if" of an item such as "states[2]". `on` is its event, or NULL.
void seam_check_conditions(seam_check *check, const char *item, const char *on,
                           seam_list conditions);

/// The first field that holds an entity, or NULL. `payload` may be NULL.
const seam_field *seam_find_other_field(const seam_type *payload);

#endif
