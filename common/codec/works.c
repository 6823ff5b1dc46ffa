// First what things are, each told by how it differs from the one before. Then where they are, as
// the error of a guess: headings, heights, and then X and Z.
#include "common/codec/works.h"

#include <string.h>

#include "common/codec/records.h"

enum { MOST_TICKS = 1 << 24, MOST_SHIFT = 12, STYLE_MEMORY = 127 };
enum { MOST_RECORD_BYTES = 28 }; // of a station, a pad, a ribbon, or a section's corner or row

#define FIELD(record, member, type) \
    { offsetof(struct record, member), type, AS_STEP }

static const struct record_field CORNER_FIELDS[] = {
    FIELD(section_corner, across, I16),
    FIELD(section_corner, up, I16),
    FIELD(section_corner, material, U16),
    FIELD(section_corner, repeat, U16),
    FIELD(section_corner, mapping, U8),
    FIELD(section_corner, flags, U8),
    {.offset = END_OF_FIELDS},
};

static const struct record_field ROW_FIELDS[] = {
    FIELD(post_row, across, I16),   FIELD(post_row, bottom, I16), FIELD(post_row, top, I16),
    FIELD(post_row, width, U16),    FIELD(post_row, length, U16), FIELD(post_row, spacing, U16),
    FIELD(post_row, material, U16), FIELD(post_row, flags, U16),  {.offset = END_OF_FIELDS},
};

static const struct record_field RIBBON_FIELDS[] = {
    FIELD(ribbon, section, U16), FIELD(ribbon, station_count, U16), FIELD(ribbon, ends, U8),
    FIELD(ribbon, layer, U8),    FIELD(ribbon, paint, U8),          {.offset = END_OF_FIELDS},
};

static const struct record_field STATION_FIELDS[] = {
    FIELD(station, bank, I16),
    FIELD(station, spread, I16),
    FIELD(station, drop, I32),
    {.offset = END_OF_FIELDS},
};

static const struct record_field PAD_FIELDS[] = {
    FIELD(pad, style.material, U16),
    FIELD(pad, style.heading, U16),
    FIELD(pad, style.depth, U16),
    FIELD(pad, style.layer, U8),
    FIELD(pad, style.flags, U8),
    FIELD(pad, style.paint, U8),
    FIELD(pad, style.side_material, U16),
    FIELD(pad, style.repeat, U16),
    FIELD(pad, style.mapping, U8),
    FIELD(pad, corner_count, U8),
    {.offset = END_OF_FIELDS},
};

// A bit for each field that differs, and then the step of each of those.
static void pack_changes(const struct record_field *fields, const void *record, const void *before,
                         struct packed_chunk *packed) {
    int32_t steps[MOST_GROUPS * GROUP_BITS];
    uint32_t changed = 0, count = 0;
    for (int i = 0; fields[i].offset != END_OF_FIELDS; i++) {
        steps[count] = load_field((const uint8_t *)record + fields[i].offset, fields[i].type) -
                       load_field((const uint8_t *)before + fields[i].offset, fields[i].type);
        changed |= (uint32_t)(steps[count] != 0) << i;
        count += steps[count] != 0;
    }
    pack_count(packed, changed);
    for (uint32_t i = 0; i < count; i++)
        pack_number(packed, steps[i]);
}

// The record starts as a copy of the one before.
static void unpack_changes(struct reader *reader, const struct record_field *fields, void *record) {
    int32_t changed = take_count(reader);
    for (; changed && fields->offset != END_OF_FIELDS; fields++, changed >>= 1) {
        void *at = (uint8_t *)record + fields->offset;
        if (changed & 1)
            store_field(reader, at, fields->type,
                        load_field(at, fields->type) + take_number(reader));
    }
    within(reader, changed, 0, 0);
}

static const union {
    uint8_t bytes[sizeof(struct station) + sizeof(struct pad)];
    struct station aligned;
} ZEROS;

static void pack_run(struct record_list list, struct packed_chunk *packed) {
    const uint8_t *record = list.records;
    for (uint32_t i = 0; i < list.count; i++, record += list.record_size)
        pack_changes(list.fields, record, i ? record - list.record_size : ZEROS.bytes, packed);
}

static void unpack_run(struct reader *reader, struct record_list list) {
    uint8_t *record = list.records;
    for (uint32_t i = 0; i < list.count; i++, record += list.record_size) {
        memcpy(record, i ? record - list.record_size : ZEROS.bytes, list.record_size);
        unpack_changes(reader, list.fields, record);
    }
}

static void pack_section(struct cross_section *section, struct packed_chunk *packed) {
    pack_count(packed, section->corner_count);
    pack_count(packed, section->row_count);
    pack_count(packed, section->capped);
    pack_run(RECORDS(CORNER_FIELDS, section->corners, section->corner_count), packed);
    pack_run(RECORDS(ROW_FIELDS, section->rows, section->row_count), packed);
}

