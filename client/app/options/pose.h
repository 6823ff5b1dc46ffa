// Where a picture is taken from, and when.
#pragma once

#include "client/lib/camera.h"
#include "client/lib/sprawl.h"
#include "common/error.h"

// A place or a look that has not been given starts with NaN.
struct pose {
    double at[3];
    struct look look;
    double hour;
};

enum { DAY_HOURS = 24, DEFAULT_HOUR = 10 };

#define POSE_NOT_GIVEN ((struct pose){.at = {NAN}, .look.yaw = NAN, .hour = DEFAULT_HOUR})

// Each checks what a user gave, and says what it expected.
bool pose_set_at(struct pose *pose, const double *numbers, int count, struct error *error);
bool pose_set_look(struct pose *pose, const double *numbers, int count, struct error *error);
bool pose_set_time(struct pose *pose, const char *text, struct error *error);

// Takes the place and the look from the world's spawn, where they are missing.
struct pose pose_or_spawn(struct pose pose, const sprawl_status *status);
struct camera pose_camera(const struct pose *pose, double fov);

// These ask the client for a view: a pose's even before the spawn is known.
void camera_aim(const struct camera *camera, double view_distance, sprawl_client *client);
void pose_aim(const struct pose *pose, double view_distance, sprawl_client *client);

// "HH:MM", to the nearest minute.
struct time_text {
    char text[8];
};

struct time_text time_text(double hour);
