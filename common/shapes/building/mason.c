#include "common/shapes/building/mason.h"

#include <assert.h>

static const float FLAT_ROOF_METRES = 8, PITCHED_ROOF_METRES = 4;
static const float SAME_PLACE = 1e-3f, LEAST_AREA = 1e-5f, JUST_BESIDE = 0.6f;
static const uint32_t STONE_PAINT = 0xb4b0a8;

// Of doors and shutters.
static const uint32_t ACCENTS[] = {0x2f5240, 0x24384f, 0x7a2a26, 0x3f6f73, 0x5a3c28,
                                   0x2b2d30, 0x5d7f9c, 0x6f8a68, 0x8a5a30};

struct mason mason_for(struct key key, const struct building *building, enum building_detail detail,
                       struct polygon_sink sink) {
    const struct building_type *type = &building->type;
    float yaw = (float)building->yaw * (2 * GLM_PIf / HEADING_TURN);
    float roof_metres = building_has_flat_roof(building) ? FLAT_ROOF_METRES : PITCHED_ROOF_METRES;
    uint32_t seed = building_seed(key, building);
    struct rng rng = {seed};

    // Not an initialiser, which would clear the polygon's corners too.
    struct mason mason;
    mason.building = building;
    mason.type = type;
    mason.detail = detail;
    mason.sink = sink;
    mason.path = NULL;
    mason.seed = seed;
    building_base(building, mason.floor);
    glm_vec2_copy((vec2){cosf(yaw), sinf(yaw)}, mason.turn);
    mason.storey = metres_of_fine(type->storey);
    mason.stoop = metres_of_fine(type->stoop);
    mason.floor[1] += mason.stoop;

    uint32_t masonry_paint = type->masonry_paint ? type->masonry_paint : building->wall_paint;
    mason.wall = (struct coat){type->wall, building->wall_paint, metres_of_fine(type->wall_repeat),
                               SURFACE_PLAIN};
    mason.masonry = coat_of(type->masonry, masonry_paint);
    mason.stone = coat_of(MATERIAL_ASHLAR, STONE_PAINT);
    mason.trim = painted(type->trim_paint);
    mason.accent = painted(RNG_PICK(&rng, ACCENTS));
    mason.roofing =
        (struct coat){building->roofing, building->roof_paint, roof_metres, SURFACE_PLAIN};

    mason.polygon = (struct polygon){.instance = building_id(key, building)};
    mason_face_plan(&mason);
    return mason;
}

float mason_face_wall(struct mason *mason, const vec2 left, const vec2 right) {
    glm_vec2_copy((float *)left, mason->axes.origin);
    glm_vec2_sub((float *)right, (float *)left, mason->axes.along);
    float length = glm_vec2_norm(mason->axes.along);
    glm_vec2_normalize(mason->axes.along);
    return length;
}

void mason_face_plan(struct mason *mason) {
    mason->axes = (struct wall_axes){{0, 0}, {1, 0}};
}

// Clockwise from above, by the angle that has this cosine and sine.
static void turn_by(const vec2 turn, const vec3 way, vec3 turned) {
    float x = way[0] * turn[0] - way[2] * turn[1], z = way[0] * turn[1] + way[2] * turn[0];
    glm_vec3_copy((vec3){x, way[1], z}, turned);
}

static void to_plan(const struct mason *mason, const vec3 point, vec3 in_plan) {
    turn_by(mason->axes.along, point, in_plan);
    in_plan[0] += mason->axes.origin[0];
    in_plan[2] += mason->axes.origin[1];
}

static void to_chunk(const struct mason *mason, const vec3 in_plan, vec3 in_chunk) {
    turn_by(mason->turn, in_plan, in_chunk);
    glm_vec3_add(in_chunk, (float *)mason->floor, in_chunk);
}

void mason_in_plan(const struct mason *mason, const vec2 point, vec2 in_plan) {
    vec3 place;
    to_plan(mason, (vec3){point[0], 0, point[1]}, place);
    glm_vec2_copy((vec2){place[0], place[2]}, in_plan);
}

void mason_place(const struct mason *mason, const vec3 point, vec3 in_chunk) {
    to_plan(mason, point, in_chunk);
    to_chunk(mason, in_chunk, in_chunk);
}

