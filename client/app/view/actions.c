#include "client/app/system/clock.h"
#include "client/app/view/reopen.h"
#include "client/app/view/viewer.h"

static void toggle(struct viewer *viewer, bool *setting, const char *when_on,
                   const char *when_off) {
    *setting = !*setting;
    overlay_notify(&viewer->overlay, "%s", *setting ? when_on : when_off);
}

static void change_speed(struct viewer *viewer, double steps) {
    ship_change_speed(&viewer->pilot.ship, steps);
    overlay_notify(&viewer->overlay, "Speed %.0f m/s", viewer->pilot.ship.speed);
}

static void hold_pointer(struct viewer *viewer, bool held) {
    window_hold_pointer(&viewer->window, held);
    // Holding or freeing it may move the pointer, which is no turn.
    glfwGetCursorPos(viewer->window.handle, &viewer->input.pointer.x, &viewer->input.pointer.y);
    pilot_release(&viewer->pilot);
    overlay_notify(&viewer->overlay, held ? "The mouse steers; Esc frees it" : "The mouse is free");
}

// Undoes one thing at a time, and quits when there is nothing left and the user insists.
static void escape(struct viewer *viewer) {
    if (viewer->overlay.help) {
        viewer->overlay.help = false;
    } else if (window_holds_pointer(&viewer->window)) {
        hold_pointer(viewer, false);
    } else if (viewer->pilot.in_overview) {
        pilot_toggle_overview(&viewer->pilot);
    } else if (viewer->pilot.mode == MODE_ORBITING) {
        pilot_fly(&viewer->pilot);
    } else if (clock_seconds() - viewer->quit_asked < NOTICE_SECONDS) {
        glfwSetWindowShouldClose(viewer->window.handle, GLFW_TRUE);
    } else {
        viewer->quit_asked = clock_seconds();
        overlay_notify(&viewer->overlay, "Press Esc again to quit");
    }
}

void action_perform(struct viewer *viewer, enum action action) {
    struct pilot *pilot = &viewer->pilot;
    struct view_options *view = &viewer->view;
    switch (action) {
    case ACTION_SLOWER:
    case ACTION_FASTER:
        change_speed(viewer, action == ACTION_FASTER ? 1 : -1);
        break;
    case ACTION_LEVEL_OUT:
        pilot_level_out(pilot);
        break;
    case ACTION_WALK:
        (pilot->mode == MODE_WALKING ? pilot_fly : pilot_walk)(pilot);
        break;
    case ACTION_OVERVIEW:
        pilot_toggle_overview(pilot);
        break;
    case ACTION_MOUSE_LOOK:
        hold_pointer(viewer, !window_holds_pointer(&viewer->window));
        break;
    case ACTION_RUN_CLOCK:
        toggle(viewer, &viewer->clock_runs, "Time passes: a day in four minutes",
               "Time stands still");
        break;
    case ACTION_HEADLIGHT:
        view->headlight_given = true;
        toggle(viewer, &view->headlight, "Headlight on", "Headlight off");
        break;
    case ACTION_WIREFRAME:
        toggle(viewer, &view->wireframe, "Wireframe on", "Wireframe off");
        break;
    case ACTION_LEVEL_COLOURS:
        toggle(viewer, &view->level_colours, "Level colours on", "Level colours off");
        break;
    case ACTION_CULLING:
        toggle(viewer, &view->no_cull, "Culling off", "Culling on");
        break;
    case ACTION_HELP:
        viewer->overlay.help = !viewer->overlay.help;
        break;
    case ACTION_SCREENSHOT:
        viewer->screenshot_wanted = true;
        break;
    case ACTION_OVERLAY:
        toggle(viewer, &viewer->overlay.hidden, "F3 brings the overlay back", "");
        break;
    case ACTION_FULLSCREEN:
        window_toggle_fullscreen(&viewer->window);
        break;
    case ACTION_PRINT_VIEW:
        reopen_print(viewer, stdout);
        overlay_notify(&viewer->overlay, "This view's command is in the terminal");
        break;
    case ACTION_ESCAPE:
        escape(viewer);
        break;
    default:
        break;
    }
}
