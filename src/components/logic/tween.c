// Tween: moves a field through some values.
#include "components/logic/logic.h"
#include "ecs/internal.h"

#include <math.h>
#include <string.h>

#define COMPONENT seam_tween_start

static const seam_field start_fields[] = {{SEAM_ROW(x, "x", DOUBLE)},
                                          {SEAM_ROW(y, "y", DOUBLE)},
                                          {SEAM_ROW(z, "z", DOUBLE)},
                                          {SEAM_ROW(w, "w", DOUBLE)}};
static const seam_type start_type = {SEAM_TYPE(seam_tween_start, "TweenStart", start_fields)};

#undef COMPONENT
#define COMPONENT seam_tween

static const char *const easings[] = {"linear", "in",     "out",     "inOut",
                                      "back",   "bounce", "elastic", NULL};
static const char *const loops[] = {"once", "repeat", "pingpong", NULL};
static const seam_field point_element = {"point", SEAM_KIND_JSON};

static const seam_field fields[] = {
    {SEAM_ROW(field, "field", STRING), .names_field = true,
     .help = "The number, vector, rotation or colour that moves, such as Transform.position."},
    {SEAM_ROW(about, "about", ENUM), .choices = seam_who_names_without_event,
     .help = "The entity whose field it is."},
    {SEAM_ROW(target, "target", ENTITY), .help = "If set, the field is this entity's."},
    {SEAM_ROW(from, "from", JSON), .value_of = "field",
     .help = "The first value; unset, it is what the field holds when the tween first plays."},
    {SEAM_ROW(path, "path", LIST), .element = &point_element, .value_of = "field",
     .help = "The values that come next, which it passes at an even speed."},
    {SEAM_ROW(to, "to", JSON), .value_of = "field",
     .help = "The last value; with no path either, it is what the field held."},
    {SEAM_ROW(relative, "relative", BOOL),
     .help = "Whether those values are added to what the field held."},
    {SEAM_ROW(smooth, "smooth", BOOL), .help = "Whether the path curves through its points."},
    {SEAM_AMOUNT(seconds, "seconds"), .help = "The seconds from the first value to the last."},
    {SEAM_AMOUNT(delay, "delay"), .help = "The seconds that it waits before it first moves."},
    {SEAM_AMOUNT(rest, "rest"), .help = "The seconds that a loop waits at each end."},
    {SEAM_ROW(easing, "easing", ENUM), .choices = easings,
     .help = "How it speeds up and slows down."},
    {SEAM_ROW(loop, "loop", ENUM), .choices = loops,
     .help = "Whether it stops at the end, starts again, or goes back and forth."},
    {SEAM_ROW(playing, "playing", BOOL), .help = "Whether it is moving."},
    {SEAM_ROW(while_paused, "whilePaused", BOOL),
     .help = "Whether it runs on real time, and so also while the world is paused."},
    {SEAM_ROW(event, "event", STRING), .defines_event = true,
     .help = "An event that it emits, about nobody, whenever it reaches the last value."},
    {SEAM_STATE(progress, "progress", DOUBLE), .minimum = 0, .maximum = 1,
     .help = "The share of its seconds that lies behind it."},
    {SEAM_STATE(backwards, "backwards", BOOL),
     .help = "Whether it is heading for the first value."},
    {SEAM_STATE(waiting, "waiting", DOUBLE), .help = "The seconds until it moves on."},
    {SEAM_STATE(start, "start", STRUCT), .type = &start_type, SEAM_IF_SET(start),
     .help = "What the field held when the tween first played."},
};

static const seam_tween defaults = {.seconds = 1, .playing = true};

static void complete(void *value, seam_field_set given)
{
    seam_who_complete(&seam_tween_type, given, &((seam_tween *)value)->about);
}

const seam_type seam_tween_type = {
    SEAM_TYPE(seam_tween, "Tween", fields),
    .defaults = &defaults,
    .help = "Moves any number, vector, rotation or colour through some values.",
    .complete = complete,
};

// ---- The way ----

/// A tween at work. Its points count from 0 to `last`.
typedef struct way {
    seam_text_cache *cache;
    seam_entity entity;
    const seam_tween *tween;
    const seam_field_path *path;
    uint32_t last;
} way;

