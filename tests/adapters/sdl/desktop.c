#include "desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const double PATIENCE_SECONDS = 30;

static pid_t server;
static Display *display;

/// The server picks a free display, and writes its number to `report` when it is ready.
static void become_server(int report)
{
    char report_text[16];
    snprintf(report_text, sizeof report_text, "%d", report);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execlp("Xvfb", "Xvfb", "-displayfd", report_text, "-screen", "0", "640x480x24", "-nolisten",
           "tcp", "-noreset", NULL);
    perror("Xvfb");
    _exit(1);
}

/// Another program's window may vanish between two questions about it.
static int ignore_error(Display *connection, XErrorEvent *event)
{
    (void)connection;
    (void)event;
    return 0;
}

int desktop_start(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    server = fork();
    assert_true(server >= 0);
    if (server == 0) {
        become_server(ends[1]);
    }
    close(ends[1]);
    FILE *report = fdopen(ends[0], "r");
    char name[16] = ":";
    assert_int_equal(fscanf(report, "%8[0-9]\n", name + 1), 1);
    fclose(report);

    setenv("DISPLAY", name, true);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    // The tests stay off the user's buses, and libdbus leaks when it connects to one.
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", true);
    XInitThreads();
    XSetErrorHandler(ignore_error);
    display = XOpenDisplay(name);
    return display != NULL ? 0 : -1;
}

int desktop_stop(void **state)
{
    (void)state;
    if (display != NULL) {
        XCloseDisplay(display);
    }
    if (server > 0) {
        kill(server, SIGTERM);
        waitpid(server, NULL, 0);
    }
    return 0;
}

/// Gives the server a moment, and fails the test once `start` is too long ago.
static void keep_waiting(double start, const char *for_what)
{
    if (seam_seconds() - start > PATIENCE_SECONDS) {
        fail_msg("waited in vain for %s", for_what);
    }
    usleep(2000);
}

unsigned long desktop_find(const char *title)
{
    Window root = 0;
    Window parent = 0;
    Window *children = NULL;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    Window found = 0;
    for (unsigned i = 0; i < count; i++) {
        XTextProperty name = {0};
        if (XGetWMName(display, children[i], &name) && strcmp((char *)name.value, title) == 0) {
            found = children[i];
        }
        XFree(name.value);
    }
    XFree(children);
    return found;
}

static bool is_shown(Window window)
{
    XWindowAttributes attributes;
    return window != 0 && XGetWindowAttributes(display, window, &attributes) &&
           attributes.map_state == IsViewable;
}

unsigned long desktop_await_window(const char *title)
{
    for (const double start = seam_seconds();; keep_waiting(start, "a window")) {
        const Window window = desktop_find(title);
        if (is_shown(window)) {
            return window;
        }
    }
}

void desktop_open(desktop_window *window, const char *title, seam_surface_kind kind)
{
    const seam_window_desc desc = {.title = title, .width = 64, .height = 48, .surface_kind = kind};
    seam_error error;
    *window = (desktop_window){.window = seam_sdl_host()->open(&desc, &error)};
    if (window->window == NULL) {
        fail_msg("%s", error.message);
    }
    window->id = desktop_find(title);
    assert_int_not_equal(window->id, 0);
    desktop_await_size(window, desc.width, desc.height);
}

static void record(void *user, const seam_input_event *event)
{
    desktop_window *window = user;
    assert_true(window->event_count < SEAM_COUNT(window->events));
    window->events[window->event_count++] = *event;
}

void desktop_poll(desktop_window *window)
{
    window->state = seam_sdl_host()->poll(window->window, record, window);
}

seam_input_event desktop_next_event(desktop_window *window, seam_input_kind kind)
{
    for (const double start = seam_seconds();; keep_waiting(start, "an event")) {
        desktop_poll(window);
        while (window->events_seen < window->event_count) {
            const seam_input_event event = window->events[window->events_seen++];
            if (event.kind == kind) {
                return event;
            }
        }
    }
}

void desktop_await_size(desktop_window *window, uint32_t width, uint32_t height)
{
    for (const double start = seam_seconds();; keep_waiting(start, "a size")) {
        desktop_poll(window);
        if (window->state.pixel_width == width && window->state.pixel_height == height) {
            return;
        }
    }
}

void desktop_await_close_request(desktop_window *window)
{
    const double start = seam_seconds();
    for (desktop_poll(window); !window->state.close_requested; desktop_poll(window)) {
        keep_waiting(start, "a request to close");
    }
}

static unsigned long color_at(Window window, int x, int y)
{
    XImage *image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    if (image == NULL) {
        return ULONG_MAX;
    }
    const unsigned long color = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return color;
}

void desktop_await_color(desktop_window *window, int x, int y, unsigned long color)
{
    const double start = seam_seconds();
    for (unsigned long seen; (seen = color_at(window->id, x, y)) != color;) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "%06lx at %d, %d, which is %06lx", color, x, y, seen);
        keep_waiting(start, wanted);
    }
}

void desktop_act(const char *format, ...)
{
    char command[256] = "xdotool ";
    const size_t used = strlen(command);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + used, sizeof command - used, format, arguments);
    va_end(arguments);
    assert_int_equal(system(command), 0);
}

void desktop_press_close(const desktop_window *window)
{
    XEvent event = {
        .xclient = {
            .type = ClientMessage,
            .window = window->id,
            .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
            .format = 32,
            .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False), CurrentTime},
        }};
    XSendEvent(display, window->id, False, NoEventMask, &event);
    XFlush(display);
}
