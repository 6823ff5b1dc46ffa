#include "client/app/options/pose.h"

#include <stdio.h>
#include <string.h>

#include "client/lib/space.h"
#include "common/flags.h"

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
    pose->look = (struct look){fmod(numbers[0], 360), fmod(numbers[1], 360),
                               count == 3 ? fmod(numbers[2], 360) : 0};
    return true;
}

bool pose_set_time(struct pose *pose, const char *text, struct error *error) {
    double parts[3] = {0};
    bool plain = text[strspn(text, "0123456789: ")] == '\0';
    if (!plain || !flag_scan_numbers(text, ':', parts, 3) || parts[1] >= 60 || parts[2] >= 60 ||
        parts[0] + parts[1] / 60 + parts[2] / 3600 > 24)
        return FAIL(error, "expected HH:MM, from 00:00 to 24:00");
    pose->hour = fmod(parts[0] + parts[1] / 60 + parts[2] / 3600, 24);
    return true;
}

struct pose pose_or_spawn(struct pose pose, const sprawl_status *status) {
    if (isnan(pose.at[0]))
        memcpy(pose.at, status->spawn, sizeof pose.at);
    if (isnan(pose.look.yaw))
        pose.look = (struct look){status->spawn_yaw, status->spawn_pitch, 0};
    return pose;
}

struct camera pose_camera(const struct pose *pose, double fov) {
    struct camera camera = {.at = {pose->at[0], pose->at[1], pose->at[2]}, .fov = (float)fov};
    camera_set_look(&camera, pose->look);
    return camera;
}

sprawl_camera streaming_camera(const struct camera *camera, double view_distance) {
    struct look look = camera_look(camera);
    return (sprawl_camera){.at = {camera->at[0], camera->at[1], camera->at[2]},
                           .yaw = look.yaw,
                           .pitch = look.pitch,
                           .view_distance = view_distance};
}

void pose_aim(const struct pose *pose, double view_distance, sprawl_client *client) {
    uint32_t from_spawn = (isnan(pose->at[0]) ? SPRAWL_SPAWN_PLACE : 0) |
                          (isnan(pose->look.yaw) ? SPRAWL_SPAWN_LOOK : 0);
    struct pose finite = pose_or_spawn(*pose, &(sprawl_status){0});
    sprawl_camera camera = {{finite.at[0], finite.at[1], finite.at[2]},
                            finite.look.yaw,
                            finite.look.pitch,
                            view_distance};
    sprawl_set_spawn_camera(client, &camera, from_spawn);
}

struct time_text time_text(double hour) {
    unsigned minutes = (unsigned)lround(hour * 60);
    struct time_text time;
    snprintf(time.text, sizeof time.text, "%02u:%02u", minutes / 60 % 24, minutes % 60);
    return time;
}
