// Scoreboard: scores on the HUD.
#include "arcade/hud/panel.h"

#include <seam/arcade.h>
#include <seam/components/authoring.h>

#include <math.h>
#include <stdio.h>

#define COMPONENT seam_scoreboard

// clang-format off
#define PLAYER_FIELDS                                                                              \
    {SEAM_FIELD(seam_scoreboard_row, entity_id, "entityId", SEAM_KIND_STRING), .aliases = "id",    \
     .help = "The owner of the score that the row shows."},                                        \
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

static const seam_system_desc scoreboard_system = {
    .name = "Scoreboard",
    .query.terms = {{&seam_scoreboard_type}},
    .unpausable = true,
    .entity_added = announce,
};

// ---- The sync: a panel in a corner of the HUD ----

static seam_canvas_text name_of(const seam_scoreboard_row *row, float size)
{
    return (seam_canvas_text){row->name, size, {row->color.r, row->color.g, row->color.b, 1}};
}

static seam_canvas_text score_of(const seam_scoreboard_row *row, float size)
{
    return (seam_canvas_text){row->score_text, size, {1, 1, 1, 1}, {1, 0}};
}

/// It has room for four digits from the start, so that it does not twitch as scores grow.
static float width_of(seam_canvas *canvas, const score_sheet *sheet, float size)
{
    float width = 0;
    for (uint32_t i = 0; i < sheet->count; i++) {
        const seam_canvas_text name = name_of(&sheet->rows[i], size);
        const seam_canvas_text score = score_of(&sheet->rows[i], size);
        width = fmaxf(width, seam_canvas_measure_text(canvas, &name).x + size +
                                 fmaxf(seam_canvas_measure_text(canvas, &score).x, 2.6F * size));
    }
    return width;
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    const seam_scoreboard *board = view->renderable;
    seam_hud_panels *panels = seam_node_pointer(node);
    seam_canvas *canvas = seam_world_canvas(world);
    score_sheet sheet;
    fill_sheet(world, board, &sheet);
    const float size = seam_clamp(board->font_size, 1, 256);
    const float padding = 0.65F * size;
    const float row_height = 1.3F * size;
    const seam_canvas_text title = {board->title, 0.65F * size, {1, 1, 1, 0.6F}};
    const float top = padding + (board->title != NULL && board->title[0] != '\0' ? size : 0);
    const float width =
        fmaxf(width_of(canvas, &sheet, size), seam_canvas_measure_text(canvas, &title).x) +
        2 * padding;
    const seam_vec2 pin = {(float)(board->position & 1), (float)(board->position >> 1 & 1)};
    seam_hud_panel_place(canvas, &panels->first,
                         (seam_vec2){width, top + row_height * (float)sheet.count + 0.7F * padding},
                         pin);
    seam_hud_panel_write(canvas, &panels->first, 0, &title, (seam_vec2){padding, padding});
    for (uint32_t i = 0; i < sheet.count; i++) {
        const seam_canvas_text name = name_of(&sheet.rows[i], size);
        const seam_canvas_text score = score_of(&sheet.rows[i], size);
        const float y = top + row_height * (float)i;
        seam_hud_panel_write(canvas, &panels->first, 1 + 2 * i, &name, (seam_vec2){padding, y});
        seam_hud_panel_write(canvas, &panels->first, 2 + 2 * i, &score,
                             (seam_vec2){width - padding, y});
    }
    seam_hud_panel_end(canvas, &panels->first, 1 + 2 * sheet.count);
}

static const seam_sync_desc sync = {
    .name = "Scoreboard.sync",
    .renderable = &seam_scoreboard_type,
    .create = seam_hud_panels_create,
    .apply = apply,
    .detach = seam_hud_panels_detach,
    .every_frame = true,
    .priority = -1, // After the game's own systems have had their turn.
    .service = &seam_canvas_service,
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
    .sync = &sync,
    .area = "hud",
    .example = SEAM_JSON({"Score": {}, "Scoreboard": {"position": "top-right",
                          "players": [{"entityId": "Player", "name": "You"}]}}),
};
