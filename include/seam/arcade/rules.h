// Health, scores, things to collect, and the end of a round.
#ifndef SEAM_ARCADE_RULES_H
#define SEAM_ARCADE_RULES_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "Health".
typedef struct seam_health {
    float hp, max_hp;
    float invuln_seconds;
    seam_vec3 respawn_position;
    bool has_respawn_position;
    float immune_seconds; ///< That are left.
} seam_health;

/// Of every health event. What does not apply is 0.
typedef struct seam_health_payload {
    float damage, amount;
    seam_entity source;
    float hp, max_hp;
} seam_health_payload;

SEAM_API extern const seam_type seam_health_type;
SEAM_API extern const seam_type seam_health_payload_type;

/// "HealthBar".
typedef struct seam_health_bar {
    float width, height, offset_y;
    seam_rgb color, background_color;
    bool hide_at_full_hp, fill_from_left;
} seam_health_bar;

SEAM_API extern const seam_type seam_health_bar_type;

/// "Score". The oldest one counts.
typedef struct seam_score {
    seam_map scores; ///< From owners to doubles.
    double default_points;
    double min_score, max_score;
    bool has_min_score, has_max_score;
} seam_score;

/// Of score.add and goal.scored.
typedef struct seam_points_payload {
    const char *owner_entity;
    double points; ///< 0 gives the Score's `default_points`, unless `has_points` is set.
    bool has_points;
} seam_points_payload;

/// Of score.changed and score.reset.
typedef struct seam_score_payload {
    const char *owner_entity;
    double score, delta;
    seam_map all_scores;
} seam_score_payload;

SEAM_API extern const seam_type seam_score_type;
SEAM_API extern const seam_type seam_points_payload_type;
SEAM_API extern const seam_type seam_score_payload_type;

/// An owner's score, or with NULL the highest; 0 when there is none.
SEAM_API double seam_world_score(seam_world *world, const char *owner);

typedef enum seam_corner {
    SEAM_CORNER_TOP_LEFT,
    SEAM_CORNER_TOP_RIGHT,
    SEAM_CORNER_BOTTOM_LEFT,
    SEAM_CORNER_BOTTOM_RIGHT,
} seam_corner;

#define SEAM_MAX_SCOREBOARD_ROWS 16

/// The last three are filled in for scoreboard.updated alone.
typedef struct seam_scoreboard_row {
    const char *entity_id; ///< The owner of a score.
    const char *name;
    seam_rgb color;
    double score;
    const char *score_text, *color_css;
} seam_scoreboard_row;

/// "Scoreboard", which is drawn on the HUD. With no players it lists every owner.
typedef struct seam_scoreboard {
    const char *title;
    float font_size;
    seam_corner position;
    seam_list players; ///< Of seam_scoreboard_row.
} seam_scoreboard;

SEAM_API extern const seam_type seam_scoreboard_type;
SEAM_API extern const seam_type seam_scoreboard_payload_type; ///< A seam_scoreboard.

/// "Collectible": touched by a `player`, it scores for that entity and is destroyed.
typedef struct seam_collectible {
    float radius;
    double points;
} seam_collectible;

/// Of collectible.collected and moneyField.collected.
typedef struct seam_collected_payload {
    seam_entity collector;
    double points;
} seam_collected_payload;

SEAM_API extern const seam_type seam_collectible_type;
SEAM_API extern const seam_type seam_collected_payload_type;

/// "MoneyField": coins strewn about the entity, which a `player` sweeps up.
typedef struct seam_money_field {
    int32_t count;
    float half_width, half_depth;
    float coin_size;
    seam_rgb color;
    float reach;
    double points;
    int32_t seed;
    seam_list taken; ///< Of int32_t: a bit for each coin.
} seam_money_field;

SEAM_API extern const seam_type seam_money_field_type;

typedef enum seam_round_state {
    SEAM_ROUND_PLAYING,
    SEAM_ROUND_WON,
    SEAM_ROUND_LOST,
} seam_round_state;

/// "Round": a goal and a clock on the HUD, an end that pauses the world, and a restart.
typedef struct seam_round {
    const char *goal_text, *win_text, *lose_text;
    double win_score;       ///< 0: no score wins.
    float time_limit;       ///< 0: there is none.
    bool survive;           ///< Reaching the limit wins.
    seam_entity hero, boss; ///< Whose death loses, and wins.
    const char *restart_key;

    seam_round_state state;
    float seconds;
    const char *hero_tag; ///< The death of any entity with it loses too.
} seam_round;

SEAM_API extern const seam_type seam_round_type;

SEAM_END_DECLARATIONS

#endif
