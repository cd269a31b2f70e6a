// Scoreboard: scores on the HUD.
#include "arcade/hud/scoreboard.h"
#include "base/internal.h"
#include "components/commons.h"
#include "components/library.h"

#include <math.h>
#include <stdio.h>

#define COMPONENT seam_scoreboard

// clang-format off
#define PLAYER_FIELDS                                                                              \
    {SEAM_FIELD(seam_scoreboard_row, entity_id, "entityId", SEAM_KIND_STRING), .aliases = "id",    \
     .help = "The owner of a score"},                                                              \
    {SEAM_FIELD(seam_scoreboard_row, name, "name", SEAM_KIND_STRING), .aliases = "label",          \
     .help = "What the row says; unset is the owner"},                                             \
    {SEAM_FIELD(seam_scoreboard_row, color, "color", SEAM_KIND_RGB), .help = "Of the row"}
// clang-format on

static const seam_field player_fields[] = {PLAYER_FIELDS};
static const seam_scoreboard_row white_row = {.color = {1, 1, 1}};
static const seam_type player_type = {SEAM_TYPE(seam_scoreboard_row, "Player", player_fields),
                                      .defaults = &white_row};
static const seam_field one_player = {"player", SEAM_KIND_STRUCT, .type = &player_type};
static const char *const corners[] = {"top-left", "top-right", "bottom-left", "bottom-right", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(title, "title", STRING), .help = "Above the rows"},
    {SEAM_ROW(font_size, "fontSize", FLOAT), .minimum = 1, .maximum = 256, .help = "Of the rows"},
    {SEAM_ROW(position, "position", ENUM), .choices = corners, .help = "Which corner"},
    {SEAM_ROW(players, "players", LIST), .element = &one_player,
     .help = "Up to 16. With none, every owner is shown"},
};

static const seam_scoreboard defaults = {.title = "SCORE", .font_size = 18};

const seam_type seam_scoreboard_type = {
    SEAM_TYPE(seam_scoreboard, "Scoreboard", fields),
    .defaults = &defaults,
    .help = "Shows scores in a corner of the window",
};

static const seam_field snapshot_row_fields[] = {
    PLAYER_FIELDS,
    {SEAM_FIELD(seam_scoreboard_row, color_css, "colorCss", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scoreboard_row, score, "score", SEAM_KIND_DOUBLE)},
    {SEAM_FIELD(seam_scoreboard_row, score_text, "scoreText", SEAM_KIND_STRING)},
};
static const seam_type snapshot_row_type = {
    SEAM_TYPE(seam_scoreboard_row, "Row", snapshot_row_fields)};
static const seam_field one_row = {"row", SEAM_KIND_STRUCT, .type = &snapshot_row_type};

static const seam_field scoreboard_fields[] = {
    {SEAM_FIELD(seam_scoreboard, title, "title", SEAM_KIND_STRING)},
    {SEAM_FIELD(seam_scoreboard, font_size, "fontSize", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_scoreboard, position, "position", SEAM_KIND_ENUM), .choices = corners},
    {SEAM_FIELD(seam_scoreboard, players, "rows", SEAM_KIND_LIST), .element = &one_row},
};
const seam_type seam_scoreboard_payload_type = {
    SEAM_TYPE(seam_scoreboard, "Snapshot", scoreboard_fields)};

static int to_byte(float channel)
{
    return (int)(seam_clamp(channel, 0, 1) * 255 + 0.5F);
}

static void add_row(seam_world *world, seam_scoreboard_sheet *sheet, seam_scoreboard_row row)
{
    char *score_text = sheet->score_texts[sheet->count];
    char *color_text = sheet->color_texts[sheet->count];
    row.name = row.name != NULL ? row.name : row.entity_id;
    row.score = seam_world_score(world, row.entity_id != NULL ? row.entity_id : "");
    (void)snprintf(score_text, sizeof *sheet->score_texts, "%.31s",
                   isfinite(row.score) ? seam_format_double(row.score).text : "-");
    (void)snprintf(color_text, sizeof *sheet->color_texts, "rgb(%d, %d, %d)", to_byte(row.color.r),
                   to_byte(row.color.g), to_byte(row.color.b));
    row.score_text = score_text;
    row.color_css = color_text;
    sheet->rows[sheet->count++] = row;
}

void seam_scoreboard_fill(seam_world *world, const seam_scoreboard *board,
                          seam_scoreboard_sheet *sheet)
{
    const seam_scoreboard_row *players = board->players.items;
    const seam_score *table =
        seam_entity_get(world, seam_commons_oldest(world, &seam_score_type), &seam_score_type);
    const uint32_t owner_count =
        board->players.count == 0 && table != NULL ? table->scores.count : 0;
    sheet->count = 0;
    for (uint32_t i = 0; i < board->players.count && i < SEAM_MAX_SCOREBOARD_ROWS; i++) {
        add_row(world, sheet, players[i]);
    }
    for (uint32_t i = 0; i < owner_count && i < SEAM_MAX_SCOREBOARD_ROWS; i++) {
        add_row(world, sheet,
                (seam_scoreboard_row){table->scores.keys[i], .color = white_row.color});
    }
}

enum {
    UPDATED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [UPDATED] = {"scoreboard.updated", &seam_scoreboard_payload_type,
                 "On joining, and after each change of a score"},
};

static void announce(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_scoreboard *board = seam_entity_get(world, entity, &seam_scoreboard_type);
    if (board != NULL) {
        seam_scoreboard_sheet sheet;
        seam_scoreboard_fill(world, board, &sheet);
        seam_arcade_emit(
            system, UPDATED, entity,
            &(seam_scoreboard){
                board->title, board->font_size, board->position, {sheet.rows, sheet.count}});
    }
}

static void on_change(void *system, const seam_message *message)
{
    (void)message;
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        announce(system, loop->entities[0]);
    }
}

static const seam_event_info hears[] = {
    {"score.changed", &seam_score_payload_type, "Makes it say so"},
    {"score.reset", &seam_score_payload_type, "Likewise"},
    {NULL},
};

static const seam_listener listeners[] = {on_change, on_change};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

static const seam_system_desc scoreboard_system = {
    .name = "Scoreboard",
    .query.terms = {{&seam_scoreboard_type}},
    .unpausable = true,
    .entity_added = announce,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_scoreboard *board = value;
    seam_check_need_in_scene(check, &seam_score_type);
    if (board->players.count > SEAM_MAX_SCOREBOARD_ROWS) {
        seam_check_warn(check, "players", "only the first %d are shown", SEAM_MAX_SCOREBOARD_ROWS);
    }
}

const seam_registration seam_scoreboard_registration = {&seam_scoreboard_type,
                                                        {&scoreboard_system},
                                                        .emits = emits,
                                                        .hears = hears,
                                                        .check = check_value};
