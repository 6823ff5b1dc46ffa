#include "client/app/cameras/view_cube.h"

const struct cube_face cube_faces[CUBE_FACES] = {
    {"+X", 0xe5534bff, {270, 0, 0}},  {"−X", 0x2fb8c4ff, {90, 0, 0}},
    {"Top", 0x4fb353ff, {0, -90, 0}}, {"Base", 0xb866d4ff, {0, 90, 0}},
    {"+Z", 0x4c7ff0ff, {0, 0, 0}},    {"−Z", 0xe0a526ff, {180, 0, 0}},
};

double view_cube_face(const struct camera *camera, struct arcball ball, int face,
                      vector corners[4]) {
    static const double clockwise[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    struct camera facing;
    camera_set_look(&facing, cube_faces[face].look);
    double half_edge = ball.radius / sqrt(3);
    for (int i = 0; i < 4; i++) {
        vector corner = camera_to_world(&facing, VECTOR(clockwise[i][0], clockwise[i][1], 1));
        vector seen = camera_from_world(camera, corner);
        corners[i] = VECTOR(ball.x + seen.x * half_edge, ball.y - seen.y * half_edge, 0);
    }
    return camera_from_world(camera, camera_to_world(&facing, VECTOR(0, 0, 1))).z;
}

int view_cube_pick(const struct camera *camera, struct arcball ball, double x, double y) {
    for (int face = 0; face < CUBE_FACES; face++) {
        vector corners[4];
        bool inside = view_cube_face(camera, ball, face, corners) > 0;
        for (int i = 0; i < 4; i++) {
            vector edge = vector_subtract(corners[(i + 1) % 4], corners[i]);
            inside &= vector_cross(edge, vector_subtract(VECTOR(x, y, 0), corners[i])).z >= 0;
        }
        if (inside)
            return face;
    }
    return -1;
}