static uint32_t last_point(const seam_tween *tween)
{
    return tween->path.count + (tween->to != NULL || tween->path.count == 0);
}

/// A value that cannot be read has been reported, and stands for what the field held.
static seam_numbers find_point(const way *work, uint32_t index)
{
    const seam_tween *tween = work->tween;
    const char *json = index == 0 ? tween->from : tween->to;
    if (index > 0 && index <= tween->path.count) {
        json = ((const char *const *)tween->path.items)[index - 1];
    }
    const seam_numbers *given =
        json != NULL ? seam_cached_numbers(work->cache, work->entity, work->path, json, false)
                     : NULL;
    seam_numbers point = {{tween->start.x, tween->start.y, tween->start.z, tween->start.w}};
    for (uint32_t i = 0; given != NULL && i < 4; i++) {
        const double held = point.parts[i];
        const double part = given->parts[i] + (tween->relative ? held : 0);
        const double nearest = held + remainder(part - held, 2 * (double)SEAM_PI);
        point.parts[i] = isnan(part) ? held : given->is_quaternion ? nearest : part;
    }
    return point;
}

static double distance_between(const seam_numbers *a, const seam_numbers *b)
{
    double squared = 0;
    for (uint32_t i = 0; i < 4; i++) {
        squared += (b->parts[i] - a->parts[i]) * (b->parts[i] - a->parts[i]);
    }
    return sqrt(squared);
}

/// Goes along the legs until they are longer than `*distance`, and returns the one that it is on.
/// The distance becomes the share of that leg, and `*length` that of the legs up to its end.
static uint32_t walk(const way *work, double *distance, double *length)
{
    seam_numbers from = find_point(work, 0);
    *length = 0;
    for (uint32_t leg = 0;; leg++) {
        const seam_numbers to = find_point(work, leg + 1);
        const double own = distance_between(&from, &to);
        *length += own;
        if (*length > *distance || leg + 1 == work->last) {
            *distance = own > 0 ? (*distance - (*length - own)) / own : 0;
            return leg;
        }
        from = to;
    }
}

/// How far a Catmull-Rom curve lies from the straight leg between its two middle points.
static double bulge(const double points[4], double share)
{
    const double leg = points[2] - points[1];
    const double leaving = (points[2] - points[0]) / 2 - leg;
    const double arriving = (points[3] - points[1]) / 2 - leg;
    return share * (1 - share) * (leaving * (1 - share) - arriving * share);
}

static seam_numbers find_value(const way *work, double share)
{
    if (share == 0 || share == 1) {
        return find_point(work, share == 0 ? 0 : work->last);
    }
    uint32_t leg = 0;
    if (work->last > 1) {
        double length = 0;
        walk(work, &(double){INFINITY}, &length);
        share *= length;
        leg = walk(work, &share, &length);
    }
    const bool curves = work->tween->smooth && work->last > 1 && share < 1;
    const seam_numbers from = find_point(work, leg);
    const seam_numbers to = find_point(work, leg + 1);
    const seam_numbers before = curves && leg > 0 ? find_point(work, leg - 1) : from;
    const seam_numbers after = curves && leg + 1 < work->last ? find_point(work, leg + 2) : to;
    seam_numbers value = {0};
    for (uint32_t i = 0; i < 4; i++) {
        const double points[] = {before.parts[i], from.parts[i], to.parts[i], after.parts[i]};
        value.parts[i] =
            points[1] + (points[2] - points[1]) * share + (curves ? bulge(points, share) : 0);
    }
    return value;
}

// ---- Time ----

static bool is_at_its_end(const seam_tween *tween)
{
    return tween->backwards ? tween->progress <= 0 : tween->progress >= 1;
}

typedef enum stride {
    STRIDE_PLAIN,
    STRIDE_JUMPED = 1, ///< It went back to the other end.
    STRIDE_ENDED = 2,
} stride;

