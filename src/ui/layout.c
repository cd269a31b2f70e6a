// Where each widget goes. Widths come first, since the height of text depends on its width. Each is
// asked for from the leaves up, and then given out from the window down.
#include "ui/ui.h"

#include <math.h>

static bool flows(const seam_ui_node *node)
{
    return node->widget.place.anchor == SEAM_ANCHOR_AUTO;
}

/// From (0, 0) at the top left to (1, 1).
static seam_vec2 pin_of(seam_ui_anchor anchor)
{
    const uint32_t column = (anchor - 1) % 3;
    const uint32_t row = (anchor - 1) / 3;
    return anchor != SEAM_ANCHOR_FILL ? (seam_vec2){(float)column / 2, (float)row / 2}
                                      : (seam_vec2){0};
}

/// How much of the room that is left over comes before a widget.
static float share_before(seam_ui_align align)
{
    return align == SEAM_ALIGN_END ? 1 : align == SEAM_ALIGN_CENTER ? 0.5F : 0;
}

static seam_canvas_box inside_of(const seam_ui_node *panel)
{
    const float padding = panel->widget.padding;
    return (seam_canvas_box){panel->box.x + padding, panel->box.y + padding,
                             fmaxf(panel->box.width - 2 * padding, 0),
                             fmaxf(panel->box.height - 2 * padding, 0)};
}

// ---- Runs: the children of a column, or of one line of a row ----

typedef struct run {
    seam_ui_node *first, *end;
    float length; ///< With the gaps.
    float breadth;
    float grow;
    float growing, yielding; ///< The length of those that grow, and of the others that can shrink.
    float fixed;
} run;

static seam_ui_node *next_of(const seam_ui *ui, const seam_ui_node *node)
{
    return &ui->nodes[node->next];
}

static void add_to_run(run *line, const seam_ui_node *child, bool is_row, float gap)
{
    const seam_ui_place *place = &child->widget.place;
    const float length = is_row ? child->natural.x : child->natural.y;
    line->length += length + gap;
    line->breadth = fmaxf(line->breadth, is_row ? child->natural.y : child->natural.x);
    line->grow += place->grow;
    if (place->grow > 0) {
        line->growing += length;
    } else if (is_row && place->width == 0) {
        line->yielding += length;
    } else {
        line->fixed += length;
    }
}

/// From `first` on, for as many as fit in `room`, and at least one.
static run take_run(const seam_ui *ui, const seam_ui_node *panel, seam_ui_node *first, float room)
{
    const bool is_row = panel->widget.is_row;
    run line = {first, first};
    for (uint32_t count = 0; line.end != ui->nodes; line.end = next_of(ui, line.end)) {
        const float gap = count > 0 ? panel->widget.gap : 0;
        if (!flows(line.end)) {
            continue;
        }
        if (count++ > 0 && line.length + gap + line.end->natural.x > room + 0.1F) {
            break;
        }
        add_to_run(&line, line.end, is_row, gap);
    }
    return line;
}

static run next_run(const seam_ui *ui, const seam_ui_node *panel, seam_ui_node *first)
{
    const bool wraps = panel->widget.is_row && panel->widget.wraps;
    return take_run(ui, panel, first, wraps ? inside_of(panel).width : INFINITY);
}

static float shrunk(float length, float group, float lack)
{
    return group > 0 ? length * seam_clamp(1 - lack / group, 0, 1) : 0;
}

/// Those that grow are the first to give way, and those of a fixed width the last.
static float width_in_run(const run *line, const seam_ui_node *child, float spare)
{
    const seam_ui_place *place = &child->widget.place;
    if (spare >= 0) {
        return child->natural.x + (place->grow > 0 ? spare * place->grow / line->grow : 0);
    }
    if (place->grow > 0) {
        return shrunk(child->natural.x, line->growing, -spare);
    }
    return place->width == 0
               ? shrunk(child->natural.x, line->yielding, -spare - line->growing)
               : shrunk(child->natural.x, line->fixed, -spare - line->growing - line->yielding);
}

/// Only a panel that grows gives way, since it can scroll. For the others their parent scrolls.
static float height_in_run(const run *column, const seam_ui_node *child, float spare)
{
    const float grow = child->widget.place.grow;
    if (grow == 0 || (spare < 0 && child->widget.kind != SEAM_WIDGET_PANEL)) {
        return child->natural.y;
    }
    return spare >= 0 ? child->natural.y + spare * grow / column->grow
                      : shrunk(child->natural.y, column->growing, -spare);
}

// ---- Widths ----

static void ask_width(const seam_ui *ui, seam_ui_node *node)
{
    float width = 0;
    if (node->widget.kind != SEAM_WIDGET_PANEL) {
        width = seam_ui_natural_width(ui, node);
    } else {
        const run all = take_run(ui, node, &ui->nodes[node->first_child], INFINITY);
        width = (node->widget.is_row ? all.length : all.breadth) + 2 * node->widget.padding;
    }
    node->natural.x = node->widget.place.width > 0 ? node->widget.place.width : width;
}

