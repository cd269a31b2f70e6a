// The inside of a check: what reading noted, for check.c to walk and check_questions.c to ask.
#ifndef SEAM_SCENE_CHECK_CHECK_H
#define SEAM_SCENE_CHECK_CHECK_H

#include "scene/read/reader.h"

/// A component of a subject.
typedef struct seam_checked_component {
    const seam_type *type;
    const void *value;
    const seam_json *layers; ///< Where the subject gives it, and then each of its prefabs.
    uint32_t layer_count;
    bool is_disabled;
} seam_checked_component;

typedef struct seam_subject {
    seam_subject_kind kind;
    seam_owner owner; ///< For a blueprint, the entity around it.
    uint32_t first_component, component_count;
    seam_list tags, disabled;
    bool is_active;
} seam_subject;

typedef struct seam_shared_item {
    void *item;
    void (*close)(void *item);
} seam_shared_item;

struct seam_check {
    seam_reader *reader;
    seam_subject *subjects;
    uint32_t subject_count, subject_capacity;
    seam_checked_component *components;
    uint32_t component_count, component_capacity;

    /// By the address of a type: 1 + the index of the first active entity that has it, or else
    /// SEAM_ONLY_IN_WAITING.
    seam_index_map holders;
    seam_index_map tags;
    seam_index_map entities; ///< By target: 1 + the index of its subject.
    seam_index_map heard;    ///< The events that a field listens for, by name.
    seam_index_map pools;    ///< By name: 1 + the index among the reader's totals.
    seam_index_map said;    ///< So that a mistake in a prefab is not told for each of its entities.
    seam_index_map assets;  ///< Those that have been read, by location and kind.
    seam_index_map sharing; ///< By key: 1 + the index in `shared`.
    seam_shared_item *shared;
    uint32_t shared_capacity;

    bool has_whole_values;
    const seam_subject *subject; ///< These two are being checked.
    const seam_checked_component *component;
};

#define SEAM_ONLY_IN_WAITING UINT32_MAX

static inline seam_index_key seam_type_key(const seam_type *type)
{
    return (seam_index_key){(uintptr_t)type};
}

/// Stores a value, or reports that memory has run out and returns false.
bool seam_check_put(const seam_check *check, seam_index_map *map, seam_index_key key,
                    uint32_t value);

/// Warns unless the component is on the first active entity that has one.
void seam_check_unique(seam_check *check);

#endif
