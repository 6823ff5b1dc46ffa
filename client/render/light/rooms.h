// Rooms behind glass, by interior mapping: the sight line goes on into a box that is not there.
// Both back ends use these, as they do formulas.h.
//
// A room is one whole cell of its polygon's uv. Places are metres from its bottom left corner: X
// across, Y up and Z inwards. Its material is a picture of its walls, in which all that is not
// glass is furniture, and is seen again on a plane behind the window.
#pragma once

// clang-format off
#define ALONG_WALL(way, normal) ((way).x * (normal).z - (way).z * (normal).x)
#define ROOM_EXTENT(cells_per_metre) (1.0f / (absolute(cells_per_metre) + ROOM_TINY))
#define ROOM_EXIT(place, way, extent) \
    (MIX(place, (extent) - (place), one_if((way) > 0.0f)) * ROOM_EXTENT(way))
#define ROOM_BACK(way_in) (ROOM_DEPTH * ROOM_EXTENT(way_in))
#define ROOM_FURNITURE(way_in) (FURNITURE_DEPTH * ROOM_EXTENT(way_in))

// The picture runs on round the corners, and starts elsewhere in each room.
#define ROOM_U(point, room) (((point).x + (point).z) * (1.0f / ROOM_PICTURE) + (room) * ROOM_SHIFT)
#define ROOM_V(point) MIX(PICTURE_FOOT, PICTURE_HEAD, saturate((point).y * (1.0f / ROOM_PICTURE)))
#define ROOM_BLUR(pixel_metres, way_in) \
    ((pixel_metres) * (1.0f / ROOM_PICTURE) / ((way_in) + ROOM_SHARPNESS))
#define FURNITURE_COVER(glass) ramp(FURNITURE_FADED, FURNITURE_SOLID, glass)

// How bright it all is. Patterns fade out where they would shimmer.
#define ROOM_GRID(metres, pitch) (fractional((metres) * (1.0f / (pitch))) - 0.5f)
#define ROOM_FLOOR(point, blur)                                                                    \
    (FLOOR_TONE + FLOOR_CHEQUER * ramp(PATTERN_BLUR, 0.0f, blur) *                                 \
     (one_if(ROOM_GRID((point).x, FLOOR_PITCH) * ROOM_GRID((point).z, FLOOR_PITCH) > 0.0f) - 0.5f))
#define ROOM_CEILING(point, lit)                                                                   \
    (CEILING_TONE + (lit) * CEILING_LAMP * ramp(LAMP_RIM, LAMP_CORE,                               \
     square(ROOM_GRID((point).x, LAMP_PITCH)) + square(ROOM_GRID((point).z, LAMP_PITCH))))
#define ROOM_SHADE(point, on_side)                                                                 \
    (MIX(1.0f, ROOM_FAR_SHADE, (point).z * (1.0f / ROOM_DEPTH)) * MIX(1.0f, ROOM_SIDE_SHADE, on_side) * \
     MIX(ROOM_LOW_SHADE, 1.0f, saturate((point).y * (1.0f / ROOM_PICTURE))))

// Shops are always lit. A home has daylight, and its lamps when the picture of windows says so.
#define SHOP_LAMPS(night) MIX(SHOP_BY_DAY, SHOP_BY_NIGHT, night)
#define HOME_DAYLIGHT(night) MIX(HOME_BY_DAY, HOME_BY_NIGHT, night)
#define SURFACE_GLOW(surface) \
    (one_if((surface) == SURFACE_LIT) * LIT_GLOW + one_if((surface) == SURFACE_SIGN) * SIGN_GLOW)

#define ROOM_FORMULAS(CONSTANT, FORMULA)                                                           \
    CONSTANT(ROOM_TINY, 1e-4f) CONSTANT(ROOM_DEPTH, 4.2f) CONSTANT(FURNITURE_DEPTH, 1.1f)          \
    CONSTANT(ROOM_PICTURE, 3.0f) CONSTANT(ROOM_SHIFT, 0.382f) CONSTANT(ROOM_SHARPNESS, 0.3f)       \
    CONSTANT(PICTURE_FOOT, 0.99f) CONSTANT(PICTURE_HEAD, 0.01f)                                    \
    CONSTANT(FURNITURE_FADED, 0.65f) CONSTANT(FURNITURE_SOLID, 0.35f)                              \
    CONSTANT(FLOOR_TONE, 0.26f) CONSTANT(FLOOR_CHEQUER, 0.14f) CONSTANT(FLOOR_PITCH, 1.2f)         \
    CONSTANT(PATTERN_BLUR, 0.03f) CONSTANT(CEILING_TONE, 0.4f) CONSTANT(CEILING_LAMP, 5.0f)        \
    CONSTANT(LAMP_PITCH, 2.1f) CONSTANT(LAMP_RIM, 0.011f) CONSTANT(LAMP_CORE, 0.008f)              \
    CONSTANT(ROOM_FAR_SHADE, 0.6f) CONSTANT(ROOM_SIDE_SHADE, 0.65f) CONSTANT(ROOM_LOW_SHADE, 0.55f) \
    CONSTANT(SHOP_BY_DAY, 0.7f) CONSTANT(SHOP_BY_NIGHT, 1.5f)                                      \
    CONSTANT(SHOP_GREEN, 0.8f) CONSTANT(SHOP_BLUE, 0.56f) /* of its lamps, whose red is 1 */       \
    CONSTANT(HOME_BY_DAY, 0.11f) CONSTANT(HOME_BY_NIGHT, 0.006f) CONSTANT(HOME_LAMPS, 1.7f)        \
    CONSTANT(LIT_GLOW, 0.45f) CONSTANT(SIGN_GLOW, 2.2f)                                            \
    FORMULA(ROOM_EXTENT(cells_per_metre)) FORMULA(ROOM_EXIT(place, way, extent))                   \
    FORMULA(ROOM_BACK(way_in)) FORMULA(ROOM_FURNITURE(way_in)) FORMULA(ROOM_U(point, room))        \
    FORMULA(ROOM_V(point)) FORMULA(ROOM_BLUR(pixel_metres, way_in)) FORMULA(FURNITURE_COVER(glass)) \
    FORMULA(ROOM_FLOOR(point, blur)) FORMULA(ROOM_CEILING(point, lit))                             \
    FORMULA(ROOM_SHADE(point, on_side)) FORMULA(SHOP_LAMPS(night)) FORMULA(HOME_DAYLIGHT(night))   \
    FORMULA(SURFACE_GLOW(surface)) FORMULA(ALONG_WALL(way, normal))
// clang-format on