static void unpack_section(struct reader *reader, struct cross_section *section) {
    memset(section, 0, sizeof *section);
    section->corner_count = (uint8_t)take_at_most(reader, MAX_SECTION_CORNERS);
    section->row_count = (uint8_t)take_at_most(reader, MAX_POST_ROWS);
    section->capped = take_at_most(reader, 1);
    unpack_run(reader, RECORDS(CORNER_FIELDS, section->corners, section->corner_count));
    unpack_run(reader, RECORDS(ROW_FIELDS, section->rows, section->row_count));
}

static void pack_ribbons(const struct works *works, struct packed_chunk *packed) {
    pack_run(RECORDS(RIBBON_FIELDS, works->ribbons, works->ribbon_count), packed);
    pack_run(RECORDS(STATION_FIELDS, works->stations, works->station_count), packed);
    for (uint32_t i = 0; i < works->ribbon_count; i++)
        pack_count(packed, works->stations[works->ribbons[i].first_station].along);
}

static void unpack_ribbons(struct reader *reader, struct works *works) {
    unpack_run(reader, RECORDS(RIBBON_FIELDS, works->ribbons, works->ribbon_count));
    for (uint32_t i = 0; i < works->ribbon_count && !reader->failed; i++) {
        struct ribbon *ribbon = &works->ribbons[i];
        ribbon->first_station = (uint16_t)works->station_count;
        works->station_count +=
            within(reader, ribbon->station_count, 2, MAX_STATIONS - (int32_t)works->station_count);
    }
    if (reader->failed)
        return;

    unpack_run(reader, RECORDS(STATION_FIELDS, works->stations, works->station_count));
    for (uint32_t i = 0; i < works->ribbon_count; i++) {
        struct station *stations = &works->stations[works->ribbons[i].first_station];
        stations->along = take_at_most(reader, RIBBON_PERIOD - 1);
        for (int j = 0; j < works->ribbons[i].station_count; j++)
            stations[j].ribbon = (uint16_t)i;
    }
}

// A pad says how far back one like it is, or 0 and how it differs from the last.
static void pack_pads(const struct works *works, uint16_t *likes, struct packed_chunk *packed) {
    for (uint32_t i = 0; i < works->pad_count; i++) {
        const struct pad *pad = &works->pads[i];
        int32_t back = 1, farthest = (int32_t)MIN(i, STYLE_MEMORY);
        while (back <= farthest && (pad[-back].corner_count != pad->corner_count ||
                                    memcmp(&pad[-back].style, &pad->style, sizeof pad->style) != 0))
            back++;
        likes[i] = (uint16_t)(back <= farthest ? back : 0);
        pack_count(packed, likes[i]);
        if (!likes[i])
            pack_changes(PAD_FIELDS, pad, i ? pad - 1 : &(struct pad){0}, packed);
    }
}

static void unpack_pads(struct reader *reader, struct works *works, uint16_t *likes) {
    for (uint32_t i = 0; i < works->pad_count && !reader->failed; i++) {
        struct pad *pad = &works->pads[i];
        int32_t back = likes[i] = (uint16_t)take_at_most(reader, (int32_t)i);
        *pad = i ? pad[-MAX(back, 1)] : (struct pad){0};
        if (!back)
            unpack_changes(reader, PAD_FIELDS, pad);
        pad->first_corner = (uint16_t)works->corner_count;
        works->corner_count +=
            within(reader, pad->corner_count, 3, MAX_PAD_CORNERS - (int32_t)works->corner_count);
    }
}

// Carries values one way or the other, so that both ways make the same guesses.
struct place_coder {
    struct packed_chunk *packed;
    struct reader *reader;
    const uint16_t *likes; // for each pad, how far back one like it is, or 0
    int shift;             // the low bits that are 0 in all the values at hand
};

// `bits` has those of all the values, when they are being packed.
static int carry_shift(struct place_coder coder, uint32_t bits) {
    if (!coder.packed)
        return take_at_most(coder.reader, MOST_SHIFT);
    int shift = __builtin_ctz(bits | 1 << MOST_SHIFT);
    pack_count(coder.packed, shift);
    return shift;
}

static int32_t carry(struct place_coder coder, int32_t *value, int32_t guess) {
    int32_t most = MOST_TICKS >> coder.shift;
    guess >>= coder.shift;
    if (coder.packed)
        pack_number(coder.packed, (*value >> coder.shift) - guess);
    else
        *value = within(coder.reader, guess + take_number(coder.reader), -most, most) *
                 (1 << coder.shift);
    return *value;
}

static void carry_headings(struct place_coder coder, const struct works *works) {
    uint32_t bits = 0;
    for (uint32_t i = 0; coder.packed && i < works->station_count; i++)
        bits |= works->stations[i].heading;
    coder.shift = carry_shift(coder, bits);

    uint16_t last = 0;
    for (uint32_t i = 0; i < works->station_count; i++) {
        struct station *station = &works->stations[i];
        int32_t turn = coder.packed ? (int16_t)(station->heading - last) : 0;
        last = (uint16_t)(last + carry(coder, &turn, 0));
        if (!coder.packed)
            station->heading = last;
    }
}