static void share_row(const seam_ui *ui, const seam_ui_node *row)
{
    const seam_canvas_box inside = inside_of(row);
    for (run line = {.end = &ui->nodes[row->first_child]}; line.end != ui->nodes;) {
        line = next_run(ui, row, line.end);
        const float spare = inside.width - line.length;
        float x = line.grow > 0 ? 0 : fmaxf(spare, 0) * share_before(row->widget.justify);
        for (seam_ui_node *child = line.first; child != line.end; child = next_of(ui, child)) {
            if (flows(child)) {
                child->box.x = x;
                child->box.width = width_in_run(&line, child, spare);
                x += child->box.width + row->widget.gap;
            }
        }
    }
}

/// Until its parent has a place, a child's own is counted from the inside of that.
static void give_widths(const seam_ui *ui, const seam_ui_node *panel)
{
    const float room = inside_of(panel).width;
    SEAM_FOR_EACH_UI_CHILD(child, ui, panel)
    {
        const seam_ui_place *place = &child->widget.place;
        const bool stretches = flows(child)
                                   ? panel->widget.align == SEAM_ALIGN_STRETCH && place->width == 0
                                   : place->anchor == SEAM_ANCHOR_FILL;
        child->box.width = stretches ? room : fminf(child->natural.x, room);
        child->box.x = (room - child->box.width) *
                       (flows(child) ? share_before(panel->widget.align) : pin_of(place->anchor).x);
    }
    if (panel->widget.is_row) {
        share_row(ui, panel);
    }
}

// ---- Heights ----

static void ask_height(const seam_ui *ui, seam_ui_node *node)
{
    if (node->widget.kind != SEAM_WIDGET_PANEL) {
        node->natural.y = seam_ui_natural_height(ui, node);
        return;
    }
    float height = 0;
    for (run line = {.end = &ui->nodes[node->first_child]}; line.end != ui->nodes;) {
        line = next_run(ui, node, line.end);
        height += node->widget.is_row ? line.breadth : line.length;
        height += line.end != ui->nodes ? node->widget.gap : 0;
    }
    node->content_height = height + 2 * node->widget.padding;
    node->natural.y =
        node->widget.place.height > 0 ? node->widget.place.height : node->content_height;
}

/// These two return the height that the children take.
static float stack_column(const seam_ui *ui, const seam_ui_node *column)
{
    const run all = next_run(ui, column, &ui->nodes[column->first_child]);
    const float spare = inside_of(column).height - all.length;
    float y = all.grow > 0 ? 0 : fmaxf(spare, 0) * share_before(column->widget.justify);
    float bottom = 0;
    SEAM_FOR_EACH_UI_CHILD(child, ui, column)
    {
        if (flows(child)) {
            child->box.y = y;
            child->box.height = height_in_run(&all, child, spare);
            bottom = y + child->box.height;
            y = bottom + column->widget.gap;
        }
    }
    return bottom;
}

static float stack_lines(const seam_ui *ui, const seam_ui_node *row)
{
    seam_ui_node *first = &ui->nodes[row->first_child];
    float y = 0;
    float bottom = 0;
    for (run line = {.end = first}; line.end != ui->nodes; y += line.breadth + row->widget.gap) {
        line = next_run(ui, row, line.end);
        const bool is_alone = line.first == first && line.end == ui->nodes;
        const float room = is_alone ? inside_of(row).height : line.breadth;
        for (seam_ui_node *child = line.first; child != line.end; child = next_of(ui, child)) {
            const bool stretches =
                row->widget.align == SEAM_ALIGN_STRETCH && child->widget.place.height == 0;
            const float asked = stretches ? room : fminf(child->natural.y, room);
            const bool can_scroll = child->widget.kind == SEAM_WIDGET_PANEL;
            child->box.height = can_scroll ? asked : fmaxf(asked, child->natural.y);
            child->box.y = y + fmaxf(room - child->box.height, 0) * share_before(row->widget.align);
            bottom = flows(child) ? fmaxf(bottom, child->box.y + child->box.height) : bottom;
        }
    }
    return bottom;
}

static seam_canvas_box clip_inside(const seam_ui_node *panel)
{
    seam_canvas_box clip = panel->clip;
    if (seam_ui_overflow(panel) > 0) {
        // It keeps clear of the plate's round corners.
        const float edge = panel->widget.padding / 4;
        const float bottom = fminf(clip.y + clip.height, panel->box.y + panel->box.height - edge);
        clip.y = fmaxf(clip.y, panel->box.y + edge);
        clip.height = fmaxf(bottom - clip.y, 0);
    }
    return clip;
}

static void place_children(const seam_ui *ui, seam_ui_node *panel)
{
    const seam_canvas_box inside = inside_of(panel);
    const float taken = panel->widget.is_row ? stack_lines(ui, panel) : stack_column(ui, panel);
    panel->content_height = taken + 2 * panel->widget.padding;
    const float overflow = seam_ui_overflow(panel);
    panel->scroll = overflow > 0 ? fminf(seam_ui_scroll_of(ui, panel->widget.id), overflow) : 0;
    const seam_canvas_box clip = clip_inside(panel);
    SEAM_FOR_EACH_UI_CHILD(child, ui, panel)
    {
        const seam_ui_place *place = &child->widget.place;
        if (!flows(child)) {
            child->box.height = place->anchor == SEAM_ANCHOR_FILL
                                    ? inside.height
                                    : fminf(child->natural.y, inside.height);
            child->box.y = (inside.height - child->box.height) * pin_of(place->anchor).y;
        }
        child->box.x += inside.x + place->offset.x;
        child->box.y += inside.y + place->offset.y - (flows(child) ? panel->scroll : 0);
        child->clip = clip;
    }
}

