#include "client/app/map/labels.h"

#include "client/app/overlay/style.h"
#include "client/render/list.h"

#define LANDMARK_INK 0xffe3a3ffU

// Points.
enum { GAP = 7, ROOM = 7 };
static const float DOT_RIM = 1.5F;

static const struct label_style {
    struct text_style text;
    float dot_radius;
    double most_metres; // to a point, beyond which it does not show
} STYLES[PLACE_KINDS] = {
    [PLACE_CITY] = {{16, INK, .bold = true, .align = 0.5F}, 4.5F, INFINITY},
    [PLACE_VILLAGE] = {{13, INK, .align = 0.5F}, 3, 40},
    [PLACE_LANDMARK] = {{12, LANDMARK_INK, .bold = true, .align = 0.5F}, 3, 12},
};

static bool overlap(struct hud_rect a, struct hud_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static const struct named_place *first_over(const struct map_labels *labels, struct hud_rect rect) {
    for (size_t i = 0; i < labels->count; i++)
        if (overlap(labels->items[i].rect, rect))
            return &labels->items[i].place;
    return NULL;
}

const struct named_place *labels_pick(const struct map_labels *labels, struct hud_point point) {
    return first_over(labels, (struct hud_rect){point.x, point.y, 0, 0});
}

// A place that two tiles hold finds its room taken the second time.
static void add_label(struct map_labels *labels, const struct named_place *place,
                      const struct map_viewport *viewport, struct hud *hud) {
    const struct label_style *style = &STYLES[place->kind];
    struct hud_point dot = viewport_point(viewport, place->at[0], place->at[2]);
    float width = hud_text_width(hud, style->text, place->name) + 2 * ROOM;
    float height = style->text.size + GAP + 2 * style->dot_radius + 2 * ROOM;
    struct hud_rect rect = {dot.x - width / 2, dot.y + style->dot_radius + ROOM - height, width,
                            height};

    struct hud_rect screen = {0, 0, viewport->size.x, viewport->size.y};
    if (labels->count < MAX_LABELS && overlap(rect, screen) && !first_over(labels, rect))
        labels->items[labels->count++] = (struct map_label){*place, rect};
}

void labels_lay_out(struct map_labels *labels, const struct map_tiles *tiles,
                    const struct map_viewport *viewport, struct hud *hud) {
    labels->count = 0;
    for (enum place_kind kind = 0; kind < PLACE_KINDS; kind++)
        for (size_t i = 0; i < tiles->count && viewport->metres <= STYLES[kind].most_metres; i++)
            FOR_EACH (const struct named_place, place, &tiles->drawn[i].places)
                if (place->kind == kind && tiles->drawn[i].shown_in == tiles->frame)
                    add_label(labels, place, viewport, hud);
}

static void draw_label(const struct map_label *label, bool is_chosen, struct hud *hud) {
    const struct label_style *style = &STYLES[label->place.kind];
    struct hud_rect rect = label->rect;
    struct hud_point name = {rect.x + rect.width / 2, rect.y + ROOM + style->text.size / 2};
    struct hud_point dot = {name.x, rect.y + rect.height - ROOM - style->dot_radius};

    // Letters alone would be lost on snow.
    struct hud_rect plate = {rect.x, rect.y + GAP / 2.F, rect.width,
                             style->text.size + 2 * ROOM - GAP};
    hud_box(hud, plate, plate.height / 2, is_chosen ? SOLID_PANEL : PANEL);

    struct text_style text = style->text;
    text.colour = is_chosen ? ACCENT : style->text.colour;
    hud_text(hud, name, text, label->place.name);
    hud_disc(hud, dot, style->dot_radius + DOT_RIM, SOLID_PANEL);
    hud_disc(hud, dot, style->dot_radius, text.colour);
}

void labels_draw(const struct map_labels *labels, const struct named_place *chosen,
                 struct hud *hud) {
    for (size_t i = 0; i < labels->count; i++)
        draw_label(&labels->items[i], &labels->items[i].place == chosen, hud);
}
