#include "client/app/view/actions.h"

#include "client/app/view/map_controls.h"

static void toggle(struct viewer *viewer, bool *setting, const char *when_on,
                   const char *when_off) {
    *setting = !*setting;
    overlay_notify(&viewer->overlay, "%s", *setting ? when_on : when_off);
}

void action_show_speed(struct viewer *viewer) {
    overlay_notify(&viewer->overlay, "Speed %.0f m/s", viewer->pilot.ship.speed);
}

static void hold_pointer(struct viewer *viewer, bool held) {
    viewer->requests.hold_pointer = held;
    pilot_release(&viewer->pilot);
    overlay_notify(&viewer->overlay, held ? "The mouse steers; Esc frees it" : "The mouse is free");
}

static void return_to_spawn(struct viewer *viewer) {
    struct pose spawn = pose_or_spawn(POSE_NOT_GIVEN, &viewer->status);
    pilot_restart(&viewer->pilot, pose_camera(&spawn, viewer->view.fov));
    overlay_notify(&viewer->overlay, "Back at the spawn");
}

// The next frame makes the switch, which may take seconds: so this one can say what is going on.
static void switch_quality(struct viewer *viewer) {
    bool to_high = viewer->view.quality == QUALITY_LOW;
    viewer->view.quality = to_high ? QUALITY_HIGH : QUALITY_LOW;
    viewer->view.quality_given = true;
    overlay_notify(&viewer->overlay, to_high ? "High quality" : "Low quality");
}

static void ask_for_photo(struct viewer *viewer, enum quality quality) {
    viewer->photo_wanted = true;
    viewer->photo_quality = quality;
    overlay_notify(&viewer->overlay, "Taking a photo…");
}

// Undoes one thing at a time, and quits when there is nothing left and the user insists.
static void escape(struct viewer *viewer) {
    if (viewer->overlay.help) {
        viewer->overlay.help = false;
    } else if (viewer->requests.hold_pointer) {
        hold_pointer(viewer, false);
    } else if (viewer->pilot.in_overview) {
        pilot_toggle_overview(&viewer->pilot);
    } else if (viewer->pilot.mode == MODE_ORBITING) {
        pilot_fly(&viewer->pilot);
    } else if (viewer->host != HOST_WINDOW) {
        overlay_notify(&viewer->overlay, "Press %s for the keys",
                       viewer->key_names->of[ACTION_HELP]);
    } else if (viewer->seconds < viewer->quit_deadline) {
        viewer->requests.quit = true;
    } else {
        viewer->quit_deadline = viewer->seconds + NOTICE_SECONDS;
        overlay_notify(&viewer->overlay, "Press Esc again to quit, or %s for the keys",
                       viewer->key_names->of[ACTION_HELP]);
    }
}

void action_perform(struct viewer *viewer, enum action action) {
    if (map_controls_take_action(viewer, action))
        return;

    struct pilot *pilot = &viewer->pilot;
    struct view_options *view = &viewer->view;
    switch (action) {
    case ACTION_SLOWER:
    case ACTION_FASTER:
        ship_change_speed(&pilot->ship, action == ACTION_FASTER ? 1 : -1);
        action_show_speed(viewer);
        break;
    case ACTION_LEVEL_OUT:
        pilot_level_out(pilot);
        break;
    case ACTION_WALK:
        (pilot->mode == MODE_WALKING ? pilot_fly : pilot_walk)(pilot);
        break;
    case ACTION_SPAWN:
        return_to_spawn(viewer);
        break;
    case ACTION_MAP:
        map_controls_open(viewer);
        break;
    case ACTION_OVERVIEW:
        pilot_toggle_overview(pilot);
        break;
    case ACTION_MOUSE_LOOK:
        hold_pointer(viewer, !viewer->requests.hold_pointer);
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
    case ACTION_FIGURES:
        viewer->overlay.figures = !viewer->overlay.figures || viewer->overlay.hidden;
        viewer->overlay.hidden = false;
        break;
    case ACTION_QUALITY:
        switch_quality(viewer);
        break;
    case ACTION_SCREENSHOT:
    case ACTION_PHOTO:
        ask_for_photo(viewer, action == ACTION_PHOTO ? QUALITY_HIGH : view->quality);
        break;
    case ACTION_OVERLAY:
        toggle(viewer, &viewer->overlay.hidden, "F3 brings the overlay back", "");
        break;
    case ACTION_FULLSCREEN:
        viewer->requests.toggle_fullscreen = !viewer->requests.toggle_fullscreen;
        break;
    case ACTION_PRINT_VIEW:
        viewer->requests.print_view = true;
        break;
    case ACTION_ESCAPE:
        escape(viewer);
        break;
    default:
        break;
    }
}
