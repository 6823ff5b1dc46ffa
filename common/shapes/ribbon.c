// One segment of a ribbon: its strips, its posts, and the lid where the line ends.
#include <cglm/vec2.h>

#include "common/shapes/works.h"

// Corners snap to so many steps a metre from their station, so that floats hold them exactly and
// two chunks agree on the ones that they share.
static const float SNAP = 1024;

// A fitted texture stops short of its edges, or filtering would bring in the opposite one.
static const float FIT_INSET = 1.0f / 160;

// A station in metres.
struct section_frame {
    vec3 at, right; // `right` is a metre across, with the spread and the bank
    float drop, along;
};

struct segment_shaper {
    struct works_shaper *works;
    const struct ribbon *ribbon;
    const struct cross_section *section;
    struct section_frame ends[2];
};

static struct section_frame frame_of(const struct station *station, int layer) {
    float heading = (float)heading_radians(station->heading);
    float spread = 1 + (float)station->spread / SPREAD_UNIT;
    return (struct section_frame){
        {metres_in(station->x), metres_in(station->y + layer * WORKS_LIFT), metres_in(station->z)},
        {spread * cosf(heading), spread * station->bank / SLOPE_UNIT, spread * sinf(heading)},
        metres_in(station->drop),
        metres_in(station->along)};
}

static float height_in(const struct section_frame *frame, int up, int flags) {
    return metres_in(up) - (flags & CORNER_DROPS ? frame->drop : 0);
}

// Its `uv` is for now its place in the section: across, and down.
static struct corner place(const struct section_frame *frame, const struct section_corner *corner) {
    float across = metres_in(corner->across), up = height_in(frame, corner->up, corner->flags);
    struct corner placed = {.uv = {across, -up}};
    for (int axis = 0; axis < 3; axis++)
        placed.position[axis] =
            frame->at[axis] +
            rintf((frame->right[axis] * across + (axis == 1 ? up : 0)) * SNAP) / SNAP;
    return placed;
}

// The nearest length that goes a whole number of times into the period.
static float even_step(float metres) {
    return metres_in(RIBBON_PERIOD) / rintf(metres_in(RIBBON_PERIOD) / metres);
}

static void take_paint(const struct segment_shaper *segment, int flags) {
    segment->works->face.polygon.paint =
        flags & STRIP_PAINTED ? works_paint(segment->ribbon->paint) : 0;
}

static float fitted_edge(bool is_far) {
    return is_far ? 1 - FIT_INSET : FIT_INSET;
}

// The quad starts with the strip's two corners at the segment's start.
static void map_strip(const struct segment_shaper *segment, const struct section_corner *strip,
                      struct corner quad[4]) {
    float repeat = repeat_metres(strip->repeat), step = even_step(repeat);
    float rise = (quad[0].uv[1] - quad[1].uv[1] + quad[3].uv[1] - quad[2].uv[1]) / 2;
    bool upright = fabsf(rise) > fabsf(quad[1].uv[0] - quad[0].uv[0]);
    if (strip->mapping == MAPPING_GROUND && !upright) {
        map_from_above(segment->works->chunk->key, 0, repeat, quad, 4);
        return;
    }

    bool fitted = strip->mapping == MAPPING_FITTED || strip->mapping == MAPPING_TURNED;
    float turn = strip->mapping == MAPPING_TURNED ? -1 : 1;
    float whole = floorf(segment->ends[0].along / step);
    for (int i = 0; i < 4; i++) {
        bool second = i == 1 || i == 2;
        float along = segment->ends[i / 2].along / step - whole, *uv = quad[i].uv;
        if (upright) {
            uv[0] = rise > 0 ? -along : along;
            uv[1] = fitted ? fitted_edge(second != (rise > 0)) : uv[1] / repeat;
        } else {
            uv[0] = fitted ? fitted_edge(second) : uv[0] / repeat;
            uv[1] = -along;
        }
        glm_vec2_scale(uv, turn, uv);
    }
}

static void shape_strip(const struct segment_shaper *segment, const struct section_corner *strip) {
    const struct section_frame *ends = segment->ends;
    struct corner quad[] = {place(&ends[0], strip), place(&ends[0], strip + 1),
                            place(&ends[1], strip + 1), place(&ends[1], strip)};
    map_strip(segment, strip, quad);
    take_paint(segment, strip->flags);
    emit_fan(segment->works, strip->material, quad, 4);
    if (strip->flags & STRIP_TWO_SIDED)
        emit_reversed(segment->works, strip->material, quad, 4);
}