/// Time that is left over at an end becomes a wait below zero, so that a loop does not drift.
static uint32_t advance(seam_tween *tween, double dt)
{
    const double tolerance = dt / 100;
    const double time = dt - tween->waiting;
    tween->waiting = fmax(-time, 0);
    if (time < tolerance) {
        return STRIDE_PLAIN;
    }
    const bool jumps = is_at_its_end(tween) && tween->loop == SEAM_TWEEN_REPEAT;
    if (jumps) {
        tween->progress = tween->backwards;
    } else if (is_at_its_end(tween)) {
        tween->backwards = !tween->backwards;
    }
    const double left = tween->seconds * (tween->backwards ? tween->progress : 1 - tween->progress);
    if (time < left - tolerance) {
        tween->progress += (tween->backwards ? -time : time) / tween->seconds;
        return jumps ? STRIDE_JUMPED : STRIDE_PLAIN;
    }
    tween->progress = !tween->backwards;
    tween->playing = tween->loop != SEAM_TWEEN_ONCE;
    tween->waiting = tween->playing ? tween->rest - fmin(time - left, dt) : 0;
    return STRIDE_ENDED | (jumps ? STRIDE_JUMPED : STRIDE_PLAIN);
}

// ---- The system ----

static bool begin(const way *work, seam_tween *tween, seam_entity holder)
{
    const seam_field_path *path = work->path;
    const void *component = seam_entity_get_enabled(work->cache->world, holder, path->type);
    seam_numbers held;
    const bool is_read = seam_numbers_read(component, path, &held);
    const bool needs_none = component != NULL && seam_field_path_width(path) != 0 &&
                            tween->from != NULL && !tween->relative &&
                            (tween->to != NULL || tween->path.count != 0);
    if (!is_read && !needs_none) {
        seam_warn_once(work->cache, work->entity,
                       "its Tween finds no number in \"%.80s\" to start from", tween->field);
        return false;
    }
    tween->start = (seam_tween_start){held.parts[0], held.parts[1], held.parts[2], held.parts[3]};
    tween->has_start = true;
    tween->waiting = tween->delay;
    return true;
}

static void announce_end(seam_system *system, seam_entity entity, const seam_tween *tween)
{
    seam_bus *bus = seam_world_bus(seam_system_world(system));
    const bool has_event = !tween->backwards && !seam_same_text(tween->event, NULL);
    seam_event event = has_event ? seam_bus_find(bus, tween->event) : (seam_event){0};
    event = has_event && event.id == 0 ? seam_bus_define(bus, tween->event, NULL) : event;
    seam_system_emit(system, tween->backwards ? "tween.returned" : "tween.ended", entity);
    if (event.id != 0) {
        seam_bus_emit(bus, event, (seam_entity){0}, NULL);
    }
}

static void play(seam_system *system, seam_entity entity, double dt)
{
    seam_world *world = seam_system_world(system);
    seam_text_cache *cache = seam_system_state(system);
    seam_tween *tween = SEAM_EDIT(world, entity, seam_tween);
    const way work = {cache, entity, tween, seam_cached_path(cache, entity, NULL, tween->field),
                      last_point(tween)};
    const seam_entity holder =
        seam_cast_find(world, &(seam_cast){entity}, tween->about, tween->target);
    if (tween->loop == SEAM_TWEEN_ONCE && is_at_its_end(tween)) {
        tween->playing = false;
    }
    if (!tween->playing || work.path == NULL || !seam_entity_is_alive(world, holder) ||
        (!tween->has_start && !begin(&work, tween, holder))) {
        return;
    }
    const uint32_t strides = advance(tween, dt);
    const double share = tween->easing == SEAM_EASING_LINEAR
                             ? tween->progress
                             : seam_ease(tween->easing, (float)tween->progress);
    const seam_numbers value = find_value(&work, share);
    seam_numbers_write(world, holder, work.path, &value);
    if ((strides & STRIDE_JUMPED) != 0 && work.path->type == &seam_transform_type) {
        seam_entity_teleport(world, holder);
    }
    if ((strides & STRIDE_ENDED) != 0) {
        announce_end(system, entity, tween);
    }
}

static void update(seam_system *system, float dt)
{
    const seam_clock *clock = seam_world_clock(seam_system_world(system));
    const double game_dt = clock->paused ? 0 : (double)dt * clock->time_scale;
    seam_text_cache_tidy(seam_system_state(system));
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        const seam_tween *tween = SEAM_READ(loop, 0, seam_tween);
        const double own_dt = tween->while_paused ? dt : game_dt;
        if (tween->playing && own_dt > 0 && !seam_same_text(tween->field, NULL)) {
            play(system, loop->entities[0], own_dt);
        }
    }
}

