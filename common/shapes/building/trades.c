#include "common/shapes/building/trades.h"

#include <string.h>

enum {
    NAMES_OF_A_TRADE = 5,
    OWNED_PERCENT = 55,
    HANGING_SIGN_PERCENT = 35,
    PALE_FASCIA_PERCENT = 22
};

static const struct trade {
    uint16_t room; // a material
    int awning_percent;
    const char *names[NAMES_OF_A_TRADE];
} TRADES[] = {
    {MATERIAL_GROCERY_ROOM, 70, {"GROCER", "MARKET", "DELI", "FINE FOODS", "PANTRY"}},
    {MATERIAL_GROCERY_ROOM, 20, {"PHARMACY", "HARDWARE", "TOYS", "WINES", "STORES"}},
    {MATERIAL_BOOKSHOP_ROOM, 25, {"BOOKS", "RECORDS", "MAPS", "STATIONER", "BOOKSHOP"}},
    {MATERIAL_CAFE_ROOM, 75, {"CAFE", "COFFEE", "TEA ROOM", "ESPRESSO", "JUICE BAR"}},
    {MATERIAL_CAFE_ROOM, 55, {"BISTRO", "PIZZA", "NOODLES", "DINER", "KITCHEN"}},
    {MATERIAL_BOUTIQUE_ROOM, 25, {"TAILOR", "BOUTIQUE", "VINTAGE", "OUTFITTER", "DENIM"}},
    {MATERIAL_BAKERY_ROOM, 70, {"BAKERY", "BREAD", "PASTRIES", "CHEESE", "CAKES"}},
    {MATERIAL_FLORIST_ROOM, 65, {"FLOWERS", "FLORIST", "PLANTS", "BLOOMS", "GARDEN"}},
};

static const char *const OWNERS[] = {
    "ROSA'S", "HUGO'S", "MILO'S",   "IDA'S",  "OTTO'S", "NINA'S", "LUCA'S",
    "AMIR'S", "YUKI'S", "ZOE'S",    "CORNER", "UNION",  "CITY",   "GOLDEN",
    "LITTLE", "ROYAL",  "OLD TOWN", "FOX",    "MAPLE",  "ANCHOR", "NORTH",
    "LARK",   "PENNY",  "BELL",     "QUINN",  "JUNO",   "WILLOW", "KITE",
};

static const char *const ADDRESSES[] = {
    "MERIDIAN", "ATLAS",  "HALCYON", "BEACON",  "SUMMIT",  "LINDEN",  "ORION",  "CITADEL",
    "VANTAGE",  "ALBION", "ZENITH",  "MARINER", "JUNIPER", "EQUINOX", "COBALT", "ARGENT",
};

// Paint for the joinery, and what reads well on it.
static const struct livery {
    uint32_t paint, letters;
} LIVERIES[] = {
    {0x1f4a38, 0xf2d488}, {0x1c2f52, 0xffffff}, {0x6e1f24, 0xffe8b8}, {0x202124, 0xf2c860},
    {0x2c6a70, 0xffffff}, {0x4a2c48, 0xffd8e0}, {0xa8402a, 0xfff4e0}, {0x33383d, 0x8fe8ff},
    {0x5c4028, 0xffe8b8}, {0x3f6ea0, 0xffffff}, {0x5f7d4f, 0xfffbe8}, {0xb98422, 0xffffff},
    {0x202124, 0xff8f9f}, {0x8f3050, 0xffffff},
};

static const uint32_t WALL_PAINTS[] = {0xffffff, 0xfff0d8, 0xf0e0c8, 0xe0f0e0, 0xe0e8f4, 0xffe0d0};
static const uint32_t CREAM = 0xeee6d2, STEEL = 0x34363a, BRASS = 0xf0dcae;

enum { REGULAR_FACE, BOLD_FACE, LIGHT_FACE, NARROW_FACE, ITALIC_FACE };
static const struct typeface TYPEFACES[] = {
    [REGULAR_FACE] = {1.1f, 1, 0, 1.6f},       [BOLD_FACE] = {1.7f, 1.1f, 0, 1.1f},
    [LIGHT_FACE] = {0.75f, 1.1f, 0, 3},        [NARROW_FACE] = {1.3f, 0.75f, 0, 1.2f},
    [ITALIC_FACE] = {1.3f, 0.95f, 0.2f, 1.2f},
};

struct shop shop_at_random(struct rng *rng) {
    const struct trade *trade = &RNG_PICK(rng, TRADES);
    struct livery livery = RNG_PICK(rng, LIVERIES);
    struct shop shop = {.trade = RNG_PICK(rng, trade->names)};
    shop.face = RNG_PICK(rng, TYPEFACES);
    shop.room = (struct coat){trade->room, RNG_PICK(rng, WALL_PAINTS), 1, SURFACE_SHOP};

    const char *owner = RNG_PICK(rng, OWNERS);
    char *end = RNG_CHANCE(rng, OWNED_PERCENT) ? stpcpy(stpcpy(shop.name, owner), " ") : shop.name;
    stpcpy(end, shop.trade);

    bool pale = RNG_CHANCE(rng, PALE_FASCIA_PERCENT);
    shop.joinery = shop.cloth = painted(livery.paint);
    shop.fascia = pale ? (struct coat){MATERIAL_PAINT, CREAM, 1, SURFACE_LIT} : shop.joinery;
    shop.letters = pale ? shop.joinery : shining(livery.letters);

    if (RNG_CHANCE(rng, trade->awning_percent))
        shop.awning = (enum awning)rng_between(rng, AWNING_PLAIN, AWNING_STRIPED);
    shop.hanging_sign = RNG_CHANCE(rng, HANGING_SIGN_PERCENT);
    return shop;
}

struct shop lobby_of(const struct mason *mason, bool entrance, struct rng *rng) {
    static const uint16_t side_rooms[] = {MATERIAL_LOBBY_ROOM, MATERIAL_HOME_ROOM,
                                          MATERIAL_CAFE_ROOM};
    struct rng of_building = {mason->seed};
    const char *address = RNG_PICK(&of_building, ADDRESSES);
    uint16_t room = entrance ? MATERIAL_LOBBY_ROOM : RNG_PICK(rng, side_rooms);
    struct shop shop = {
        .trade = entrance ? address : "",
        .face = TYPEFACES[LIGHT_FACE],
        .room = {room, RNG_PICK(&of_building, WALL_PAINTS), 1, SURFACE_SHOP},
        .joinery = painted(STEEL),
        .fascia = painted(STEEL),
        .letters = shining(BRASS),
    };
    stpcpy(shop.name, shop.trade);
    return shop;
}
