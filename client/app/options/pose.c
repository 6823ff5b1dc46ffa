#include "client/app/options/pose.h"

#include <stdio.h>
#include <string.h>

#include "client/lib/space.h"
#include "common/flags.h"

enum { FULL_TURN = 360, HOUR_MINUTES = 60, MINUTE_SECONDS = 60 };

bool pose_set_at(struct pose *pose, const double *numbers, int count, struct error *error) {
    if (count != 3)
        return FAIL(error, "expected three numbers: x, y and z");
    if (!(fabs(numbers[0]) <= CAMERA_REACH && fabs(numbers[2]) <= CAMERA_REACH &&
          fabs(numbers[1]) <= CAMERA_CEILING))
        return FAIL(error, "expected x and z within %d m of 0, and y within %d", CAMERA_REACH,
                    CAMERA_CEILING);

    memcpy(pose->at, numbers, sizeof pose->at);
    return true;
}

bool pose_set_look(struct pose *pose, const double *numbers, int count, struct error *error) {
    if (count < 2 || count > 3 || !isfinite(numbers[0] + numbers[1] + numbers[count - 1]))
        return FAIL(error, "expected degrees of yaw and pitch, and perhaps roll");

    pose->look = (struct look){fmod(numbers[0], FULL_TURN), fmod(numbers[1], FULL_TURN),
                               count == 3 ? fmod(numbers[2], FULL_TURN) : 0};
    return true;
}

bool pose_set_time(struct pose *pose, const char *text, struct error *error) {
    double parts[3] = {0};
    bool plain = text[strspn(text, "0123456789: ")] == '\0';
    bool scanned = plain && flag_scan_numbers(text, ':', parts, 3);
    double minutes = parts[1], seconds = parts[2];
    double hour = parts[0] + minutes / HOUR_MINUTES + seconds / (HOUR_MINUTES * MINUTE_SECONDS);
    if (!scanned || minutes >= HOUR_MINUTES || seconds >= MINUTE_SECONDS || hour > DAY_HOURS)
        return FAIL(error, "expected HH:MM, from 00:00 to 24:00");

    pose->hour = fmod(hour, DAY_HOURS);
    return true;
}

// As for sprawl_set_spawn_camera.
static uint32_t missing_parts(const struct pose *pose) {
    return (isnan(pose->at[0]) ? SPRAWL_SPAWN_PLACE : 0) |
           (isnan(pose->look.yaw) ? SPRAWL_SPAWN_LOOK : 0);
}

struct pose pose_or_spawn(struct pose pose, const sprawl_status *status) {
    if (missing_parts(&pose) & SPRAWL_SPAWN_PLACE)
        memcpy(pose.at, status->spawn, sizeof pose.at);
    if (missing_parts(&pose) & SPRAWL_SPAWN_LOOK)
        pose.look = (struct look){status->spawn_yaw, status->spawn_pitch, 0};
    return pose;
}

struct camera pose_camera(const struct pose *pose, double fov) {
    struct camera camera = {.at = {pose->at[0], pose->at[1], pose->at[2]}, .fov = (float)fov};
    camera_set_look(&camera, pose->look);
    return camera;
}

static void aim(const double at[3], struct look look, uint32_t from_spawn, double view_distance,
                sprawl_client *client) {
    sprawl_camera camera = {{at[0], at[1], at[2]}, look.yaw, look.pitch, view_distance};
    sprawl_set_spawn_camera(client, &camera, from_spawn);
}

void camera_aim(const struct camera *camera, double view_distance, sprawl_client *client) {
    aim(camera->at, camera_look(camera), 0, view_distance, client);
}

void pose_aim(const struct pose *pose, double view_distance, sprawl_client *client) {
    struct pose finite = pose_or_spawn(*pose, &(sprawl_status){0});
    aim(finite.at, finite.look, missing_parts(pose), view_distance, client);
}

struct time_text time_text(double hour) {
    unsigned minutes = (unsigned)lround(hour * HOUR_MINUTES);
    struct time_text time;
    snprintf(time.text, sizeof time.text, "%02u:%02u", minutes / HOUR_MINUTES % DAY_HOURS,
             minutes % HOUR_MINUTES);
    return time;
}
