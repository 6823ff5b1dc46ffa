// What stands on farmland: the rows of crops, and the hedges, gates and tracks between them.
#include "server/world/country/drape.h"

enum { HEADLAND = TICKS(2.5) }; // between the crop and the field's edge

// A field in its own axes: its rows run along Z, and it lies from 0 to `width` along X.
struct field_frame {
    struct point origin;
    uint16_t heading;
    struct rotation rotation;
    struct quadrangle outline;
    int64_t width;
};

static struct field_frame frame_of(const struct farm_field *field) {
    const struct point *corners = field->outline.corners;
    struct field_frame frame = {.origin = corners[0],
                                .heading = heading_towards(corners[0], corners[1])};
    frame.rotation = rotation_of(frame.heading);
    for (int i = 0; i < PLOT_SIDES; i++) {
        frame.outline.corners[i] = unrotated(point_minus(corners[i], frame.origin), frame.rotation);
        frame.width = MAX(frame.width, frame.outline.corners[i].x);
    }
    return frame;
}

static struct point in_world(const struct field_frame *frame, int64_t x, int64_t z) {
    return point_plus(frame->origin, rotated((struct point){x, 0, z}, frame->rotation));
}

static void lay_rows(struct worked_land land, const struct field_frame *frame,
                     const struct crop *crop) {
    enum { REACH = HEADLAND + STRIP_WIDTH / 2 };
    int64_t span[2];
    for (int64_t x = REACH + 1; x < frame->width; x += STRIP_WIDTH)
        if (quadrangle_span(&frame->outline, x, REACH, span))
            drape_ribbon(land, &crop->strip, in_world(frame, x, span[1] + STRIP_WIDTH / 3),
                         in_world(frame, x, span[0] - STRIP_WIDTH / 3));
}

// Things that take every place are planted, and stand in line. Others were dropped near theirs.
static void strew_props(struct worked_land land, const struct field_frame *frame,
                        const struct farm_field *field) {
    enum {
        REACH = HEADLAND + STRIP_WIDTH,
        SCALE_STEP = PROP_UNIT_SCALE / 8,
        LEAST_SCALE = 5 * SCALE_STEP
    };
    const struct crop *crop = field->crop;
    bool planted = crop->prop_percent == 100;
    int32_t step = crop->prop_metres * TICKS_PER_METRE, shake = planted ? 0 : STRIP_WIDTH / 2;
    int64_t span[2];
    for (int64_t x = REACH + 1; x < frame->width; x += step) {
        if (!quadrangle_span(&frame->outline, x, REACH, span))
            continue;
        for (int64_t z = floor_div(span[1], step) * step; z > span[0]; z -= step) {
            struct rng rng = {hash_point(field->bits, (int32_t)x, (int32_t)z)};
            if (rng_between(&rng, 0, 99) >= crop->prop_percent)
                continue;
            struct prop_plan plan = {.model = (uint16_t)crop->prop};
            plan.at = in_world(frame, x, z + rng_between(&rng, -shake, shake));
            plan.at.y = crop->bed_height;
            plan.heading = (uint16_t)(rng_between(&rng, 0, 3) * HEADING_QUARTER + frame->heading);
            if (planted)
                plan.scale = (uint8_t)(LEAST_SCALE + rng_between(&rng, 0, 1) * SCALE_STEP);
            drape_prop(land, plan, crop->bed != NO_NAME);
        }
    }
}

static void grow_field(struct worked_land land, const struct farm_field *field) {
    const struct crop *crop = field->crop;
    struct field_frame frame = frame_of(field);
    bool has_rows = builder_level(land.builder) <= LAST_ROWS_LEVEL;
    if (has_rows && crop->strip.corner_count)
        lay_rows(land, &frame, crop);
    if (crop->prop != NO_NAME && (has_rows || crop->far != NO_NAME))
        strew_props(land, &frame, field);
}

static struct point point_along(struct plot_side side, int64_t along) {
    return point_between(side.from, side.to, along, side.length);
}

static void plant_hedgerow_trees(struct worked_land land, struct plot_side side, int64_t gate) {
    enum { MEAN_GAP = TICKS(34), LEAST_GAP = TICKS(7), MOST_SCALE = PROP_UNIT_SCALE * 15 / 8 };
    struct rng rng = {~side.bits};
    for (int64_t along = 0; (along += rng_between(&rng, LEAST_GAP, 2 * MEAN_GAP)) < side.length;) {
        struct prop_plan plan = {.at = point_along(side, along),
                                 .model = (uint16_t)side.boundary->tree};
        plan.heading = (uint16_t)rng_bits(&rng);
        plan.scale = (uint8_t)rng_between(&rng, PROP_UNIT_SCALE, MOST_SCALE);
        if (llabs(along - gate) > LEAST_GAP)
            drape_prop(land, plan, false);
    }
}

// Each has a gap, so that every field can be walked into. A fence is too thin to show from afar.
static void build_boundary(struct worked_land land, struct plot_side side) {
    enum { HALF_GATE = TICKS(2), END_GAP = TICKS(2.5) }; // clear of a track that passes
    const struct boundary *boundary = side.boundary;
    int32_t level = builder_level(land.builder);
    int64_t gate = side.length / 4 + (int64_t)(side.bits % (uint64_t)(side.length / 2 + 1));
    const int64_t stops[] = {END_GAP, gate - HALF_GATE, gate + HALF_GATE, side.length - END_GAP};

    for (int i = 0; i < (int)COUNT_OF(stops) && (level <= LAST_ROWS_LEVEL || !boundary->rails);
         i += 2)
        drape_ribbon(land, &boundary->section, point_along(side, stops[i]),
                     point_along(side, stops[i + 1]));
    if (boundary->gate != NO_NAME && level == 0)
        drape_prop(land,
                   (struct prop_plan){.at = point_along(side, gate),
                                      .heading = heading_towards(side.from, side.to),
                                      .model = (uint16_t)boundary->gate},
                   false);
    if (boundary->tree != NO_NAME)
        plant_hedgerow_trees(land, side, gate);
}

static bool is_farmed(const struct country *country, int32_t column, int32_t row) {
    for (int i = 0; i < country->plot_count; i++)
        if (country->plots[i].column == column && country->plots[i].row == row)
            return true;
    return false;
}

// Of two plots that share a side, it belongs to the one whose side 0 or 3 it is.
static void enclose(struct worked_land land, const struct farm_plot *plot) {
    for (int number = 0; number < PLOT_SIDES; number++) {
        if ((number == 1 || number == 2) &&
            is_farmed(land.country, plot->column + (number == 1), plot->row + (number == 2)))
            continue;

        struct plot_side side = plot_side(land.country, plot, number);
        if (side.is_track)
            drape_ribbon(land, &plot->farming->track_section, side.from, side.to);
        else if (side.boundary)
            build_boundary(land, side);
    }
}

void country_populate(const struct country *country, struct builder *builder) {
    struct worked_land land = {country, builder};
    bool has_voxels = builder_level(builder) < FIRST_GRID_LEVEL;
    for (const struct farm_plot *plot = country->plots; plot < country->plots + country->plot_count;
         plot++) {
        struct farm_field fields[MOST_FIELDS];
        for (int i = 0, count = plot_fields(country, plot, fields); i < count; i++)
            if (!fields[i].crop)
                build_farm(land, plot, &fields[i]);
            else if (has_voxels)
                grow_field(land, &fields[i]);
        if (has_voxels)
            enclose(land, plot);
    }
}
