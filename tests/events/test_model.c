// The bus against a list and a queue.
//
// Listeners do random things. The same seed drives them on the bus and on the model, so the two
// make the same calls in the same order, or else one of them is wrong.
#include "support/support.h"

#include <seam/events.h>

enum {
    EVENTS = 3,
    ENTITIES = 3, ///< Entity 0 is none.
    MAX_LISTENERS = 400,
    MAX_QUEUED = 2000,
    WILDCARD = EVENTS,
};

typedef struct trial trial;

typedef struct listener {
    trial *trial;
    uint32_t event, entity;
    bool once, live;
    seam_subscription subscription;
} listener;

typedef struct letter {
    uint32_t event, entity;
    int32_t value;
} letter;

struct trial {
    seam_bus *bus; ///< NULL for the model.
    seam_event events[EVENTS];
    seam_random random;
    uint32_t budget; ///< Of actions, so that cascades end.
    uint64_t digest;
    uint32_t calls;
    listener listeners[MAX_LISTENERS];
    uint32_t listener_count;

    letter queue[MAX_QUEUED];
    uint32_t first_queued, end_queued;
    bool is_delivering;
    int32_t remembered[EVENTS][ENTITIES]; ///< 0 for nothing.
};

static const seam_type value_type = {"Value", sizeof(int32_t)};

static void act(trial *self);

static void be_called(listener *who, letter what)
{
    trial *self = who->trial;
    const uint64_t call = (uint64_t)(who - self->listeners) << 32 | what.event << 16 |
                          what.entity << 8 | (uint32_t)what.value;
    self->digest = (self->digest ^ call) * 0x100000001b3U;
    self->calls++;
    for (uint32_t i = seam_random_below(&self->random, 4); i > 1; i--) {
        act(self);
    }
}

// ---- The model ----

static uint32_t group_of(const listener *who)
{
    if (who->event == WILDCARD) {
        return 2;
    }
    return who->entity != 0 ? 1 : 0;
}

static void deliver(trial *self, letter what)
{
    const uint32_t count = self->listener_count;
    for (uint32_t group = 0; group < 3; group++) {
        for (uint32_t i = 0; i < count; i++) {
            listener *who = &self->listeners[i];
            if (who->live && group_of(who) == group && (group == 2 || who->event == what.event) &&
                (group != 1 || who->entity == what.entity)) {
                who->live = !who->once;
                be_called(who, what);
            }
        }
    }
}

static void emit_on_model(trial *self, letter what)
{
    self->queue[self->end_queued++] = what;
    if (self->is_delivering) {
        return;
    }
    self->is_delivering = true;
    while (self->first_queued < self->end_queued) {
        deliver(self, self->queue[self->first_queued++]);
    }
    self->is_delivering = false;
}

// ---- Both ----

static void on_message(void *user, const seam_message *message)
{
    be_called(user, (letter){message->event.id - 1, (uint32_t)message->entity.id,
                             *(const int32_t *)message->payload});
}

static void subscribe(trial *self, uint32_t event, uint32_t entity, bool once)
{
    const bool is_wild = event == WILDCARD;
    listener *who = &self->listeners[self->listener_count++];
    *who = (listener){self, event, is_wild ? 0 : entity, once, .live = true};
    if (self->bus != NULL) {
        const seam_event id = is_wild ? (seam_event){0} : self->events[event];
        who->subscription = seam_bus_subscribe(
            self->bus,
            &(seam_subscription_desc){id, on_message, who, {who->entity}, once, is_wild});
    }
}

static void unsubscribe(trial *self, listener *who)
{
    const bool was_live =
        self->bus != NULL ? seam_bus_off(self->bus, who->subscription) : who->live;
    who->live = false;
    self->digest += was_live;
}

static void emit(trial *self, letter what, bool only_if_changed)
{
    int32_t *remembered = &self->remembered[what.event][what.entity];
    if (self->bus != NULL) {
        (only_if_changed ? seam_bus_emit_changed : seam_bus_emit)(
            self->bus, self->events[what.event], (seam_entity){what.entity}, &what.value);
    } else if (!only_if_changed || *remembered != what.value) {
        *remembered = only_if_changed ? what.value : *remembered;
        emit_on_model(self, what);
    }
}

static void act(trial *self)
{
    if (self->budget == 0) {
        return;
    }
    self->budget--;
    seam_random *random = &self->random;
    const uint32_t choice = seam_random_below(random, 10);
    const uint32_t event = seam_random_below(random, EVENTS + 1);
    const uint32_t entity = seam_random_below(random, ENTITIES);
    const uint32_t number = seam_random_below(random, 1000);
    if (choice < 3) {
        subscribe(self, event, entity, choice == 0);
    } else if (choice < 7 && self->listener_count > 0) {
        unsubscribe(self, &self->listeners[number % self->listener_count]);
    } else {
        emit(self, (letter){event % EVENTS, entity, 1 + (int32_t)number % 2}, choice == 9);
    }
}

static void run(trial *self)
{
    while (self->budget > 0) {
        act(self);
    }
}

static void the_bus_agrees_with_the_model(void **state)
{
    static trial model;
    static trial real;
    uint32_t calls = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        test_probe probe = {0};
        const seam_context context = test_context(&probe);
        model = real = (trial){.random = {seed}, .budget = MAX_LISTENERS};
        real.bus = seam_bus_create(&context, NULL);
        for (uint32_t i = 0; i < EVENTS; i++) {
            real.events[i] = seam_bus_define(real.bus, (char[]){(char)('a' + i), 0}, &value_type);
        }
        run(&model);
        run(&real);
        if (model.digest != real.digest || model.calls != real.calls) {
            fail_msg("the bus and the model part ways with seed %u", (uint32_t)seed);
        }
        calls += real.calls;
        seam_bus_destroy(real.bus);
        assert_int_equal(probe.live_bytes + probe.errors, 0);
    }
    assert_true(calls > 30000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bus_agrees_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