static void turn_back(const vec2 turn, vec3 way) {
    turn_by((vec2){turn[0], -turn[1]}, way, way);
}

bool mason_needs(const struct mason *mason, struct patch patch, float depth) {
    const struct shape_path *path = mason->path;
    if (!path)
        return true;

    vec3 from, motion;
    glm_vec3_sub((float *)path->from, (float *)mason->floor, from);
    turn_back(mason->turn, from);
    glm_vec3_sub(from, (vec3){mason->axes.origin[0], 0, mason->axes.origin[1]}, from);
    turn_back(mason->axes.along, from);
    glm_vec3_copy((float *)path->motion, motion);
    turn_back(mason->turn, motion);
    turn_back(mason->axes.along, motion);

    const vec3 min = {patch.left, patch.bottom, -depth}, max = {patch.right, patch.top, depth};
    float enters = 0, leaves = path->until, margin = path->radius + JUST_BESIDE;
    for (int axis = 0; axis < 3; axis++) {
        float low = min[axis] - margin - from[axis], high = max[axis] + margin - from[axis];
        if (motion[axis] == 0) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        enters = glm_max(enters, (motion[axis] > 0 ? low : high) / motion[axis]);
        leaves = glm_min(leaves, (motion[axis] > 0 ? high : low) / motion[axis]);
    }
    return enters <= leaves;
}

// Leaves the corners and the normal in the building's own axes. False if there is no area.
static bool begin_polygon(struct mason *mason, int count, const vec3 points[]) {
    assert(count <= MAX_SIDES);
    struct polygon *polygon = &mason->polygon;
    struct corner *corners = polygon->corners;
    polygon->corner_count = 0;
    for (int i = 0; i < count; i++)
        if (glm_vec3_distance2((float *)points[i], (float *)points[i + 1 < count ? i + 1 : 0]) >
            SAME_PLACE * SAME_PLACE)
            to_plan(mason, points[i], corners[polygon->corner_count++].position);

    vec3 area = {0};
    for (int i = 2; i < polygon->corner_count; i++) {
        vec3 first, second, cross;
        glm_vec3_sub(corners[i - 1].position, corners[0].position, first);
        glm_vec3_sub(corners[i].position, corners[0].position, second);
        glm_vec3_cross(first, second, cross);
        glm_vec3_add(area, cross, area);
    }
    float size = glm_vec3_norm(area);
    if (size < LEAST_AREA)
        return false;
    glm_vec3_divs(area, size, polygon->normal);
    return true;
}

static void end_polygon(struct mason *mason, struct coat coat) {
    struct polygon *polygon = &mason->polygon;
    for (int i = 0; i < polygon->corner_count; i++)
        to_chunk(mason, polygon->corners[i].position, polygon->corners[i].position);
    turn_by(mason->turn, polygon->normal, polygon->normal);

    polygon->material = coat.material;
    polygon->paint = coat.paint;
    polygon->surface = coat.surface;
    mason->sink.take(mason->sink.context, polygon);
}

// The texture is projected, so that it runs on from one face to the next in their plane.
void draw_face(struct mason *mason, struct coat coat, int count, const vec3 points[]) {
    if (!begin_polygon(mason, count, points))
        return;

    struct polygon *polygon = &mason->polygon;
    vec3 across = {polygon->normal[2], 0, -polygon->normal[0]}, down;
    float steepness = glm_vec3_norm(across);
    if (steepness < SAME_PLACE)
        glm_vec3_copy((vec3){1 / coat.repeat, 0, 0}, across);
    else
        glm_vec3_divs(across, steepness * coat.repeat, across);
    glm_vec3_cross(across, polygon->normal, down);

    for (struct corner *at = polygon->corners; at < polygon->corners + polygon->corner_count;
         at++) {
        at->uv[0] = glm_vec3_dot(at->position, across);
        at->uv[1] = glm_vec3_dot(at->position, down);
    }
    end_polygon(mason, coat);
}

static bool is_empty(struct patch patch) {
    return patch.right - patch.left < 2 * SAME_PLACE || patch.top - patch.bottom < 2 * SAME_PLACE;
}