static int32_t *station_place(struct station *station, int axis) {
    return axis == 0 ? &station->x : axis == 1 ? &station->y : &station->z;
}

static int32_t *corner_place(struct pad_corner *corner, int axis) {
    return axis == 0 ? &corner->x : axis == 1 ? &corner->y : &corner->z;
}

static int32_t side_after(struct pad_corner *corner, int axis) {
    return *corner_place(corner + 1, axis) - *corner_place(corner, axis);
}

// A ribbon starts where the last one did, and goes straight on. Returns where the last starts.
static int32_t carry_ribbons(struct place_coder coder, const struct works *works, int axis) {
    int32_t start = 0;
    for (uint32_t i = 0; i < works->ribbon_count; i++) {
        struct station *stations = &works->stations[works->ribbons[i].first_station];
        int32_t last = start = carry(coder, station_place(stations, axis), start), step = 0;
        for (int j = 1; j < works->ribbons[i].station_count; j++) {
            step = carry(coder, station_place(&stations[j], axis), last + step) - last;
            last += step;
        }
    }
    return start;
}

// A pad has the sides of the one that is like it, and one of four corners is a parallelogram.
static void carry_pads(struct place_coder coder, const struct works *works, int axis,
                       int32_t start) {
    for (uint32_t i = 0; i < works->pad_count; i++) {
        const struct pad *pad = &works->pads[i];
        struct pad_corner *corners = &works->corners[pad->first_corner];
        struct pad_corner *like = &works->corners[pad[-coder.likes[i]].first_corner];
        int32_t last = start = carry(coder, corner_place(corners, axis), start);
        for (int j = 1; j < pad->corner_count; j++) {
            int32_t side = pad->corner_count == 4 && j == 3 ? -side_after(corners, axis)
                           : coder.likes[i]                 ? side_after(&like[j - 1], axis)
                                                            : 0;
            last = carry(coder, corner_place(&corners[j], axis), last + side);
        }
    }
}

static void carry_axis(struct place_coder coder, const struct works *works, int axis) {
    uint32_t bits = 0;
    for (uint32_t i = 0; coder.packed && i < works->station_count; i++)
        bits |= (uint32_t)*station_place(&works->stations[i], axis);
    for (uint32_t i = 0; coder.packed && i < works->corner_count; i++)
        bits |= (uint32_t)*corner_place(&works->corners[i], axis);
    coder.shift = carry_shift(coder, bits);
    carry_pads(coder, works, axis, carry_ribbons(coder, works, axis));
}

void pack_works(const struct works *works, struct packed_chunk *packed) {
    size_t records = works->section_count * (MAX_SECTION_CORNERS + MAX_POST_ROWS) +
                     works->ribbon_count + works->station_count + works->pad_count;
    size_t most_bytes = (records + 1) * MOST_RECORD_BYTES + works->corner_count * 3 * MOST_GROUPS;
    packed->failed |= most_bytes > MAX_CHUNK_BYTES - packed_size(packed);
    if (packed->failed)
        return;

    pack_count(packed, works->section_count);
    pack_count(packed, works->ribbon_count);
    pack_count(packed, works->pad_count);
    for (uint32_t i = 0; i < works->section_count; i++)
        pack_section(&works->sections[i], packed);
    pack_ribbons(works, packed);
    uint16_t likes[MAX_PADS];
    pack_pads(works, likes, packed);

    struct place_coder coder = {.packed = packed, .likes = likes};
    carry_headings(coder, works);
    carry_axis(coder, works, 1);
    end_section(packed);
    carry_axis(coder, works, 0);
    carry_axis(coder, works, 2);
    end_section(packed);
}

struct works unpack_works(struct reader *reader, struct works_arrays *arrays) {
    struct works works = {.sections = arrays->sections,
                          .ribbons = arrays->ribbons,
                          .stations = arrays->stations,
                          .pads = arrays->pads,
                          .corners = arrays->corners};
    works.section_count = take_at_most(reader, MAX_CROSS_SECTIONS);
    works.ribbon_count = take_at_most(reader, MAX_RIBBONS);
    works.pad_count = take_at_most(reader, MAX_PADS);
    for (uint32_t i = 0; i < works.section_count; i++)
        unpack_section(reader, &works.sections[i]);
    unpack_ribbons(reader, &works);
    uint16_t likes[MAX_PADS];
    unpack_pads(reader, &works, likes);
    if (reader->failed)
        return (struct works){0};

    struct place_coder coder = {.reader = reader, .likes = likes};
    carry_headings(coder, &works);
    carry_axis(coder, &works, 1);
    carry_axis(coder, &works, 0);
    carry_axis(coder, &works, 2);
    for (uint32_t i = 1; i < works.station_count; i++) {
        struct station *station = &works.stations[i], *before = station - 1;
        if (station->ribbon == before->ribbon)
            station->along = (before->along + station_distance(before, station)) % RIBBON_PERIOD;
    }
    return works;
}