// Over one run of strips.
static void shape_lid(const struct segment_shaper *segment, int end,
                      const struct section_corner *first, int count) {
    struct corner lid[MAX_SECTION_CORNERS];
    for (int i = 0; i < count; i++) {
        lid[i] = place(&segment->ends[end], first + i);
        glm_vec2_divs(lid[i].uv, repeat_metres(first->repeat), lid[i].uv);
    }
    take_paint(segment, first->flags);
    (end ? emit_fan : emit_reversed)(segment->works, first->material, lid, count);
}

static void shape_lids(const struct segment_shaper *segment, int end) {
    const struct cross_section *section = segment->section;
    for (int first = 0, last = 0; last < section->corner_count; last++)
        if (!section->corners[last].material || last + 1 == section->corner_count) {
            shape_lid(segment, end, &section->corners[first], last + 1 - first);
            first = last + 1;
        }
}

// It stands square to the segment, and its ends slope as that does.
static void shape_post(const struct segment_shaper *segment, const struct post_row *row,
                       float share) {
    const struct section_frame *ends = segment->ends;
    struct section_frame frame = {.drop = glm_lerp(ends[0].drop, ends[1].drop, share)};
    glm_vec3_lerp((float *)ends[0].at, (float *)ends[1].at, share, frame.at);
    glm_vec3_lerp((float *)ends[0].right, (float *)ends[1].right, share, frame.right);
    glm_vec3_muladds(frame.right, metres_in(row->across), frame.at);

    vec3 ahead;
    glm_vec3_sub((float *)ends[1].at, (float *)ends[0].at, ahead);
    glm_vec3_divs(ahead, ends[1].along - ends[0].along, ahead);
    float foot = height_in(&frame, row->bottom, row->flags), head = metres_in(row->top);
    float low = MIN(foot, head), high = MAX(foot, head), repeat = repeat_metres(0);

    struct corner top[4], bottom[4];
    for (int i = 0; i < 4; i++) {
        float right = metres_in(row->width) * (i == 1 || i == 2 ? 0.5f : -0.5f);
        float on = metres_in(row->length) * (i < 2 ? -0.5f : 0.5f);
        top[i] = (struct corner){{frame.at[0] + on * ahead[0] - right * ahead[2],
                                  frame.at[1] + on * glm_clamp(ahead[1], -1, 1) + high,
                                  frame.at[2] + on * ahead[2] + right * ahead[0]},
                                 {right / repeat, -on / repeat}};
        bottom[i] = top[i];
        bottom[i].position[1] += low - high;
    }

    emit_fan(segment->works, row->material, top, 4);
    if (low > 0) // what stands on the line has no underside to show
        emit_reversed(segment->works, row->material, bottom, 4);
    for (int i = 0; i < 4; i++) {
        struct corner side[] = {bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4], top[i]};
        for (int j = 0; j < 4; j++) {
            side[j].uv[0] =
                j == 1 || j == 2 ? metres_in(i % 2 ? row->length : row->width) / repeat : 0;
            side[j].uv[1] = -(j < 2 ? low : high) / repeat;
        }
        emit_fan(segment->works, row->material, side, 4);
    }
}

static void shape_posts(const struct segment_shaper *segment, const struct post_row *row) {
    float step = even_step(metres_in(MAX(row->spacing, 1)));
    float from = segment->ends[0].along, to = segment->ends[1].along;
    take_paint(segment, row->flags);
    segment->works->face.thickness = metres_in(MAX(row->width, row->length));
    for (int i = (int)ceilf(from / step - 0.5f); i < (int)ceilf(to / step - 0.5f); i++)
        shape_post(segment, row, glm_clamp_zo((((float)i + 0.5f) * step - from) / (to - from)));
}

void shape_segment(struct works_shaper *shaper, const struct station *from) {
    const struct works *works = &shaper->chunk->works;
    const struct ribbon *ribbon = &works->ribbons[from->ribbon];
    const struct cross_section *section = &works->sections[ribbon->section];
    struct segment_shaper segment = {
        shaper,
        ribbon,
        section,
        {frame_of(from, ribbon->layer), frame_of(from + 1, ribbon->layer)}};
    segment.ends[1].along = metres_in(from->along + station_distance(from, from + 1));
    shaper->face.layer = ribbon->layer;

    for (int i = 0; i + 1 < section->corner_count; i++)
        if (section->corners[i].material)
            shape_strip(&segment, &section->corners[i]);

    long index = from - &works->stations[ribbon->first_station];
    if (section->capped && ribbon->ends & RIBBON_STARTS && index == 0)
        shape_lids(&segment, 0);
    if (section->capped && ribbon->ends & RIBBON_STOPS && index + 2 == ribbon->station_count)
        shape_lids(&segment, 1);

    for (int i = 0; i < section->row_count; i++)
        if (section->rows[i].material)
            shape_posts(&segment, &section->rows[i]);
}