// ---- The window's anchors ----

static seam_canvas_box room_of_zones(const seam_ui *ui)
{
    const float margin = fminf(ui->theme.margin, fminf(ui->size.x, ui->size.y) / 4);
    return (seam_canvas_box){margin, margin, ui->size.x - 2 * margin, ui->size.y - 2 * margin};
}

static void give_zone_width(const seam_ui *ui, seam_ui_node *zone)
{
    const seam_canvas_box room = room_of_zones(ui);
    zone->box.width = fminf(zone->natural.x, room.width);
    zone->box.x = room.x + (room.width - zone->box.width) * pin_of(zone->widget.place.anchor).x;
    zone->clip = (seam_canvas_box){0, 0, ui->size.x, ui->size.y};
    if (zone->widget.place.anchor == SEAM_ANCHOR_FILL) {
        zone->box = zone->clip;
    }
}

/// Each gives way to those before it, by moving towards the middle and then by scrolling.
static const seam_ui_anchor precedence[] = {
    SEAM_ANCHOR_TOP_LEFT,     SEAM_ANCHOR_TOP_RIGHT, SEAM_ANCHOR_BOTTOM_LEFT,
    SEAM_ANCHOR_BOTTOM_RIGHT, SEAM_ANCHOR_TOP,       SEAM_ANCHOR_BOTTOM,
    SEAM_ANCHOR_LEFT,         SEAM_ANCHOR_RIGHT,     SEAM_ANCHOR_CENTER,
};

static bool share_columns(const seam_ui *ui, const seam_ui_node *zone, const seam_ui_node *other)
{
    const float gap = ui->theme.gap;
    return other != zone && other->first_child != 0 &&
           other->box.x < zone->box.x + zone->box.width + gap &&
           zone->box.x < other->box.x + other->box.width + gap;
}

/// The middle has what the player must not miss, so the others leave it up to half of the window.
static float height_kept_for_middle(const seam_ui *ui, const seam_ui_node *zone)
{
    const seam_ui_node *middle = &ui->nodes[SEAM_ANCHOR_CENTER];
    return share_columns(ui, zone, middle)
               ? fminf(middle->natural.y, room_of_zones(ui).height / 2) + ui->theme.gap
               : 0;
}

static void give_zone_height(const seam_ui *ui, uint32_t rank)
{
    seam_ui_node *zone = &ui->nodes[precedence[rank]];
    const seam_canvas_box room = room_of_zones(ui);
    const float gap = ui->theme.gap;
    float top = room.y;
    float bottom = room.y + room.height;
    for (uint32_t i = 0; i < rank; i++) {
        const seam_ui_node *other = &ui->nodes[precedence[i]];
        if (!share_columns(ui, zone, other)) {
            continue;
        }
        if (pin_of(precedence[i]).y < 1) {
            top = fmaxf(top, other->box.y + other->box.height + gap);
        } else {
            bottom = fminf(bottom, other->box.y - gap);
        }
    }
    top = fminf(top, room.y + room.height);
    zone->box.height =
        seam_clamp(bottom - top - height_kept_for_middle(ui, zone), 0, zone->natural.y);
    const float wanted = room.y + (room.height - zone->box.height) * pin_of(precedence[rank]).y;
    zone->box.y = fmaxf(fminf(wanted, bottom - zone->box.height), top);
}

/// A panel that is alone at its anchor scrolls inside its own plate.
static void let_lone_panel_yield(const seam_ui *ui, const seam_ui_node *zone)
{
    if (zone->child_count == 1) {
        ui->nodes[zone->first_child].widget.place.grow = 1;
    }
}

void seam_ui_lay_out(seam_ui *ui)
{
    if (ui->count == SEAM_UI_ZONES) {
        return;
    }
    for (uint32_t i = ui->count - 1; i > 0; i--) {
        ask_width(ui, &ui->nodes[i]);
    }
    for (uint32_t i = 1; i < ui->count; i++) {
        if (i < SEAM_UI_ZONES) {
            give_zone_width(ui, &ui->nodes[i]);
            let_lone_panel_yield(ui, &ui->nodes[i]);
        }
        give_widths(ui, &ui->nodes[i]);
    }
    for (uint32_t i = ui->count - 1; i > 0; i--) {
        ask_height(ui, &ui->nodes[i]);
    }
    for (uint32_t rank = 0; rank < SEAM_COUNT(precedence); rank++) {
        give_zone_height(ui, rank);
    }
    for (uint32_t i = 1; i < ui->count; i++) {
        if (ui->nodes[i].widget.kind == SEAM_WIDGET_PANEL) {
            place_children(ui, &ui->nodes[i]);
        }
    }
}
