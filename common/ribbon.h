// The works of a chunk: what lies smoothly over its voxels. A ribbon is a cross-section swept along
// a line, and a pad is a convex polygon with sides that hang down. All lengths are in ticks, and
// X and Z are measured from the chunk's origin.
#pragma once

#include "common/units.h"

enum {
    MAX_SECTION_CORNERS = 32,
    MAX_POST_ROWS = 4,
    MAX_PAD_SIDES = 16,
    WORKS_LAYERS = 4, // of surfaces in one plane, the one of the highest layer shows
    RIBBON_PERIOD = 960 * TICKS_PER_METRE, // textures and posts come round again in this length
    USUAL_REPEAT = 4 * TICKS_PER_METRE,    // what a `repeat` of 0 means
    WORKS_LIFT = 4,                        // each lies so much above the one before
    SPREAD_UNIT = 1 << 10,

    // In one chunk.
    MAX_CROSS_SECTIONS = 128,
    MAX_RIBBONS = 4096,
    MAX_STATIONS = 1 << 13,
    MAX_PADS = 4096,
    MAX_PAD_CORNERS = 1 << 14,
    MAX_WORKS_FACES = 1 << 16,
};

// How a texture lies. On a strip steeper than 45 degrees it stands upright, and on any other its
// top points ahead.
enum mapping {
    MAPPING_TILED,  // at its own size, one repeat to each `repeat`
    MAPPING_FITTED, // once across the strip. A pad of four corners shows it once, and once a side
    MAPPING_TURNED, // fitted, and turned by half a turn: a lane of oncoming traffic
    MAPPING_GROUND, // from above along X and Z, as on blocks and on pads of heading 0
    MAPPINGS,
};

enum section_flags {
    CORNER_DROPS = 1,    // the corner, or the foot of a post, is lowered by the station's `drop`
    STRIP_TWO_SIDED = 2, // the strip is a sheet, seen from behind too
    STRIP_PAINTED = 4,   // the strip or post takes the ribbon's paint
    SECTION_FLAGS_END = 8,
};

// A corner, and the strip from it to the next one. Looking ahead, a strip that runs to the right
// faces up: so a solid goes round clockwise, and a tunnel the other way.
struct section_corner {
    int16_t across, up; // to the right of the line, and above it
    uint16_t material;  // air leaves a gap, as the last corner does
    uint16_t repeat;
    uint8_t mapping, flags;
};

// Upright boxes at even steps: posts, pickets, hangers, sleepers, a tunnel's lights.
struct post_row {
    int16_t across, bottom, top;
    uint16_t width, length; // across the line, and along it
    uint16_t spacing;       // the first stands half of this from the line's start
    uint16_t material, flags;
};

struct cross_section {
    uint8_t corner_count, row_count;
    bool capped; // where the line ends, each run of strips, which must be convex, gets a lid
    struct section_corner corners[MAX_SECTION_CORNERS];
    struct post_row rows[MAX_POST_ROWS];
};

// Where the section stands, upright and square to the heading.
struct station {
    int32_t x, y, z;
    uint16_t heading;
    int16_t bank;   // the slope by which it rises to the right
    int16_t spread; // it is wider by so many SPREAD_UNITs: for a mitre, or a taper
    int32_t drop;
    int32_t along;   // the way from the line's start, within RIBBON_PERIOD
    uint16_t ribbon; // its index
};

enum ribbon_ends { RIBBON_STARTS = 1, RIBBON_STOPS = 2 }; // rather than going on in another chunk

struct ribbon {
    uint16_t section, first_station, station_count;
    uint8_t layer, paint, ends;
};

enum pad_flags {
    PAD_CLOSED = 1,  // it has an underside
    PAD_GRASSY = 2,  // tufts of grass grow on it, wherever no other pad or ribbon lies
    PAD_PAINTED = 4, // it takes `paint`
    PAD_FLAGS_END = 8,
};

struct pad_style {
    uint16_t material, side_material; // air as the second means the same as the first
    uint16_t depth;                   // of the sides, below each corner; 0 for none
    uint16_t repeat;
    uint16_t heading; // of the texture's top. Pads that are alike in this join without a seam
    uint8_t mapping;  // tiled or fitted
    uint8_t layer, paint, flags;
};

// Its corners run counter-clockwise seen from above, and a fan from the first triangulates them.
struct pad {
    struct pad_style style;
    uint8_t corner_count;
    uint16_t first_corner;
};

struct pad_corner {
    int32_t x, y, z;
};

// Each ribbon's stations follow those of the one before, and so do the corners of pads.
struct works {
    uint32_t section_count, ribbon_count, station_count, pad_count, corner_count;
    struct cross_section *sections;
    struct ribbon *ribbons;
    struct station *stations;
    struct pad *pads;
    struct pad_corner *corners;
};

// On the level, as distances along a ribbon are.
int32_t station_distance(const struct station *from, const struct station *to);

// What a thing costs to draw. A chunk has at most MAX_WORKS_FACES.
int64_t segment_faces(const struct cross_section *section, int32_t length);
int64_t cap_faces(const struct cross_section *section);

static inline int64_t pad_faces(int corner_count) {
    return 3 * corner_count;
}

// Holds the section with its posts, as it stands at a station.
struct station_extent {
    int32_t reach, bottom, top; // from the station on the level, and as heights
};

struct station_extent station_extent(const struct cross_section *section,
                                     const struct station *station);