#define CORNERS_OF(patch, z)                                               \
    {(patch).left, (patch).bottom, z}, {(patch).right, (patch).bottom, z}, \
        {(patch).right, (patch).top, z}, {                                 \
        (patch).left, (patch).top, z                                       \
    }

void draw_panel(struct mason *mason, struct coat coat, struct patch patch, float z) {
    if (!is_empty(patch))
        DRAW_FACE(mason, coat, CORNERS_OF(patch, z));
}

void draw_picture(struct mason *mason, struct coat coat, struct patch patch, float z,
                  struct patch cells) {
    if (is_empty(patch) || !begin_polygon(mason, 4, (const vec3[]){CORNERS_OF(patch, z)}))
        return;
    const vec3 places[] = {CORNERS_OF(cells, 0)};
    for (int i = 0; i < 4; i++)
        glm_vec2_copy((vec2){places[i][0], -places[i][1]}, mason->polygon.corners[i].uv);
    end_polygon(mason, coat);
}

void draw_surround(struct mason *mason, struct coat coat, struct patch patch, struct patch hole,
                   float z) {
    draw_panel(mason, coat, patch_columns(patch, patch.left, hole.left), z);
    draw_panel(mason, coat, patch_columns(patch, hole.right, patch.right), z);
    draw_panel(mason, coat, patch_rows(hole, patch.bottom, hole.bottom), z);
    draw_panel(mason, coat, patch_rows(hole, hole.top, patch.top), z);
}

// The faces that run out from a patch's edges. They look inwards if `from` lies before `to`.
static void draw_sides(struct mason *mason, struct coat coat, struct patch patch, float from,
                       float to, unsigned faces) {
    static const unsigned edges[] = {BLOCK_BOTTOM, BLOCK_ENDS, BLOCK_TOP, BLOCK_ENDS};
    const vec3 rim[] = {CORNERS_OF(patch, 0)};
    for (int i = 0; i < 4 && !is_empty(patch); i++) {
        const float *a = rim[i], *b = rim[(i + 1) % 4];
        if (faces & edges[i])
            DRAW_FACE(mason, coat, {a[0], a[1], from}, {b[0], b[1], from}, {b[0], b[1], to},
                      {a[0], a[1], to});
    }
}

void draw_reveals(struct mason *mason, struct coat coat, struct patch hole, float back,
                  float front) {
    draw_sides(mason, coat, hole, front, back, BLOCK_WHOLE);
}

void draw_block(struct mason *mason, struct coat coat, struct patch patch, float back, float front,
                unsigned faces) {
    draw_sides(mason, coat, patch, back, front, faces);
    if (faces & BLOCK_FRONT)
        draw_panel(mason, coat, patch, front);
    if (faces & BLOCK_BACK && !is_empty(patch))
        DRAW_FACE(mason, coat, CORNERS_OF(patch_columns(patch, patch.right, patch.left), back));
}

void draw_stroke(struct mason *mason, struct coat coat, const vec2 from, const vec2 to, float width,
                 float z) {
    vec2 left = {from[1] - to[1], to[0] - from[0]};
    glm_vec2_scale_as(left, width / 2, left);
    DRAW_FACE(mason, coat, {from[0] - left[0], from[1] - left[1], z},
              {to[0] - left[0], to[1] - left[1], z}, {to[0] + left[0], to[1] + left[1], z},
              {from[0] + left[0], from[1] + left[1], z});
}

void draw_turned(struct mason *mason, struct coat coat, float x, float z, int sides, int count,
                 const vec2 profile[]) {
    vec2 left = {0, 1};
    for (int side = 1; side <= sides; side++) {
        float angle = 2 * GLM_PIf * (float)(side % sides) / (float)sides;
        vec2 right = {sinf(angle), cosf(angle)};
        for (int i = 1; i < count; i++) {
            const float *low = profile[i - 1], *high = profile[i];
            DRAW_FACE(mason, coat, {x + low[0] * left[0], low[1], z + low[0] * left[1]},
                      {x + low[0] * right[0], low[1], z + low[0] * right[1]},
                      {x + high[0] * right[0], high[1], z + high[0] * right[1]},
                      {x + high[0] * left[0], high[1], z + high[0] * left[1]});
        }
        glm_vec2_copy(right, left);
    }
}
