// Scoreboard: scores on the HUD.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COMPONENT seam_scoreboard

// clang-format off
#define PLAYER_FIELDS                                                                              \
    {SEAM_FIELD(seam_scoreboard_row, entity_id, "entityId", SEAM_KIND_STRING), .aliases = "id",    \
     .names_entity = true, .help = "The owner of the score that the row shows."},                  \
    {SEAM_FIELD(seam_scoreboard_row, name, "name", SEAM_KIND_STRING), .aliases = "label",          \
     .help = "What the row says; unset, it is the owner."},                                        \
    {SEAM_FIELD(seam_scoreboard_row, color, "color", SEAM_KIND_RGB),                               \
     .help = "The colour of the row's name."}
// clang-format on

static const seam_field player_fields[] = {PLAYER_FIELDS};
static const seam_scoreboard_row white_row = {.color = {1, 1, 1}};
static const seam_type player_type = {SEAM_TYPE(seam_scoreboard_row, "Player", player_fields),
                                      .defaults = &white_row};
static const seam_field one_player = {"player", SEAM_KIND_STRUCT, .type = &player_type};
static const char *const corners[] = {"top-left", "top-right", "bottom-left", "bottom-right", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(title, "title", STRING), .help = "The words above the rows."},
    {SEAM_ROW(font_size, "fontSize", FLOAT), .minimum = 1, .maximum = 256,
     .help = "The size of the rows' letters."},
    {SEAM_ROW(position, "position", ENUM), .choices = corners,
     .help = "The corner of the window that the scoreboard is in."},
    {SEAM_ROW(players, "players", LIST), .element = &one_player,
     .help = "The rows, of which there may be 16. With none, every owner is shown."},
};

static const seam_scoreboard defaults = {.title = "SCORE", .font_size = 18};

const seam_type seam_scoreboard_type = {
    SEAM_TYPE(seam_scoreboard, "Scoreboard", fields),
    .defaults = &defaults,
    .help = "Shows scores in a corner of the window.",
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

// ---- What it shows ----

/// Its rows point into itself, the board and the Score.
typedef struct score_sheet {
    seam_scoreboard_row rows[SEAM_MAX_SCOREBOARD_ROWS];
    uint32_t count;
    char score_texts[SEAM_MAX_SCOREBOARD_ROWS][32];
    char color_texts[SEAM_MAX_SCOREBOARD_ROWS][24];
} score_sheet;

static int to_byte(float channel)
{
    return (int)(seam_clamp(channel, 0, 1) * 255 + 0.5F);
}

static void add_row(seam_world *world, score_sheet *sheet, seam_scoreboard_row row)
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

static void fill_sheet(seam_world *world, const seam_scoreboard *board, score_sheet *sheet)
{
    const seam_scoreboard_row *players = board->players.items;
    const seam_score *table =
        seam_entity_get(world, seam_world_oldest(world, &seam_score_type), &seam_score_type);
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

static void announce(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_scoreboard *board = seam_entity_get(world, entity, &seam_scoreboard_type);
    if (board != NULL) {
        score_sheet sheet;
        fill_sheet(world, board, &sheet);
        SEAM_SYSTEM_EMIT_AS(
            system, "scoreboard.updated", entity, seam_scoreboard, &seam_scoreboard_payload_type,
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

// ---- A panel in a corner of the window ----

/// A score has room for four digits from the start, so that the panel does not twitch as it grows.
static void add_score(seam_ui *ui, const seam_scoreboard_row *row, float size)
{
    const seam_rgba color = {row->color.r, row->color.g, row->color.b, 1};
    const bool is_short = strlen(row->score_text) <= 4;
    seam_ui_begin(ui, &(seam_widget){.is_row = true, .gap = size});
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.grow = 1, .text = row->name,
                                   .text_size = size, .text_color = color});
    seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .place.width = is_short ? 2.8F * size : 0,
                                   .text = row->score_text, .text_size = size,
                                   .align = SEAM_ALIGN_END});
    seam_ui_end(ui);
}

static void add_board(seam_world *world, seam_ui *ui, const seam_scoreboard *board)
{
    static const seam_ui_anchor anchors[] = {SEAM_ANCHOR_TOP_LEFT, SEAM_ANCHOR_TOP_RIGHT,
                                             SEAM_ANCHOR_BOTTOM_LEFT, SEAM_ANCHOR_BOTTOM_RIGHT};
    score_sheet sheet;
    fill_sheet(world, board, &sheet);
    const float size = seam_clamp(board->font_size, 1, 256);
    seam_ui_begin(ui, &(seam_widget){.place.anchor = anchors[board->position & 3],
                                     .has_plate = true,
                                     .padding = 0.55F * size,
                                     .gap = 0.15F * size});
    if (!seam_same_text(board->title, NULL)) {
        seam_ui_add(ui, &(seam_widget){SEAM_WIDGET_LABEL, .text = board->title,
                                       .text_size = 0.65F * size,
                                       .text_color = seam_ui_get_theme(ui)->faint_text});
    }
    for (uint32_t i = 0; i < sheet.count; i++) {
        add_score(ui, &sheet.rows[i], size);
    }
    seam_ui_end(ui);
}

static void describe(void *system, seam_ui *ui)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        add_board(seam_system_world(system), ui, SEAM_READ(loop, 0, seam_scoreboard));
    }
}

static bool initialize(seam_system *system)
{
    return seam_system_add_ui(system, describe);
}

static void shut_down(seam_system *system)
{
    seam_system_remove_ui(system, describe);
}

static const seam_system_desc scoreboard_system = {
    .name = "Scoreboard",
    .query.terms = {{&seam_scoreboard_type}},
    .unpausable = true,
    .initialize = initialize,
    .shutdown = shut_down,
    .entity_added = announce,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_scoreboard *board = value;
    seam_check_need_in_scene(check, &seam_score_type);
    if (board->players.count > SEAM_MAX_SCOREBOARD_ROWS) {
        seam_check_warn(check, "players", "only the first %d are shown", SEAM_MAX_SCOREBOARD_ROWS);
    }
}

const seam_registration seam_scoreboard_registration = {
    &seam_scoreboard_type,
    {&scoreboard_system},
    SEAM_EMITS({"scoreboard.updated", &seam_scoreboard_payload_type,
                "What the scoreboard shows, when it appears and after each change of a score."}),
    SEAM_HEARS({"score.changed", &seam_score_payload_type,
                "Makes the scoreboard emit scoreboard.updated.", on_change},
               {"score.reset", &seam_score_payload_type,
                "Makes the scoreboard emit scoreboard.updated.", on_change}),
    .check = check_value,
    .area = "hud",
    .example = SEAM_JSON({"Score": {}, "Scoreboard": {"position": "top-right",
                          "players": [{"entityId": "Player", "name": "You"}]}}),
};