static bool initialize(seam_system *system)
{
    ((seam_text_cache *)seam_system_state(system))->world = seam_system_world(system);
    // A game may well have had a Tween of its own.
    seam_world_yield_name(seam_system_world(system), &seam_tween_type);
    return true;
}

static void shut_down(seam_system *system)
{
    seam_text_cache_release(seam_system_state(system));
}

/// What is moved needs a pose, also when nothing else on the entity gives it one.
static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_tween *tween = SEAM_GET(world, entity, seam_tween);
    seam_field_path path;
    if (tween->about == SEAM_WHO_SELF && tween->target.id == 0 &&
        seam_field_path_resolve(world, tween->field, &path, NULL) &&
        path.type == &seam_transform_type) {
        seam_ensure_transform(system, entity);
    }
}

static const seam_system_desc tween_system = {
    .name = "Tween.play",
    .query.terms = {{&seam_tween_type}},
    // What rides on a lift, or follows it, sees where it is in this step.
    .priority = 100,
    .unpausable = true,
    .state_size = sizeof(seam_text_cache),
    .initialize = initialize,
    .update = update,
    .shutdown = shut_down,
    .entity_added = entity_added,
};

// ---- Events ----

static void head_for(void *system, const seam_message *message, bool backwards)
{
    seam_tween *tween = seam_message_edit(system, message, &seam_tween_type);
    if (tween != NULL) {
        tween->backwards = backwards;
        tween->playing = tween->loop != SEAM_TWEEN_ONCE || !is_at_its_end(tween);
    }
}

static void on_play(void *system, const seam_message *message)
{
    const seam_tween *tween = SEAM_GET(seam_system_world(system), message->entity, seam_tween);
    head_for(system, message, tween != NULL && tween->loop != SEAM_TWEEN_ONCE && tween->backwards);
}

static void on_reverse(void *system, const seam_message *message)
{
    head_for(system, message, true);
}

static void on_restart(void *system, const seam_message *message)
{
    seam_tween *tween = seam_message_edit(system, message, &seam_tween_type);
    if (tween != NULL) {
        tween->progress = 0;
        tween->waiting = tween->delay;
        head_for(system, message, false);
    }
}

static void on_stop(void *system, const seam_message *message)
{
    seam_tween *tween = seam_message_edit(system, message, &seam_tween_type);
    if (tween != NULL) {
        tween->playing = false;
    }
}

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    const seam_tween *tween = value;
    seam_field_path path;
    seam_check_need_text(check, "field", tween->field);
    if (!seam_check_field_path(check, "field", tween->field, SEAM_FIELD_AS_NUMBERS, &path)) {
        return;
    }
    if (tween->about != SEAM_WHO_PARENT) {
        seam_check_field_holder(check, "field", tween->target, &path);
    }
    if (tween->from == NULL && tween->to == NULL && tween->path.count == 0) {
        seam_check_warn(check, NULL, "it does nothing without \"to\", \"from\" or \"path\"");
    }
    if (tween->smooth && last_point(tween) < 2) {
        seam_check_warn(check, "smooth", "it has no effect without a \"path\" to curve through");
    }
    if (tween->rest > 0 && tween->loop == SEAM_TWEEN_ONCE) {
        seam_check_warn(check, "rest", "it has no effect without \"loop\"");
    }
}

const seam_registration seam_tween_registration = {
    &seam_tween_type,
    {&tween_system},
    SEAM_EMITS({"tween.ended", NULL, "It has reached the last value."},
               {"tween.returned", NULL, "It has come back to the first value."}),
    SEAM_HEARS(
        {"tween.play", NULL, "Goes on to the last value. A loop goes on as it was.", on_play},
        {"tween.reverse", NULL, "Goes back to the first value.", on_reverse},
        {"tween.restart", NULL, "Plays again from the first value.", on_restart},
        {"tween.stop", NULL, "Stops where it is.", on_stop}),
    .check = check_value,
    .area = "behaviour",
    .example = SEAM_JSON({"MeshPrimitive": {}, "Tween": {"field": "Transform.position",
                          "to": [4, 0, 0], "seconds": 2, "loop": "pingpong"}}),
};
