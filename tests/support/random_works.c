#include "tests/support/random_works.h"

#include "server/world/builder.h"
#include "tests/support/buildings.h"
#include "tests/support/names.h"

enum { MOST_POINTS = 6 };

static uint16_t draw_material(struct rng *rng) {
    int32_t material = often_extreme(rng, 0, (int32_t)built_in_catalogue.material_count - 1);
    return catalogue_has_material(&built_in_catalogue, material) ? material : MATERIAL_ROCK;
}

static int16_t draw_short(struct rng *rng) {
    int shift = rng_between(rng, 0, 12);
    return often_extreme(rng, INT16_MIN, INT16_MAX) >> shift;
}

static void draw_section(struct rng *rng, struct cross_section *section) {
    section->corner_count = often_extreme(rng, 0, MAX_SECTION_CORNERS);
    section->row_count = often_extreme(rng, 0, MAX_POST_ROWS);
    section->capped = rng_between(rng, 0, 1);
    for (int i = 0; i < section->corner_count; i++) {
        struct section_corner *corner = &section->corners[i];
        corner->across = draw_short(rng);
        corner->up = draw_short(rng);
        corner->material = draw_material(rng);
        corner->repeat = draw_short(rng);
        corner->mapping = rng_between(rng, 0, MAPPINGS - 1);
        corner->flags = rng_between(rng, 0, SECTION_FLAGS_END - 1);
    }
    for (struct post_row *row = section->rows; row < section->rows + section->row_count; row++) {
        row->across = draw_short(rng);
        row->bottom = draw_short(rng);
        row->top = draw_short(rng);
        row->width = draw_short(rng);
        row->length = draw_short(rng);
        row->spacing = draw_short(rng);
        row->material = draw_material(rng);
        row->flags = rng_between(rng, 0, SECTION_FLAGS_END - 1);
    }
}

static struct point draw_point(struct rng *rng, struct key key) {
    struct point point = point_at_metres(key_origin_x(key), 0, key_origin_z(key));
    point.x += often_extreme(rng, -TICKS(8), TICKS(72));
    point.y += often_extreme(rng, TICKS(-200), TICKS(WORLD_TOP - 200));
    point.z += often_extreme(rng, -TICKS(8), TICKS(72));
    return point;
}

static void draw_ribbon(struct rng *rng, struct builder *builder, struct key key) {
    struct cross_section section = {0};
    struct waypoint points[MOST_POINTS];
    draw_section(rng, &section);
    struct ribbon_plan plan = {&section, points, .count = rng_between(rng, 2, MOST_POINTS)};
    for (int i = 0; i < plan.count; i++) {
        points[i].at = draw_point(rng, key);
        points[i].heading = draw_short(rng);
        points[i].bank = draw_short(rng) / 8;
        points[i].spread = draw_short(rng) / 8;
        points[i].drop = draw_short(rng);
    }
    plan.layer = rng_bits(rng);
    plan.paint = rng_bits(rng);
    plan.along = (int64_t)rng_bits(rng) >> 2;
    build_ribbon(builder, plan);
}

static void draw_pad(struct rng *rng, struct builder *builder, struct key key) {
    struct pad_style style = {.material = MATERIAL_ROCK};
    if (rng_between(rng, 0, 2)) {
        style.material = draw_material(rng);
        style.side_material = draw_material(rng);
        style.depth = draw_short(rng);
        style.repeat = draw_short(rng);
        style.heading = draw_short(rng);
        style.mapping = rng_between(rng, 0, MAPPINGS - 1);
        style.layer = rng_bits(rng);
        style.paint = rng_bits(rng);
        style.flags = rng_between(rng, 0, PAD_FLAGS_END - 1);
    }
    struct point corners[MAX_PAD_SIDES];
    int count = rng_between(rng, 0, 1) ? 4 : often_extreme(rng, 3, MAX_PAD_SIDES);
    for (int i = 0; i < count; i++)
        corners[i] = draw_point(rng, key);
    build_pad(builder, style, corners, count);
}

void give_random_works(struct chunk *chunk, struct rng *rng, int32_t count) {
    static struct builder *builder;
    builder = builder ? builder : or_exit(builder_create());
    struct chunk built = {.key = chunk->key, .bounds = chunk->bounds};
    builder_begin(builder, &built);
    for (int32_t i = 0; i < count; i++) {
        draw_pad(rng, builder, chunk->key);
        draw_ribbon(rng, builder, chunk->key);
    }
    chunk->works = built.works;
    chunk->bounds = built.bounds;
}
